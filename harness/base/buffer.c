#include "harness/base/buffer.h"

#include <stdio.h>

char *buffer_reserve(struct buffer *buffer, size_t extra)
{
    size_t needed = buffer->size + extra + 1;
    if (needed > buffer->capacity || !buffer->data) {
        buffer->capacity = larger(larger(needed, 64), 2 * buffer->capacity);
        buffer->data = must_resize(buffer->data, buffer->capacity, 1);
        buffer->data[buffer->size] = '\0';
    }
    return buffer->data + buffer->size;
}

void buffer_commit(struct buffer *buffer, size_t written)
{
    buffer->size += written;
    buffer->data[buffer->size] = '\0';
}

void buffer_add(struct buffer *buffer, const void *data, size_t size)
{
    if (size == 0)
        return;
    memcpy(buffer_reserve(buffer, size), data, size);
    buffer_commit(buffer, size);
}

void buffer_add_bytes(struct buffer *buffer, struct bytes bytes)
{
    buffer_add(buffer, bytes.data, bytes.size);
}

void buffer_add_text(struct buffer *buffer, const char *text)
{
    buffer_add_bytes(buffer, bytes_of(text));
}

void buffer_add_char(struct buffer *buffer, char byte)
{
    buffer_add(buffer, &byte, 1);
}

void buffer_repeat(struct buffer *buffer, const char *text, size_t count)
{
    for (size_t i = 0; i < count; i++)
        buffer_add_text(buffer, text);
}

void buffer_vprintf(struct buffer *buffer, const char *format, va_list arguments)
{
    enum { USUAL_SIZE = 127 };
    va_list again;
    va_copy(again, arguments);
    int size = vsnprintf(buffer_reserve(buffer, USUAL_SIZE), USUAL_SIZE + 1, format, arguments);
    if (size > USUAL_SIZE)
        vsnprintf(buffer_reserve(buffer, (size_t)size), (size_t)size + 1, format, again);
    va_end(again);
    buffer_commit(buffer, size > 0 ? (size_t)size : 0);
}

void buffer_printf(struct buffer *buffer, const char *format, ...)
{
    BUFFER_ADD_FORMATTED(buffer, format);
}

void buffer_add_replacing(struct buffer *buffer, struct bytes text, const char *from,
                          const char *to)
{
    size_t from_size = strlen(from);
    const char *found;
    while (text.size && (found = memmem(text.data, text.size, from, from_size))) {
        size_t before = (size_t)(found - text.data);
        buffer_add(buffer, text.data, before);
        buffer_add_text(buffer, to);
        text = bytes_after(text, before + from_size);
    }
    buffer_add_bytes(buffer, text);
}

void buffer_truncate(struct buffer *buffer, size_t size)
{
    if (size < buffer->size) {
        buffer->size = size;
        buffer->data[size] = '\0';
    }
}

void buffer_free(struct buffer *buffer)
{
    free(buffer->data);
    *buffer = (struct buffer){0};
}
