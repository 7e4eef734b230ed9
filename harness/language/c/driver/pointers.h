/* Containers for walking linked nodes. Zeroed ones are empty. */
#pragma once

#include "harness/language/c/driver/channel.h"

struct pointer_list {
    void **items;
    size_t count;
};

void pointer_list_add(struct pointer_list *list, void *pointer);
void pointer_list_free(struct pointer_list *list);

struct pointer_map {
    struct pointer_mark *marks;
    size_t capacity;
    size_t count;
};

/* The number kept for a pointer that is not NULL; 0 at first. Valid until the next call. */
size_t *pointer_map_at(struct pointer_map *map, const void *pointer);
void pointer_map_free(struct pointer_map *map);

#define SCOPED_POINTER_LIST(name) SCOPED(pointer_list_free) struct pointer_list name = {0}
#define SCOPED_POINTER_MAP(name) SCOPED(pointer_map_free) struct pointer_map name = {0}
