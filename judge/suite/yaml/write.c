#include "judge/suite/yaml/write.h"

#include <ctype.h>

#include "harness/base/text.h"

struct writer {
    struct buffer *out;
    bool on_one_line;
    size_t indent; /* of the keys */
    bool has_key;  /* in the mapping that is open */
    bool has_group;
};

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

static void write_key(struct writer *writer, const char *key)
{
    if (writer->has_key && writer->on_one_line)
        buffer_add_text(writer->out, ", ");
    else if (writer->has_key)
        buffer_printf(writer->out, "\n%*s", (int)writer->indent, "");
    buffer_printf(writer->out, "%s: ", key);
    writer->has_key = true;
}

static void write_block_line(struct writer *writer, struct bytes line)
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

static void write_value(struct writer *writer, const char *key, const struct value *value,
                        struct type type)
{
    write_key(writer, key);
    if (writer->on_one_line || !type_is_board(type) || !fits_a_block(value)) {
        value_print(writer->out, value, SIZE_MAX);
        return;
    }
    buffer_add_char(writer->out, '|');
    for (size_t i = 0; i < value->count; i++)
        write_block_line(writer, value_bytes(&value->items[i]));
}

static void write_stream(struct writer *writer, const char *key, struct bytes text)
{
    write_key(writer, key);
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

static void write_program_case(struct writer *writer, const struct test_case *test)
{
    write_stream(writer, "input", test->input);
    if (test->has_expected)
        write_stream(writer, "expected", test->expected);
}

/* An argument may be called what a case's own key is called. */
static bool needs_nesting(const struct writer *writer, const struct signature *signature)
{
    return (writer->has_group && signature_slot_named(signature, "group")) ||
           signature_slot_named(signature, "name") || signature_slot_named(signature, "expected");
}

static void write_lone_call(struct writer *writer, const struct function *function,
                            const struct value *call)
{
    const struct signature *signature = &function->signature;
    struct writer nested = {writer->out, writer->on_one_line, writer->indent + 2,
                            !writer->on_one_line, false};
    bool nests = needs_nesting(writer, signature);
    if (nests) {
        write_key(writer, "input");
        buffer_truncate(writer->out, writer->out->size - !writer->on_one_line);
        buffer_repeat(writer->out, "{", writer->on_one_line);
    }
    for (unsigned slot = 1; slot <= signature->argument_count; slot++)
        write_value(nests ? &nested : writer, signature->slots[slot].name,
                    call_argument(call, function, slot), signature->slots[slot].type);
    buffer_repeat(writer->out, "}", nests && writer->on_one_line);
}

static void write_design_calls(struct writer *writer, const struct suite *suite,
                               const struct value *calls)
{
    SCOPED_ARENA(arena);
    struct value arguments = value_list(&arena, calls->count);
    write_key(writer, "calls");
    for (size_t i = 0; i < calls->count; i++) {
        const struct value *call = &calls->items[i];
        buffer_printf(writer->out, "%s%s", i ? ", " : "[",
                      suite_call_name(&arena, suite, (size_t)call->items[0].integer));
        arguments.items[i] =
            (struct value){.kind = VALUE_LIST, .count = call->count - 1, .items = call->items + 1};
    }
    buffer_add_char(writer->out, ']');
    write_value(writer, "args", &arguments, (struct type){0});
}

static void write_function_case(struct writer *writer, const struct suite *suite,
                                const struct test_case *test)
{
    SCOPED_ARENA(arena);
    struct value calls = value_decoded(&arena, test->input),
                 answers = value_decoded(&arena, test->expected);
    const struct function *function = suite_function_of(suite, calls.items);
    bool is_design = suite->kind == SUITE_DESIGN;
    if (is_design)
        write_design_calls(writer, suite, &calls);
    else
        write_lone_call(writer, function, calls.items);
    if (test->has_expected)
        write_value(writer, "expected", is_design ? &answers : answers.items,
                    signature_answer_type(&function->signature));
}

void yaml_write_case(struct buffer *out, const struct suite *suite, const struct test_case *test,
                     enum case_layout layout, size_t indent)
{
    struct writer writer = {out, layout == CASE_ON_ONE_LINE,
                            layout == CASE_AS_ITEM ? indent + 2 : 0, false, test->group != 0};
    if (layout == CASE_AS_ITEM)
        buffer_printf(out, "%*s- ", (int)indent, "");
    buffer_repeat(out, "{", writer.on_one_line);
    if (test->name) {
        write_key(&writer, "name");
        yaml_write_text(out, bytes_of(test->name));
    }
    if (test->group) {
        write_key(&writer, "group");
        yaml_write_text(out, bytes_of(suite->groups[test->group - 1].name));
    }
    if (suite->kind == SUITE_PROGRAM)
        write_program_case(&writer, test);
    else
        write_function_case(&writer, suite, test);
    buffer_add_text(out, writer.on_one_line ? "}" : "\n");
}
