/* Adding a case to a suite's file. The text is only ever inserted into, so comments, layout, line
 * endings and encoding all stay. Each likely place is tried until the file reads as it should. */
#include "harness/base/encoding.h"
#include "harness/base/files.h"
#include "harness/base/text.h"
#include "judge/suite/yaml/suite.h"
#include "judge/suite/yaml/write.h"

enum { MOST_BRACKETS_TRIED = 8 };

struct appending {
    const struct test_case *test;
    struct buffer saved; /* the file's own bytes */
    struct yaml_file file;
    struct suite before;
    struct buffer result;
};

static void release_appending(struct appending *appending)
{
    buffer_free(&appending->saved);
    yaml_unload(&appending->file);
    suite_free(&appending->before);
    buffer_free(&appending->result);
}

static bool is_same_case(const struct test_case *a, const struct test_case *b)
{
    return same_text(a->name, b->name) && bytes_equal(a->input, b->input) &&
           bytes_equal(a->expected, b->expected);
}

static bool load_like(const struct suite *model, struct bytes text, struct suite *suite,
                      struct error *error)
{
    return yaml_read_suite_text(suite, model->path, text,
                                (const struct suite_kind *[]){model->kind, NULL}, error);
}

static bool reads_as_intended(const struct appending *appending)
{
    const struct suite *before = &appending->before;
    SCOPED(suite_free) struct suite after;
    SCOPED_ERROR(wrong_place);
    if (!load_like(before, buffer_bytes(&appending->result), &after, &wrong_place) ||
        after.case_count != before->case_count + 1)
        return false;
    size_t added = 0;
    for (size_t i = 0; i < after.case_count; i++) {
        bool is_new = !added && (i == before->case_count || before->cases[i].is_random);
        if (!is_same_case(&after.cases[i], is_new ? appending->test : &before->cases[i - added]))
            return false;
        added += is_new;
    }
    return true;
}

static bool try_inserting(struct appending *appending, struct place place, struct bytes text)
{
    buffer_truncate(&appending->result, 0);
    encoding_insert(&appending->result, buffer_bytes(&appending->saved), place, text);
    return reads_as_intended(appending);
}

static size_t indent_of(struct bytes line)
{
    return (size_t)(text_trim(line).data - line.data);
}

/* The last line that the value at this position of the root takes up. Blank lines and comments
 * that are not indented past `indent` belong to what follows. */
static size_t last_line_of(struct yaml_file *file, size_t position, size_t indent)
{
    const struct node *root = file->root;
    yaml_line(file, 1);
    size_t last =
        position + 1 < root->count ? root->items[position + 1].place.line - 1 : file->line_count;
    for (; last > root->items[position - 1].place.line; last--) {
        struct bytes line = yaml_line(file, last), content = text_trim(line);
        bool is_marker =
            bytes_are(text_trim_end(line), "...") || bytes_are(text_trim_end(line), "---");
        if (content.size && !is_marker && (content.data[0] != '#' || indent_of(line) > indent))
            break;
    }
    return last;
}

static bool try_after_line(struct appending *appending, size_t line, const char *heading,
                           size_t indent)
{
    SCOPED_BUFFER(text);
    buffer_printf(&text, "\n%s", heading);
    yaml_write_case(&text, &appending->before, appending->test, CASE_AS_ITEM, indent);
    buffer_truncate(&text, text.size - 1);
    return try_inserting(appending, (struct place){(uint32_t)line, UINT32_MAX},
                         buffer_bytes(&text));
}

/* For cases in brackets: before the closing one, with a comma or without. */
static bool try_in_brackets(struct appending *appending, size_t first_line, size_t last_line)
{
    SCOPED_BUFFER(text);
    buffer_add_text(&text, ", ");
    yaml_write_case(&text, &appending->before, appending->test, CASE_ON_ONE_LINE, 0);
    size_t tried = 0;
    for (size_t number = last_line; number >= first_line; number--) {
        struct bytes line = yaml_line(&appending->file, number);
        for (const char *bracket;
             tried < MOST_BRACKETS_TRIED && (bracket = memrchr(line.data, ']', line.size));
             tried++) {
            line.size = (size_t)(bracket - line.data);
            struct place place = {(uint32_t)number, (uint32_t)text_length(line) + 1};
            if (try_inserting(appending, place, buffer_bytes(&text)) ||
                try_inserting(appending, place, bytes_after(buffer_bytes(&text), strlen(", "))))
                return true;
        }
    }
    return false;
}

static bool find_place(struct appending *appending)
{
    struct yaml_file *file = &appending->file;
    const struct node *cases = yaml_find(file->root, "cases");
    if (!cases) {
        SCOPED_BUFFER(heading);
        size_t margin = indent_of(yaml_line(file, file->root->items[0].place.line));
        buffer_printf(&heading, "%*scases:\n", (int)margin, "");
        return try_after_line(appending, last_line_of(file, file->root->count - 1, margin),
                              heading.data, margin + 2);
    }
    size_t position = (size_t)(cases - file->root->items), indent = 2;
    for (size_t line = cases->count ? cases->items[0].place.line : 0; line > cases[-1].place.line;
         line--) {
        if (bytes_start_with(text_trim(yaml_line(file, line)), "-")) {
            indent = indent_of(yaml_line(file, line));
            break;
        }
    }
    size_t last = last_line_of(file, position, indent);
    return try_after_line(appending, last, "", indent) ||
           try_after_line(appending, last, "", 2 * indent) ||
           try_in_brackets(appending, cases[-1].place.line, last + 1);
}

bool yaml_append_case(const struct suite *suite, const struct test_case *test, struct error *error)
{
    SCOPED(release_appending) struct appending appending = {.test = test};
    if (!file_read(suite->path, SUITE_MOST_BYTES, &appending.saved) ||
        access(suite->path, W_OK) != 0)
        return error_machine_errno(error, "cannot add to %s", suite->path);
    struct bytes saved = buffer_bytes(&appending.saved);
    if (!load_like(suite, saved, &appending.before, error) ||
        !yaml_load_text(&appending.file, suite->path, saved, error))
        return false;
    if (!find_place(&appending))
        return error_input(
            error, "cannot add the case to %s without changing what is there; paste it by hand",
            suite->path);
    return file_replace(suite->path, buffer_bytes(&appending.result)) ||
           error_machine_errno(error, "cannot write %s", suite->path);
}
