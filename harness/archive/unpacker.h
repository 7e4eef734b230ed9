/* Goes through a zip, tar or 7z archive in order. Nothing is written to disk. */
#pragma once

#include "harness/archive/entry.h"
#include "harness/archive/libarchive.h"
#include "harness/base/content.h"

struct unpacker {
    const struct libarchive *library;
    struct archive *archive;
    struct arena arena;
    struct content source;
    uint64_t unread_bytes; /* of the entry, by its declared size */
    bool is_drained;       /* libarchive has no more data for this entry */
    const char *damage;    /* once it is set, nothing more can be read */
};

/* A failure to open is damage. The descriptor or the bytes must outlast the unpacker. */
struct unpacker unpacker_of_file(const struct libarchive *library, int fd);
struct unpacker unpacker_of_bytes(const struct libarchive *library, struct bytes bytes);
void unpacker_free(struct unpacker *unpacker);

/* False at the end, or on damage. */
bool unpacker_next(struct unpacker *unpacker, struct arena *arena, struct entry *entry);

/* Lists an archive's first entries, stopping at damage or after `most_bytes`. */
void unpacker_preview(const struct libarchive *library, struct bytes archive, uint64_t most_bytes,
                      struct arena *arena, struct entries *entries);

/* Adds the entry's content, stopping soon after `most` bytes, whatever size it declared. */
bool unpacker_read(struct unpacker *unpacker, uint64_t most, struct buffer *out);

/* Only in a zip can an entry be passed over without decompressing it. */
bool unpacker_skips_freely(const struct unpacker *unpacker);

/* The offset reached in the decompressed archive, headers included. */
uint64_t unpacker_position(const struct unpacker *unpacker);
