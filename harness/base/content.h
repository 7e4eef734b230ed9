/* Bytes that may be too many to hold. Past a MiB they stay in a file, and are read in pieces. */
#pragma once

#include "harness/base/buffer.h"

#define CONTENT_MOST_HELD MIB

/* A borrowed view. The whole content is either in `head` or in the file `fd`. */
struct content {
    struct bytes head;
    uint64_t size;
    int fd;
};

static inline struct content content_of(struct bytes bytes)
{
    return (struct content){bytes, bytes.size, -1};
}

static inline bool content_is_held(struct content content)
{
    return content.head.size == content.size;
}

/* Adds up to `size` bytes from `offset` on. */
bool content_read(struct content content, uint64_t offset, size_t size, struct buffer *out);
bool content_write(struct content content, int fd);

/* Content that owns its memory and its file. A zeroed spool is empty. */
struct spool {
    struct buffer head;
    uint64_t size;
    bool has_file;
    int fd;
};

/* What is too much to hold goes to a nameless file in `folder`. With no folder, all is held. */
bool spool_add(struct spool *spool, struct bytes bytes, const char *folder);

/* Fills an empty spool from a file. With `repairs_text`, a text that was saved with a byte order
 * mark, CRLF or wide characters is read as a clean one, by way of `folder`. */
bool spool_open(struct spool *spool, const char *path, bool repairs_text, const char *folder);

/* Like spool_open, but reads only the first few KiB. `size` is still about that of the whole. */
bool spool_peek(struct spool *spool, const char *path, bool repairs_text);

/* Keeps its memory for the next use. */
void spool_reset(struct spool *spool);
void spool_free(struct spool *spool);

static inline struct content spool_content(const struct spool *spool)
{
    return (struct content){buffer_bytes(&spool->head), spool->size,
                            spool->has_file ? spool->fd : -1};
}

/* Reads content from start to end. Only `content` needs setting. */
struct cursor {
    struct content content;
    const char *at;
    const char *end;
    uint64_t end_offset;
    struct buffer piece;
    int failure; /* an errno; the content then seems to end early */
};

enum { CURSOR_END = -1 };

/* False at the end. */
bool cursor_refill(struct cursor *cursor);
void cursor_free(struct cursor *cursor);

static inline int cursor_peek(struct cursor *cursor)
{
    return cursor->at != cursor->end || cursor_refill(cursor) ? (unsigned char)*cursor->at
                                                              : CURSOR_END;
}

static inline uint64_t cursor_offset(const struct cursor *cursor)
{
    return cursor->end_offset - (uint64_t)(cursor->end - cursor->at);
}
