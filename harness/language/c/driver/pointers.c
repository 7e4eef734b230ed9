#include "harness/language/c/driver/pointers.h"

struct pointer_mark {
    const void *pointer;
    size_t number;
};

void pointer_list_add(struct pointer_list *list, void *pointer)
{
    list->items = must_grow(list->items, list->count, sizeof *list->items);
    list->items[list->count++] = pointer;
}

void pointer_list_free(struct pointer_list *list)
{
    free(list->items);
    *list = (struct pointer_list){0};
}

static struct pointer_mark *mark_for(const struct pointer_map *map, const void *pointer)
{
    for (size_t index = (uintptr_t)pointer * UINT64_C(0x9e3779b97f4a7c15) >> 32;; index++) {
        struct pointer_mark *mark = &map->marks[index & (map->capacity - 1)];
        if (!mark->pointer || mark->pointer == pointer)
            return mark;
    }
}

size_t *pointer_map_at(struct pointer_map *map, const void *pointer)
{
    if (4 * map->count >= 3 * map->capacity) {
        struct pointer_map old = *map;
        map->capacity = larger(32, 2 * old.capacity);
        map->marks = channel_allocate(map->capacity, sizeof *map->marks);
        for (size_t i = 0; i < old.capacity; i++)
            if (old.marks[i].pointer)
                *mark_for(map, old.marks[i].pointer) = old.marks[i];
        free(old.marks);
    }
    struct pointer_mark *mark = mark_for(map, pointer);
    map->count += !mark->pointer;
    mark->pointer = pointer;
    return &mark->number;
}

void pointer_map_free(struct pointer_map *map)
{
    free(map->marks);
    *map = (struct pointer_map){0};
}
