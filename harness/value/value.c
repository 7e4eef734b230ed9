#include "harness/value/value.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>

#include "harness/base/text.h"

struct value value_list(struct arena *arena, size_t count)
{
    struct value *items = arena_allocate(arena, count, sizeof *items);
    return (struct value){.kind = VALUE_LIST, .count = (uint32_t)count, .items = items};
}

#define ORDER(a, b) (((a) > (b)) - ((a) < (b)))

int value_compare(const struct value *a, const struct value *b)
{
    if (a->kind != b->kind)
        return ORDER(a->kind, b->kind);
    size_t common = smaller(a->count, b->count);
    int order = 0;
    switch (a->kind) {
    case VALUE_NULL:
        return 0;
    case VALUE_REAL:
        return isnan(a->real) || isnan(b->real) ? ORDER(!!isnan(a->real), !!isnan(b->real))
                                                : ORDER(a->real, b->real);
    case VALUE_STRING:
        order = common ? memcmp(a->text, b->text, common) : 0;
        break;
    case VALUE_LIST:
        for (size_t i = 0; i < common && order == 0; i++)
            order = value_compare(&a->items[i], &b->items[i]);
        break;
    default:
        return ORDER(a->integer, b->integer);
    }
    return order ? order : ORDER(a->count, b->count);
}

static int compare_items(const void *a, const void *b)
{
    return value_compare(a, b);
}

void value_sort(struct value *items, size_t count)
{
    if (count)
        qsort(items, count, sizeof *items, compare_items);
}

/* With the fewest digits that read back as the same number. */
static void print_real(struct buffer *out, double real)
{
    char text[32];
    for (int digits = 15; digits <= 17; digits++) {
        snprintf(text, sizeof text, "%.*g", digits, real);
        if (strtod(text, NULL) == real)
            break;
    }
    buffer_add_text(out, isnan(real) ? "NaN" : text);
    if (strspn(text, "-0123456789") == strlen(text))
        buffer_add_text(out, ".0");
}

static void print_until(struct buffer *out, const struct value *value, size_t end)
{
    switch (value->kind) {
    case VALUE_NULL:
        buffer_add_text(out, "null");
        break;
    case VALUE_BOOL:
        buffer_add_text(out, value->integer ? "true" : "false");
        break;
    case VALUE_INTEGER:
        buffer_printf(out, "%" PRId64, value->integer);
        break;
    case VALUE_LARGE:
        buffer_printf(out, "%" PRIu64, (uint64_t)value->integer);
        break;
    case VALUE_REAL:
        print_real(out, value->real);
        break;
    case VALUE_STRING:
        text_add_clipped(out, value_bytes(value), TEXT_QUOTED,
                         larger(end - smaller(end, out->size), 8));
        break;
    case VALUE_LIST:
        buffer_add_char(out, '[');
        for (size_t i = 0; i < value->count; i++) {
            if (i > 0)
                buffer_add_text(out, ", ");
            if (out->size >= end) {
                buffer_printf(out, "... %zu more", value->count - i);
                break;
            }
            print_until(out, &value->items[i], end);
        }
        buffer_add_char(out, ']');
        break;
    }
}

void value_print(struct buffer *out, const struct value *value, size_t most)
{
    print_until(out, value, out->size + smaller(most, SIZE_MAX / 2));
}
