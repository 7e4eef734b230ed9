/* Gathers one student's files, within the limits, opening archives on the way. */
#pragma once

#include "harness/archive/unpacker.h"

struct work_file {
    const char *path;
    struct bytes content;
    uint64_t attachment; /* Canvas's number for it or for its archive; or 0 */
    unsigned depth;      /* how many archives of the student's it is in */
};

struct work {
    const struct libarchive *library;
    struct arena *arena;     /* for all that is kept */
    struct work_file *files; /* sources and headers */
    size_t file_count;
    struct work_file *data; /* other files that the program may need; none brings a refusal */
    size_t data_count;
    uint64_t data_bytes;
    bool has_excess_data;
    const char *top;           /* the folders that were unwrapped, each with its slash */
    struct words environments; /* the path of each pyvenv.cfg */
    const char *refusal;
    struct words notes;
    struct words unused; /* the first few files that are neither sources nor litter */
    uint64_t source_bytes;
    uint64_t unpacked_bytes;
    size_t packed_entries;
};

/* Is told each path before any entry is considered, since a later one can mark others as litter. */
void work_foresee(struct work *work, const char *path);

/* Takes note of an entry whose path is within the work. Returns 0 unless its content is wanted, and
 * then the most bytes that there is room for. */
uint64_t work_consider(struct work *work, const struct entry *entry);

/* Reads a wanted entry from the unpacker, or from the disk if there is none. */
bool work_read(struct work *work, struct unpacker *unpacker, const struct entry *entry,
               uint64_t most, struct buffer *content);

/* Content that is longer than there is room for brings a refusal. */
void work_take(struct work *work, struct work_file file);

/* By its ending, in any letter case. */
bool work_is_source(const char *path);

/* The first refusal stands. */
void work_refuse(struct work *work, const char *format, ...) PRINTF_LIKE(2);
void work_note(struct work *work, const char *format, ...) PRINTF_LIKE(2);

/* A path as it should be in either. */
const char *work_show(struct work *work, const char *path);
