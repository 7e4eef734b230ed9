/* A hash map from byte strings to numbers. It borrows its keys. A zeroed map is empty. */
#pragma once

#include "harness/base/basics.h"

struct map {
    struct map_slot *slots;
    size_t capacity;
    size_t count;
};

bool map_get(const struct map *map, struct bytes key, size_t *value);
void map_set(struct map *map, struct bytes key, size_t value);
void map_free(struct map *map);

#define SCOPED_MAP(name) SCOPED(map_free) struct map name = {0}
