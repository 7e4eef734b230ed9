/* Values to and from the driver's encoding. */
#include "harness/value/value.h"
#include "harness/value/wire_format.h"

enum { MOST_WIRE_DEPTH = 16 };

static void add_tagged(struct buffer *out, enum wire_tag tag, const void *data, size_t size)
{
    buffer_add_char(out, (char)tag);
    buffer_add(out, data, size);
}

void value_encode(struct buffer *out, const struct value *value)
{
    switch (value->kind) {
    case VALUE_NULL:
        buffer_add_char(out, WIRE_NULL);
        break;
    case VALUE_BOOL:
        buffer_add_char(out, value->integer ? WIRE_TRUE : WIRE_FALSE);
        break;
    case VALUE_INTEGER:
        if (value->integer == (int32_t)value->integer)
            add_tagged(out, WIRE_SMALL, &(int32_t){(int32_t)value->integer}, sizeof(int32_t));
        else
            add_tagged(out, WIRE_INTEGER, &value->integer, sizeof value->integer);
        break;
    case VALUE_LARGE:
        add_tagged(out, WIRE_LARGE, &value->integer, sizeof value->integer);
        break;
    case VALUE_REAL:
        add_tagged(out, WIRE_REAL, &value->real, sizeof value->real);
        break;
    case VALUE_STRING:
        add_tagged(out, WIRE_STRING, &value->count, sizeof value->count);
        buffer_add_bytes(out, value_bytes(value));
        break;
    case VALUE_LIST:
        add_tagged(out, WIRE_LIST, &value->count, sizeof value->count);
        for (size_t i = 0; i < value->count; i++)
            value_encode(out, &value->items[i]);
        break;
    }
}

static bool take(struct bytes *wire, void *destination, size_t size)
{
    if (wire->size < size)
        return false;
    memcpy(destination, wire->data, size);
    *wire = bytes_after(*wire, size);
    return true;
}

/* Every item takes at least a byte, so `unclaimed` bounds what all lists together may allocate. */
static bool decode(struct arena *arena, struct bytes *wire, struct value *value, unsigned depth,
                   size_t *unclaimed)
{
    unsigned char tag = 0;
    int32_t small = 0;
    uint32_t count = 0;
    *value = (struct value){0};
    if (depth > MOST_WIRE_DEPTH || !take(wire, &tag, 1))
        return false;
    switch (tag) {
    case WIRE_NULL:
        return true;
    case WIRE_FALSE:
    case WIRE_TRUE:
        *value = (struct value){.kind = VALUE_BOOL, .integer = tag == WIRE_TRUE};
        return true;
    case WIRE_SMALL:
        if (!take(wire, &small, sizeof small))
            return false;
        *value = value_integer(small);
        return true;
    case WIRE_INTEGER:
    case WIRE_LARGE:
        if (!take(wire, &value->integer, sizeof value->integer))
            return false;
        value->kind = tag == WIRE_LARGE && value->integer < 0 ? VALUE_LARGE : VALUE_INTEGER;
        return true;
    case WIRE_REAL:
        value->kind = VALUE_REAL;
        return take(wire, &value->real, sizeof value->real);
    case WIRE_STRING:
        if (!take(wire, &count, sizeof count) || count > wire->size)
            return false;
        *value = value_string((struct bytes){wire->data, count});
        *wire = bytes_after(*wire, count);
        return true;
    case WIRE_LIST:
        if (!take(wire, &count, sizeof count) || count > *unclaimed)
            return false;
        *unclaimed -= count;
        *value = value_list(arena, count);
        for (size_t i = 0; i < count; i++)
            if (!decode(arena, wire, &value->items[i], depth + 1, unclaimed))
                return false;
        return true;
    default:
        return false;
    }
}

bool value_decode(struct arena *arena, struct bytes *wire, struct value *value)
{
    size_t unclaimed = wire->size;
    return decode(arena, wire, value, 0, &unclaimed);
}

struct value value_decoded(struct arena *arena, struct bytes wire)
{
    struct value value;
    return value_decode(arena, &wire, &value) ? value : (struct value){0};
}
