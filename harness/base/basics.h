/* What every file leans on: byte views, allocation that cannot fail, scope-bound clean-up. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))
#define PRINTF_LIKE(format_index) __attribute__((format(printf, format_index, (format_index) + 1)))
#define SCOPED(release) __attribute__((cleanup(release)))

#define KIB UINT64_C(1024)
#define MIB (1024 * KIB)
#define GIB (1024 * MIB)
#define MILLISECOND_US UINT64_C(1000)
#define SECOND_US UINT64_C(1000000)

/* Someone else's bytes. They may hold NULs and need not end in one. */
struct bytes {
    const char *data;
    size_t size;
};

struct named_file {
    const char *name;
    struct bytes content;
};

struct named_files {
    const struct named_file *items;
    size_t count;
};

static inline struct bytes bytes_of(const char *text)
{
    return (struct bytes){text, text ? strlen(text) : 0};
}

static inline bool bytes_equal(struct bytes a, struct bytes b)
{
    return a.size == b.size && (a.size == 0 || memcmp(a.data, b.data, a.size) == 0);
}

static inline bool bytes_are(struct bytes bytes, const char *text)
{
    return bytes_equal(bytes, bytes_of(text));
}

static inline bool bytes_contain(struct bytes bytes, const char *text)
{
    return bytes.size && memmem(bytes.data, bytes.size, text, strlen(text));
}

static inline bool bytes_start_with(struct bytes bytes, const char *text)
{
    size_t size = strlen(text);
    return bytes.size >= size && bytes_are((struct bytes){bytes.data, size}, text);
}

/* What follows the first `count` bytes. */
static inline struct bytes bytes_after(struct bytes bytes, size_t count)
{
    return count ? (struct bytes){bytes.data + count, bytes.size - count} : bytes;
}

static inline bool same_text(const char *a, const char *b)
{
    return strcmp(a, b) == 0;
}

static inline const struct named_file *named_files_find(struct named_files files, const char *name)
{
    for (size_t i = 0; i < files.count; i++)
        if (same_text(files.items[i].name, name))
            return &files.items[i];
    return NULL;
}

static inline uint64_t smaller(uint64_t a, uint64_t b)
{
    return a < b ? a : b;
}

static inline uint64_t larger(uint64_t a, uint64_t b)
{
    return a > b ? a : b;
}

/* These end the process with status 3, the machine's fault, when memory runs out. */
void *must_have(void *allocation) __attribute__((returns_nonnull));
void *must_allocate(size_t count, size_t size) __attribute__((returns_nonnull));
void *must_resize(void *memory, size_t count, size_t size) __attribute__((returns_nonnull));

/* Makes room for item number `count` in a malloc'd array that only this function has grown. */
void *must_grow(void *items, size_t count, size_t size) __attribute__((returns_nonnull));

static inline void release_memory(void *pointer_address)
{
    free(*(void **)pointer_address);
}

static inline void release_fd(int *fd)
{
    if (*fd >= 0)
        close(*fd);
    *fd = -1;
}

uint64_t monotonic_us(void);
