/* The one growable byte buffer. A zeroed one is empty; its contents always end in a NUL. */
#pragma once

#include <stdarg.h>

#include "harness/base/basics.h"

struct buffer {
    char *data;
    size_t size;
    size_t capacity;
};

/* Returns room for `extra` more bytes; buffer_commit says how many were written there. */
char *buffer_reserve(struct buffer *buffer, size_t extra);
void buffer_commit(struct buffer *buffer, size_t written);

void buffer_add(struct buffer *buffer, const void *data, size_t size);
void buffer_add_bytes(struct buffer *buffer, struct bytes bytes);
void buffer_add_text(struct buffer *buffer, const char *text);
void buffer_add_char(struct buffer *buffer, char byte);
void buffer_repeat(struct buffer *buffer, const char *text, size_t count);
void buffer_printf(struct buffer *buffer, const char *format, ...) PRINTF_LIKE(2);
void buffer_vprintf(struct buffer *buffer, const char *format, va_list arguments)
    __attribute__((format(printf, 2, 0)));

/* In a function whose last parameter is `format`, followed by its arguments. */
#define BUFFER_ADD_FORMATTED(buffer, format)       \
    do {                                           \
        va_list arguments;                         \
        va_start(arguments, format);               \
        buffer_vprintf(buffer, format, arguments); \
        va_end(arguments);                         \
    } while (0)

/* Adds `text` with every `from` in it changed to `to`. */
void buffer_add_replacing(struct buffer *buffer, struct bytes text, const char *from,
                          const char *to);

void buffer_truncate(struct buffer *buffer, size_t size);
void buffer_free(struct buffer *buffer);

static inline const char *buffer_text(const struct buffer *buffer)
{
    return buffer->data ? buffer->data : "";
}

static inline struct bytes buffer_bytes(const struct buffer *buffer)
{
    return (struct bytes){buffer_text(buffer), buffer->size};
}

#define SCOPED_BUFFER(name) SCOPED(buffer_free) struct buffer name = {0}
