#include "harness/base/map.h"

#include <sys/auxv.h>

struct map_slot {
    struct bytes key; /* no data: a free slot */
    size_t value;
};

/* FNV-1a from a start that differs in each run, so that no file can be made to collide. */
static uint64_t hash_of(struct bytes key)
{
    uint64_t hash = getauxval(AT_RANDOM);
    for (size_t i = 0; i < key.size; i++)
        hash = (hash ^ (unsigned char)key.data[i]) * UINT64_C(0x100000001b3);
    return hash ^ hash >> 32;
}

static struct map_slot *slot_for(const struct map *map, struct bytes key)
{
    for (size_t index = hash_of(key);; index++) {
        struct map_slot *slot = &map->slots[index & (map->capacity - 1)];
        if (!slot->key.data || bytes_equal(slot->key, key))
            return slot;
    }
}

bool map_get(const struct map *map, struct bytes key, size_t *value)
{
    const struct map_slot *slot = map->count ? slot_for(map, key) : NULL;
    if (!slot || !slot->key.data)
        return false;
    if (value)
        *value = slot->value;
    return true;
}

static void grow(struct map *map)
{
    struct map old = *map;
    map->capacity = larger(16, 2 * old.capacity);
    map->slots = must_allocate(map->capacity, sizeof *map->slots);
    for (size_t i = 0; i < old.capacity; i++)
        if (old.slots[i].key.data)
            *slot_for(map, old.slots[i].key) = old.slots[i];
    free(old.slots);
}

void map_set(struct map *map, struct bytes key, size_t value)
{
    if (2 * map->count >= map->capacity)
        grow(map);
    struct map_slot *slot = slot_for(map, key);
    map->count += !slot->key.data;
    *slot = (struct map_slot){key.data ? key : bytes_of(""), value};
}

void map_free(struct map *map)
{
    free(map->slots);
    *map = (struct map){0};
}
