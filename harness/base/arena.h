/* Memory that is freed all at once. A zeroed arena is empty. Not for two threads at a time. */
#pragma once

#include "harness/base/basics.h"

struct arena {
    struct arena_block *blocks;
    char *next;
    size_t room;
    size_t total;
    bool is_paged; /* memory past a few MiB is backed by a file: see paging.h */
};

/* Zeroed, and aligned for a type of that size. */
void *arena_allocate(struct arena *arena, size_t count, size_t size)
    __attribute__((returns_nonnull));

/* Copies end in an extra NUL. */
char *arena_text(struct arena *arena, struct bytes bytes) __attribute__((returns_nonnull));
struct bytes arena_bytes(struct arena *arena, struct bytes bytes);
void *arena_copy(struct arena *arena, const void *items, size_t count, size_t size);
char *arena_printf(struct arena *arena, const char *format, ...) PRINTF_LIKE(2);

/* Makes room for item number `count` in an array that only this function has ever grown. */
void *arena_grow(struct arena *arena, const void *items, size_t count, size_t size)
    __attribute__((returns_nonnull));
void named_files_add(struct arena *arena, struct named_files *files, struct named_file file);

void arena_free(struct arena *arena);

#define SCOPED_ARENA(name) SCOPED(arena_free) struct arena name = {0}

/* A growing list of strings that lives in an arena and always ends in NULL, like argv. */
struct words {
    const char **items;
    size_t count;
};

void words_add(struct arena *arena, struct words *words, const char *word);
void words_add_all(struct arena *arena, struct words *words, const struct words *more);

/* The strings are copied too. */
struct words words_copy(struct arena *arena, const struct words *words);

/* Adds the words of `text` as a shell would split it: at blanks, honouring quotes. */
void words_add_split(struct arena *arena, struct words *words, const char *text);
const char *words_join(struct arena *arena, const struct words *words, const char *separator);
bool words_contain(const struct words *words, const char *word);
