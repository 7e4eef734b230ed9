#include "harness/base/arena.h"

#include <ctype.h>

#include "harness/base/buffer.h"
#include "harness/base/paging.h"

#define MOST_UNPAGED_BYTES (2 * MIB)

struct arena_block {
    struct arena_block *previous;
    max_align_t data[];
};

static char *add_block(struct arena *arena, size_t size)
{
    bool is_paged = arena->is_paged && arena->total + size > MOST_UNPAGED_BYTES;
    struct arena_block *block = is_paged ? paging_allocate(sizeof *block + size) : NULL;
    if (!block)
        block = must_allocate(1, sizeof *block + size);
    block->previous = arena->blocks;
    arena->blocks = block;
    arena->total += size;
    return (char *)block->data;
}

void *arena_allocate(struct arena *arena, size_t count, size_t size)
{
    size_t bytes;
    if (__builtin_mul_overflow(count, size, &bytes) || bytes > SIZE_MAX / 2)
        return must_have(NULL);
    bytes = (larger(bytes, 1) + 7) & ~(size_t)7;
    /* Only a type whose size is a multiple of the strictest alignment can need that alignment. */
    size_t padding =
        size % _Alignof(max_align_t) ? 0 : (uintptr_t)arena->next % _Alignof(max_align_t);
    if (bytes + padding > arena->room) {
        padding = 0;
        size_t block_size = smaller(larger(arena->total, 1000), MIB);
        if (arena->is_paged && arena->total + bytes > MOST_UNPAGED_BYTES) /* few, large mappings */
            block_size = larger(larger(arena->total / 4, MIB), 4 * smaller(bytes, 16 * MIB)) &
                         ~(size_t)(KIB - 1);
        if (bytes > block_size / 4)
            return add_block(arena, bytes);
        arena->next = add_block(arena, block_size);
        arena->room = block_size;
    }
    if (arena->is_paged)
        paging_note_use(bytes);
    char *memory = arena->next + padding;
    arena->next += padding + bytes;
    arena->room -= padding + bytes;
    return memory;
}

char *arena_text(struct arena *arena, struct bytes bytes)
{
    char *copy = arena_allocate(arena, bytes.size + 1, 1);
    if (bytes.size)
        memcpy(copy, bytes.data, bytes.size);
    return copy;
}

struct bytes arena_bytes(struct arena *arena, struct bytes bytes)
{
    return (struct bytes){arena_text(arena, bytes), bytes.size};
}

void *arena_copy(struct arena *arena, const void *items, size_t count, size_t size)
{
    void *copy = arena_allocate(arena, count, size);
    if (count)
        memcpy(copy, items, count * size);
    return copy;
}

char *arena_printf(struct arena *arena, const char *format, ...)
{
    SCOPED_BUFFER(text);
    BUFFER_ADD_FORMATTED(&text, format);
    return arena_text(arena, buffer_bytes(&text));
}

void *arena_grow(struct arena *arena, const void *items, size_t count, size_t size)
{
    if (count & (count - 1))
        return (void *)items;
    void *grown = arena_allocate(arena, larger(2 * count, 1), size);
    return count ? memcpy(grown, items, count * size) : grown;
}

void named_files_add(struct arena *arena, struct named_files *files, struct named_file file)
{
    struct named_file *items = arena_grow(arena, files->items, files->count, sizeof file);
    items[files->count++] = file;
    files->items = items;
}

void arena_free(struct arena *arena)
{
    while (arena->blocks) {
        struct arena_block *block = arena->blocks;
        arena->blocks = block->previous;
        if (!arena->is_paged || !paging_release(block))
            free(block);
    }
    *arena = (struct arena){0};
}

void words_add(struct arena *arena, struct words *words, const char *word)
{
    if ((words->count & (words->count - 1)) == 0) {
        const char **items = arena_allocate(arena, 2 * words->count + 2, sizeof *items);
        if (words->count)
            memcpy(items, words->items, words->count * sizeof *items);
        words->items = items;
    }
    words->items[words->count++] = word;
}

void words_add_all(struct arena *arena, struct words *words, const struct words *more)
{
    for (size_t i = 0; i < more->count; i++)
        words_add(arena, words, more->items[i]);
}

struct words words_copy(struct arena *arena, const struct words *words)
{
    struct words copy = {0};
    for (size_t i = 0; i < words->count; i++)
        words_add(arena, &copy, arena_text(arena, bytes_of(words->items[i])));
    return copy;
}

void words_add_split(struct arena *arena, struct words *words, const char *text)
{
    while (*text) {
        if (isspace((unsigned char)*text)) {
            text++;
            continue;
        }
        SCOPED_BUFFER(word);
        for (char quote = 0; *text && (quote || !isspace((unsigned char)*text)); text++) {
            if (*text == quote)
                quote = 0;
            else if (!quote && (*text == '"' || *text == '\'') && strchr(text + 1, *text))
                quote = *text;
            else
                buffer_add_char(&word, *text);
        }
        words_add(arena, words, arena_text(arena, buffer_bytes(&word)));
    }
}

const char *words_join(struct arena *arena, const struct words *words, const char *separator)
{
    SCOPED_BUFFER(text);
    for (size_t i = 0; i < words->count; i++)
        buffer_printf(&text, "%s%s", i ? separator : "", words->items[i]);
    return arena_text(arena, buffer_bytes(&text));
}

bool words_contain(const struct words *words, const char *word)
{
    for (size_t i = 0; i < words->count; i++)
        if (same_text(words->items[i], word))
            return true;
    return false;
}
