#include "judge/check/conceal.h"

#include "harness/base/text.h"

enum secrecy { OPEN, NO_QUOTES, SECRET };

/* An error or a warning, with the lines that lead up to it and the notes that follow it. */
struct diagnostic {
    struct buffer text;
    struct buffer without_quotes;
    enum secrecy secrecy;
    bool has_heading;
    bool is_error;
};

/* Where the line has "NAME:", and that is not the end of a longer name; or NULL. */
static const char *find_place(struct bytes line, const char *name)
{
    for (size_t at = 0, size = strlen(name); at + size < line.size; at++)
        if ((!at || line.data[at - 1] == '/' || line.data[at - 1] == ' ' ||
             line.data[at - 1] == '(') &&
            line.data[at + size] == ':' && memcmp(line.data + at, name, size) == 0)
            return line.data + at;
    return NULL;
}

/* How much of a compiler's line may be shown, by the file and line that it names. Sets
 * `*names_function` for an "In function" line. */
static enum secrecy secrecy_of(const struct suite *suite, struct bytes line, bool *names_function)
{
    const struct test_code *code = suite->tests;
    for (const struct test_file *file = code->files; file < code->files + code->file_count;
         file++) {
        size_t size = strlen(file->name);
        const char *at = find_place(line, file->name);
        if (!at)
            continue;
        unsigned long number = strtoul(at + size + 1, NULL, 10);
        enum secrecy secrecy = NO_QUOTES;
        *names_function = !number;
        for (const struct test_case *test = suite->cases; test < suite->cases + suite->case_count;
             test++)
            if (number && secrecy != SECRET && test->listed->file == file &&
                test->listed->first_line <= number && number <= test->listed->last_line)
                secrecy = test->is_hidden ? SECRET : OPEN;
        return secrecy;
    }
    return OPEN;
}

static void flush(struct buffer *out, struct diagnostic *diagnostic)
{
    static const char stand_in[] = "error: a hidden test does not compile with this submission\n";
    if (diagnostic->secrecy != SECRET)
        buffer_add_bytes(out,
                         buffer_bytes(diagnostic->secrecy == OPEN ? &diagnostic->text
                                                                  : &diagnostic->without_quotes));
    else if (diagnostic->is_error && !bytes_contain(buffer_bytes(out), stand_in))
        buffer_add_text(out, stand_in);
    buffer_free(&diagnostic->text);
    buffer_free(&diagnostic->without_quotes);
    *diagnostic = (struct diagnostic){0};
}

/* clang quotes a line as it is, and gcc behind a margin. */
static bool is_quote(struct bytes line)
{
    const char *colon = memchr(line.data, ':', line.size);
    return !colon || text_is_space(line.data[0]) ||
           !(bytes_contain(line, "error: ") || bytes_contain(line, "warning: ") ||
             bytes_contain(line, "note: ") || bytes_contain(line, ": In ") ||
             bytes_contain(line, ": At ") || bytes_contain(line, "required "));
}

void conceal_hidden_tests(struct buffer *out, const struct suite *suite, struct bytes messages)
{
    struct diagnostic diagnostic = {0};
    bool hides = false;
    for (size_t i = 0; suite->tests && i < suite->case_count; i++)
        hides |= suite->cases[i].is_hidden;
    if (!hides)
        buffer_add_bytes(out, messages);
    for (struct bytes line; hides && text_next_line(&messages, &line);) {
        bool quotes = is_quote(line), names_function = false;
        if (!quotes && diagnostic.has_heading && !bytes_contain(line, "note: "))
            flush(out, &diagnostic);
        enum secrecy own = quotes ? OPEN : secrecy_of(suite, line, &names_function);
        if (names_function)
            continue;
        diagnostic.secrecy = own > diagnostic.secrecy ? own : diagnostic.secrecy;
        diagnostic.is_error |= !quotes && bytes_contain(line, "error: ");
        diagnostic.has_heading |=
            diagnostic.is_error || (!quotes && bytes_contain(line, "warning: "));
        buffer_printf(&diagnostic.text, "%.*s\n", (int)line.size, line.data);
        if (!quotes)
            buffer_printf(&diagnostic.without_quotes, "%.*s\n", (int)line.size, line.data);
    }
    flush(out, &diagnostic);
}
