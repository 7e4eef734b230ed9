/* Gathers what one student uploaded, within the limits, opening archives on the way. */
#pragma once

#include "harness/archive/unpacker.h"
#include "judge/suite/suite.h"

struct upload_file {
    const char *path;
    struct bytes content;
    uint64_t attachment; /* Canvas's number for it or for its archive; or 0 */
    unsigned depth;      /* how many archives of the student's it is in */
};

struct upload {
    const struct libarchive *library;
    const struct suite *suite;   /* may be NULL */
    const struct suite *project; /* if the work is a project's, and so is kept whole; or NULL */
    struct arena *arena;         /* for all that is kept */
    struct upload_file *files;   /* sources, headers and a project's build files */
    size_t file_count;
    struct upload_file *data; /* other files that the program may need; none brings a refusal */
    size_t data_count;
    uint64_t data_bytes;
    bool has_excess_data;
    bool has_garbled_name;
    const char *top;           /* the folders that were unwrapped, each with its slash */
    struct words environments; /* the path of each pyvenv.cfg */
    struct words roots;        /* of a project: the folders that hold code, with their slash */
    struct words folders;      /* of a project: those that may turn out to be empty */
    const char *refusal;
    struct words notes;
    struct words unused; /* the first few files that are neither sources nor litter */
    uint64_t source_bytes;
    uint64_t unpacked_bytes;
    size_t packed_entries;
};

/* Is told each path before any entry is considered, since a later one can mark others as litter. */
void upload_foresee(struct upload *upload, const char *path);

/* Takes note of an entry whose path is within the work. Returns 0 unless its content is wanted, and
 * then the most bytes that there is room for. */
uint64_t upload_consider(struct upload *upload, const struct entry *entry);

/* Reads a wanted entry from the unpacker, or from the disk if there is none. */
bool upload_read(struct upload *upload, struct unpacker *unpacker, const struct entry *entry,
                 uint64_t most, struct buffer *content);

/* Content that is longer than there is room for brings a refusal. */
void upload_take(struct upload *upload, struct upload_file file);

/* By its ending, in any letter case. */
bool upload_is_source(const struct suite *suite, const char *path);

/* The first refusal stands. */
void upload_refuse(struct upload *upload, const char *format, ...) PRINTF_LIKE(2);
void upload_note(struct upload *upload, const char *format, ...) PRINTF_LIKE(2);

/* A path as a refusal or a note shows it. */
const char *upload_show(struct upload *upload, const char *path);
