#include "judge/suite/yaml/write.h"

#include <ctype.h>
#include <nettle/base64.h>

#include "harness/base/text.h"
#include "judge/suite/yaml/read.h"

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
                   !strpbrk(quoted.data, ":#,[]{}'") && !text_is_one_of(text, "null");
    buffer_add_bytes(out, is_bare ? text : buffer_bytes(&quoted));
}

void yaml_write_quoted(struct buffer *out, struct bytes text)
{
    if (text_is_utf8(text)) {
        text_add_visible(out, text, TEXT_QUOTED);
        return;
    }
    buffer_add_text(out, "!!binary \"");
    size_t size = BASE64_ENCODE_RAW_LENGTH(text.size);
    base64_encode_raw(buffer_reserve(out, size), text.size, (const uint8_t *)text.data);
    buffer_commit(out, size);
    buffer_add_char(out, '"');
}

void yaml_write_words(struct buffer *out, const struct words *words)
{
    buffer_add_char(out, '[');
    for (size_t i = 0; i < words->count; i++) {
        buffer_add_text(out, i ? ", " : "");
        yaml_write_quoted(out, bytes_of(words->items[i]));
    }
    buffer_add_char(out, ']');
}

void yaml_write_node(struct buffer *out, const struct node *node)
{
    if (node->shape == NODE_SCALAR) {
        if (node_is_null(node))
            buffer_add_text(out, "null");
        else
            (node->style == STYLE_PLAIN ? yaml_write_text : yaml_write_quoted)(out,
                                                                               node_text(node));
        return;
    }
    bool is_mapping = node->shape == NODE_MAPPING;
    buffer_add_char(out, is_mapping ? '{' : '[');
    for (size_t i = 0; i < node->count; i++) {
        buffer_add_text(out, !i ? "" : is_mapping && i % 2 ? ": " : ", ");
        yaml_write_node(out, &node->items[i]);
    }
    buffer_add_char(out, is_mapping ? '}' : ']');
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
        yaml_write_quoted(writer->out, text);
        return;
    }
    buffer_add_char(writer->out, '|');
    for (struct bytes line; text_next_line(&text, &line);)
        write_block_line(writer, line);
}

struct case_writer yaml_start_case(struct buffer *out, const struct suite *suite,
                                   const struct test_case *test, enum case_layout layout,
                                   size_t indent)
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
    return writer;
}

void yaml_write_case(struct buffer *out, const struct suite *suite, const struct test_case *test,
                     enum case_layout layout, size_t indent)
{
    struct case_writer writer = yaml_start_case(out, suite, test, layout, indent);
    suite->kind->write_case(&writer, test);
    buffer_add_text(out, writer.on_one_line ? "}" : "\n");
}
