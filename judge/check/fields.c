#include "judge/check/fields.h"

const char *visible_text(struct arena *arena, struct bytes text, enum text_style style)
{
    SCOPED_BUFFER(visible);
    text_add_visible(&visible, text, style);
    return arena_text(arena, buffer_bytes(&visible));
}

const char *visible_line(struct arena *arena, const char *text)
{
    return text ? visible_text(arena, bytes_of(text), TEXT_ONE_LINE) : NULL;
}

void fields_add(struct arena *arena, struct fields *fields, const char *label, struct bytes text)
{
    struct field *items = arena_allocate(arena, fields->count + 1, sizeof *items);
    for (size_t i = 0; i < fields->count; i++)
        items[i] = fields->items[i];
    items[fields->count++] = (struct field){visible_text(arena, bytes_of(label), TEXT_ONE_LINE),
                                            visible_text(arena, text, TEXT_LINES)};
    fields->items = items;
}

const char *fields_find(const struct fields *fields, const char *label)
{
    for (size_t i = 0; i < fields->count; i++)
        if (same_text(fields->items[i].label, label))
            return fields->items[i].text;
    return NULL;
}
