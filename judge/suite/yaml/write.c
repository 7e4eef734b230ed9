#include "judge/suite/yaml/write.h"

#include <ctype.h>

#include "harness/base/text.h"

static bool is_plain_ascii(struct bytes text, const char *also)
{
    for (size_t i = 0; i < text.size; i++)
        if (!isgraph((unsigned char)text.data[i]) && !(text.data[i] && strchr(also, text.data[i])))
            return false;
    return true;
}

void yaml_write_text(struct buffer *out, struct bytes text)
{
    SCOPED_BUFFER(quoted);
    text_add_visible(&quoted, text, TEXT_QUOTED);
    bool is_bare = text.size && quoted.size == text.size + 2 && text_trim(text).size == text.size &&
                   (isalnum((unsigned char)text.data[0]) || (text.data[0] & 0x80)) &&
                   !strpbrk(quoted.data, ":#,[]{}'");
    buffer_add_bytes(out, is_bare ? text : buffer_bytes(&quoted));
}

void yaml_write_key(struct case_writer *writer, const char *key)
{
    if (writer->has_key && writer->on_one_line)
        buffer_add_text(writer->out, ", ");
    else if (writer->has_key)
        buffer_printf(writer->out, "\n%*s", (int)writer->indent, "");
    buffer_printf(writer->out, "%s: ", key);
    writer->has_key = true;
}

static void write_block_line(struct case_writer *writer, struct bytes line)
{
    buffer_printf(writer->out, "\n%*s", line.size ? (int)writer->indent + 2 : 0, "");
    buffer_add_bytes(writer->out, line);
}

static bool fits_a_block(const struct value *board)
{
    bool fits = board->count > 0;
    for (size_t i = 0; fits && i < board->count; i++)
        fits = board->items[i].count && is_plain_ascii(value_bytes(&board->items[i]), "") &&
               board->items[i].text[0] != '[';
    return fits;
}

void yaml_write_value(struct case_writer *writer, const char *key, const struct value *value,
                      struct type type)
{
    yaml_write_key(writer, key);
    if (writer->on_one_line || !type_is_board(type) || !fits_a_block(value)) {
        value_print(writer->out, value, SIZE_MAX);
        return;
    }
    buffer_add_char(writer->out, '|');
    for (size_t i = 0; i < value->count; i++)
        write_block_line(writer, value_bytes(&value->items[i]));
}

void yaml_write_stream(struct case_writer *writer, const char *key, struct bytes text)
{
    yaml_write_key(writer, key);
    bool fits = !writer->on_one_line && is_plain_ascii(text, " \n") &&
                bytes_contain(text_trim(text), "\n") && text_trim(text).size + 1 == text.size &&
                text.data[text.size - 1] == '\n';
    if (!fits) {
        text_add_visible(writer->out, text, TEXT_QUOTED);
        return;
    }
    buffer_add_char(writer->out, '|');
    for (struct bytes line; text_next_line(&text, &line);)
        write_block_line(writer, line);
}

void yaml_write_case(struct buffer *out, const struct suite *suite, const struct test_case *test,
                     enum case_layout layout, size_t indent)
{
    struct case_writer writer = {.out = out,
                                 .suite = suite,
                                 .on_one_line = layout == CASE_ON_ONE_LINE,
                                 .indent = layout == CASE_AS_ITEM ? indent + 2 : 0};
    if (layout == CASE_AS_ITEM)
        buffer_printf(out, "%*s- ", (int)indent, "");
    if (writer.on_one_line)
        buffer_add_text(out, "{");
    if (test->name) {
        yaml_write_key(&writer, "name");
        yaml_write_text(out, bytes_of(test->name));
    }
    if (test->group) {
        yaml_write_key(&writer, "group");
        yaml_write_text(out, bytes_of(suite->groups[test->group - 1].name));
    }
    suite->kind->write_case(&writer, test);
    buffer_add_text(out, writer.on_one_line ? "}" : "\n");
}
