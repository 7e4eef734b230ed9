#include "harness/language/c/test_text.h"

#include "harness/base/text.h"
#include "harness/value/c_tokens.h"

#define UNCOMPILED "{ rookjudge_uncompiled();"

struct body {
    const struct c_token *name, *opening, *closing;
};

/* Goes on from `body->closing`, into namespaces and classes. */
static bool next_body(struct body *body)
{
    for (const struct c_token *token = body->closing; token->kind != C_END; token++) {
        if (token->kind != C_WORD || !c_token_is(token + 1, "("))
            continue;
        const struct c_token *after = c_tokens_after_group(token + 1);
        while (c_token_is_any(after, "const noexcept override"))
            after++;
        if (c_token_is(after, "{")) {
            *body = (struct body){token, after, c_tokens_after_group(after) - 1};
            return c_token_is(body->closing, "}");
        }
        token = after - 1;
    }
    return false;
}

static void copy_until(struct buffer *out, struct bytes *rest, const char *end)
{
    buffer_add(out, rest->data, (size_t)(end - rest->data));
    *rest = bytes_after(*rest, (size_t)(end - rest->data));
}

static const struct listed_test *test_at(const struct test_file *file, const struct body *body)
{
    for (const struct listed_test *test = file->tests; test < file->tests + file->test_count;
         test++) {
        const char *scope_end = strrchr(test->name, ':');
        if (c_token_is(body->name, scope_end ? scope_end + 1 : test->name) &&
            test->first_line <= body->opening->place.line &&
            body->opening->place.line <= test->last_line)
            return test;
    }
    return NULL;
}

struct bytes c_test_text_with_gates(struct arena *arena, const struct test_file *file)
{
    SCOPED_ARENA(scratch);
    SCOPED_BUFFER(out);
    struct bytes rest = file->text;
    size_t count = 0;
    for (struct body body = {.closing = c_tokens_of(&scratch, rest).items}; next_body(&body);) {
        const struct listed_test *test = test_at(file, &body);
        if (!test)
            continue;
        copy_until(&out, &rest, body.opening->text.data + 1);
        buffer_printf(&out, " ROOKJUDGE_GATE(\"%s\") {", test->name);
        copy_until(&out, &rest, body.closing->text.data);
        buffer_add_char(&out, '}');
        count++;
    }
    buffer_add_bytes(&out, rest);
    return count == file->test_count ? arena_bytes(arena, buffer_bytes(&out)) : (struct bytes){0};
}

static bool is_pointed_into(const struct body *body, const char *name, struct bytes messages)
{
    size_t size = strlen(name);
    for (const char *at; (at = memmem(messages.data, messages.size, name, size));) {
        messages = bytes_after(messages, (size_t)(at - messages.data) + size);
        unsigned long line = at[size] == ':' ? strtoul(at + size + 1, NULL, 10) : 0;
        if (body->opening->place.line <= line && line <= body->closing->place.line)
            return true;
    }
    return false;
}

struct bytes c_test_text_without_errors(struct arena *arena, const char *name, struct bytes text,
                                        struct bytes messages)
{
    SCOPED_ARENA(scratch);
    SCOPED_BUFFER(out);
    for (struct body body = {.closing = c_tokens_of(&scratch, text).items}; next_body(&body);) {
        const char *start = body.opening->text.data;
        struct bytes inside = {start, (size_t)(body.closing->text.data - start)}, line;
        if (bytes_start_with(inside, UNCOMPILED) || !is_pointed_into(&body, name, messages))
            continue;
        copy_until(&out, &text, start);
        text = bytes_after(text, inside.size);
        const char *gate =
            memmem(start, inside.size, " ROOKJUDGE_GATE(", strlen(" ROOKJUDGE_GATE("));
        if (gate)
            buffer_printf(&out, "{%.*s) rookjudge_uncompiled();", (int)strcspn(gate, ")"), gate);
        else
            buffer_add_text(&out, UNCOMPILED);
        /* A conditional may begin or end inside. */
        for (bool is_first = true; text_next_line(&inside, &line); is_first = false) {
            bool is_directive = bytes_start_with(text_trim(line), "#");
            buffer_printf(&out, "%s%.*s", is_first ? "" : "\n", is_directive ? (int)line.size : 0,
                          line.data);
        }
        buffer_add_text(&out, text.data[-1] == '\n' ? "\n" : "");
    }
    if (!out.size)
        return (struct bytes){0};
    buffer_add_bytes(&out, text);
    return arena_bytes(arena, buffer_bytes(&out));
}
