/* The driver's input and reply. Both stream through a small buffer, so that a large input does not
 * count twice against the candidate's memory. */
#pragma once

#include <stdnoreturn.h>

#include "harness/sandbox/protocol.h"
#include "harness/sandbox/spawner/system_call.h"
#include "harness/value/wire_format.h"

enum { CHANNEL_BUFFER_SIZE = 16 * 1024 };

struct reader {
    size_t at, end;
    off_t offset;
    char data[CHANNEL_BUFFER_SIZE];
};

/* A scalar, or the start of a string or list. */
struct item {
    enum wire_tag tag;
    uint32_t count;
    int64_t integer;
    double real;
};

void reader_start(struct reader *reader);
struct item reader_next(struct reader *reader);
void reader_take(struct reader *reader, void *destination, size_t size);

struct writer {
    size_t size;
    char data[CHANNEL_BUFFER_SIZE];
};

void writer_start(struct writer *writer);
void writer_add(struct writer *writer, const void *data, size_t size);
void writer_tag(struct writer *writer, enum wire_tag tag);
void writer_integer(struct writer *writer, int64_t integer);

/* Opens a string or a list. */
void writer_count(struct writer *writer, enum wire_tag tag, size_t count);
void writer_finish(struct writer *writer);

extern int channel_fd;

void channel_send(enum frame_kind kind, const void *data, size_t size);
void channel_flush_prints(void);

/* Tells the grader why there is no result, and exits. */
noreturn void channel_fail(enum frame_kind kind, const char *format, ...) PRINTF_LIKE(2);

/* Zeroed memory, or the end of the run. */
void *channel_allocate(size_t count, size_t size) __attribute__((returns_nonnull));
