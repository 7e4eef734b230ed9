/* From a result to the wire. Nothing is freed: a result need not come from malloc. */
#include "harness/language/c/driver/heap.h"
#include "harness/language/c/driver/marshal.h"
#include "harness/language/c/driver/nodes.h"

enum { MOST_BELIEVABLE_ITEMS = 100 * 1000 * 1000 };

static void write_string(struct writer *writer, const char *text, size_t size)
{
    writer_count(writer, WIRE_STRING, size);
    writer_add(writer, text, size);
}

static void write_leaf(struct writer *writer, const struct rookjudge_shape *shape,
                       const struct rookjudge_slot *slot)
{
    if (shape->leaf >= LEAF_FIRST_NODE) {
        nodes_write(writer, slot->as.pointer, shape);
    } else if (shape->leaf == LEAF_VOID || shape->leaf == LEAF_OBJECT ||
               (shape->leaf == LEAF_STRING && !slot->as.pointer)) {
        writer_tag(writer, WIRE_NULL);
    } else if (shape->leaf == LEAF_STRING) {
        write_string(writer, slot->as.pointer, strlen(slot->as.pointer));
    } else if (shape->leaf == LEAF_CHAR) {
        write_string(writer, &(char){(char)slot->as.integer}, 1);
    } else if (shape->leaf == LEAF_REAL) {
        writer_tag(writer, WIRE_REAL);
        writer_add(writer, &slot->as.real, sizeof slot->as.real);
    } else if (shape->leaf == LEAF_BOOL) {
        writer_tag(writer, slot->as.integer ? WIRE_TRUE : WIRE_FALSE);
    } else {
        bool is_signed = shape->leaf == LEAF_SIGNED;
        int64_t integer = extend_integer((uint64_t)slot->as.integer, shape->size, is_signed);
        if (is_signed || integer >= 0) {
            writer_integer(writer, integer);
        } else {
            writer_tag(writer, WIRE_LARGE);
            writer_add(writer, &integer, sizeof integer);
        }
    }
}

static struct rookjudge_slot item_of(const struct rookjudge_slot *array, size_t index,
                                     const struct rookjudge_shape *shape, unsigned levels)
{
    size_t size = item_size(shape, levels);
    const void *place = (const char *)array->as.pointer + index * size;
    struct rookjudge_slot item = {.as.integer = load_integer(place, size, false)};
    if (levels == 1 && shape->leaf == LEAF_REAL && size == sizeof(float))
        item.as.real = *(const float *)place;
    if (levels >= 2 && (!array->column_sizes || (levels >= 3 && !array->inner_sizes)))
        channel_fail(FRAME_MALFORMED, "did not set the sizes of its result's rows");
    if (levels >= 2)
        item.count = array->column_sizes[index];
    if (levels >= 3)
        item.column_sizes = array->inner_sizes[index];
    return item;
}

static void write_value(struct writer *writer, const struct rookjudge_shape *shape,
                        const struct rookjudge_slot *slot, unsigned levels)
{
    if (levels || shape->leaf == LEAF_STRING)
        heap_keep(slot->as.pointer);
    if (levels >= 2)
        heap_keep(slot->column_sizes);
    if (levels >= 3)
        heap_keep(slot->inner_sizes);
    if (levels == 0) {
        write_leaf(writer, shape, slot);
        return;
    }
    const char *what = levels == shape->depth ? "its result" : "a row of its result";
    if (slot->count && !slot->as.pointer && levels == shape->depth)
        heap_report(); /* this is how a function gives up when an allocation fails */
    if (slot->count < 0 || slot->count > MOST_BELIEVABLE_ITEMS)
        channel_fail(FRAME_MALFORMED, "gave %lld as the size of %s", slot->count, what);
    if (slot->count > 0 && !slot->as.pointer)
        channel_fail(FRAME_MALFORMED, "gave NULL as %s, with a size of %lld", what, slot->count);
    if (levels == 1 && shape->leaf == LEAF_CHAR) {
        write_string(writer, slot->as.pointer, (size_t)slot->count);
        return;
    }
    writer_count(writer, WIRE_LIST, (size_t)slot->count);
    for (size_t i = 0; i < (size_t)slot->count; i++) {
        struct rookjudge_slot item = item_of(slot, i, shape, levels);
        write_value(writer, shape, &item, levels - 1);
    }
}

void marshal_answer(struct writer *writer, const struct rookjudge_function *function,
                    struct rookjudge_slot *slots)
{
    if (function->finish)
        function->finish(slots);
    const struct rookjudge_shape *shape = &function->shapes[function->answer_slot];
    struct rookjudge_slot answer = slots[function->answer_slot];
    if (function->result_counts_answer) {
        if (slots[0].as.integer < 0 || slots[0].as.integer > answer.count)
            channel_fail(FRAME_MALFORMED, "returned a length of %lld, but the array holds %lld",
                         slots[0].as.integer, answer.count);
        answer.count = slots[0].as.integer;
    }
    if (function->result_counts_answer && shape->leaf == LEAF_STRING && shape->depth == 0)
        write_string(writer, answer.as.pointer, (size_t)answer.count);
    else
        write_value(writer, shape, &answer, shape->depth);
}
