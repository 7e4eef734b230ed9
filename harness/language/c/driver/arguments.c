/* From the wire to arguments. Every array, row, string and node is a malloc'd block of its own. */
#include "harness/language/c/driver/marshal.h"
#include "harness/language/c/driver/nodes.h"

bool marshal_exactly;
char *marshal_pool;

void *marshal_allocate(size_t count, size_t size)
{
    /* The zeroes before each block are no valid header, so free and realloc abort on it. */
    enum { GAP = 16 };
    if (!marshal_pool)
        return channel_allocate(count, size);
    char *block = marshal_pool + GAP;
    marshal_pool = block + (count * size + GAP - 1) / GAP * GAP;
    return block;
}

/* An older prototype may have a narrower type. That is fine until a value needs the room. */
static int64_t checked_integer(struct item item, const struct rookjudge_shape *shape)
{
    uint64_t bits = (uint64_t)item.integer;
    if (extend_integer(bits, shape->size, shape->leaf == LEAF_SIGNED) != item.integer)
        channel_fail(FRAME_UNCALLABLE, "its parameter's type is too narrow for the argument %lld",
                     (long long)item.integer);
    return item.integer;
}

static struct rookjudge_slot read_leaf(struct reader *reader, const struct rookjudge_shape *shape)
{
    struct rookjudge_slot slot = {.count = 0};
    struct item item = reader_next(reader);
    if (shape->leaf >= LEAF_FIRST_NODE) {
        slot.as.pointer = nodes_build(reader, item, shape);
    } else if (item.tag == WIRE_NULL) {
        slot.as.pointer = NULL;
    } else if (shape->leaf == LEAF_STRING) {
        slot.as.pointer = marshal_array(item.count + (size_t)1, 1);
        slot.count = item.count;
        reader_take(reader, slot.as.pointer, item.count);
    } else if (shape->leaf == LEAF_CHAR) {
        reader_take(reader, &slot.as.integer, 1);
    } else if (shape->leaf == LEAF_REAL) {
        slot.as.real = item.real;
    } else {
        slot.as.integer = checked_integer(item, shape);
    }
    return slot;
}

static void store_item(void *place, struct rookjudge_slot item, const struct rookjudge_shape *shape,
                       unsigned levels)
{
    size_t size = item_size(shape, levels);
    if (levels == 1 && shape->leaf == LEAF_REAL && size == sizeof(float))
        *(float *)place = (float)item.as.real;
    else
        store_integer(place, size, item.as.integer);
}

static struct rookjudge_slot read_value(struct reader *reader, const struct rookjudge_shape *shape,
                                        unsigned levels)
{
    if (levels == 0)
        return read_leaf(reader, shape);
    struct item list = reader_next(reader);
    size_t size = item_size(shape, levels);
    char *items = marshal_array(list.count, size);
    struct rookjudge_slot slot = {.as.pointer = items, .count = list.count};
    if (list.tag == WIRE_STRING) {
        reader_take(reader, items, list.count);
        return slot;
    }
    /* Solutions read the first column size before they look at the number of rows. */
    if (levels >= 2)
        slot.column_sizes = marshal_array(larger(list.count, 1), sizeof(int));
    if (levels >= 3)
        slot.inner_sizes = marshal_array(list.count, sizeof(int *));
    for (size_t i = 0; i < list.count; i++) {
        struct rookjudge_slot item = read_value(reader, shape, levels - 1);
        store_item(items + i * size, item, shape, levels);
        if (levels >= 2)
            slot.column_sizes[i] = (int)item.count;
        if (levels >= 3)
            slot.inner_sizes[i] = item.column_sizes;
    }
    return slot;
}

void marshal_arguments(struct reader *reader, const struct rookjudge_function *function,
                       void *object, struct rookjudge_slot *slots)
{
    slots[0] = (struct rookjudge_slot){.count = 0};
    for (unsigned i = 1; i <= function->argument_count; i++) {
        const struct rookjudge_shape *shape = &function->shapes[i];
        slots[i] = shape->leaf == LEAF_OBJECT ? (struct rookjudge_slot){.as.pointer = object}
                                              : read_value(reader, shape, shape->depth);
    }
}
