/* Makes a suite from a pasted statement. Each example goes through the suite reader before it is
 * printed, so what comes out is sure to load. */
#include <errno.h>

#include "harness/base/encoding.h"
#include "harness/base/files.h"
#include "harness/value/c_outline.h"
#include "judge/cli/command.h"
#include "judge/cli/console.h"
#include "judge/grading/load.h"
#include "judge/suite/statement/statement.h"
#include "judge/suite/yaml/cases.h"
#include "judge/suite/yaml/write.h"

#define STATEMENT_MOST_BYTES (16 * MIB)

struct drafting {
    struct arena arena;
    const char *path;
    struct buffer text;
    struct statement statement;
    struct buffer heading; /* all but the cases */
    struct suite suite;    /* the heading, loaded */
    struct buffer cases;
};

static void release_drafting(struct drafting *drafting)
{
    arena_free(&drafting->arena);
    buffer_free(&drafting->text);
    buffer_free(&drafting->heading);
    suite_free(&drafting->suite);
    buffer_free(&drafting->cases);
}

static bool read_statement(struct drafting *drafting, struct error *error)
{
    if (!(same_text(drafting->path, "-")
              ? file_read_fd(STDIN_FILENO, STATEMENT_MOST_BYTES, &drafting->text)
              : file_read(drafting->path, STATEMENT_MOST_BYTES, &drafting->text)))
        return errno == EFBIG
                   ? error_input(error, "%s is larger than the limit of 16 MiB", drafting->path)
                   : error_input_errno(error, "cannot read the statement %s", drafting->path);
    if (same_text(drafting->path, "-"))
        drafting->path = "standard input";
    SCOPED_BUFFER(text);
    const char *encoding = encoding_of(buffer_bytes(&drafting->text));
    bool is_valid = encoding_decode(&text, buffer_bytes(&drafting->text), encoding);
    if (!is_valid || (!encoding_chosen() && !bytes_start_with(bytes_of(encoding), "UTF")))
        console_warn("%s was read as %s; if that garbles it, give its encoding with --encoding",
                     drafting->path, encoding);
    encoding_normalise(&text);
    if (!statement_read(&drafting->arena, buffer_bytes(&text), &drafting->statement, error))
        return false;
    return drafting->statement.example_count ||
           error_input(error, "%s has no example: none of its lines says \"Input:\" or \"输入：\"",
                       drafting->path);
}

/* Of a mistake in text that the user never saw: the cause alone, without its place. */
static const char *cause_of(struct arena *arena, const struct error *error)
{
    const char *cause = error_text(error) + error->cause_start;
    return arena_text(arena, (struct bytes){cause, strcspn(cause, "\n")});
}

static bool write_prototypes(struct drafting *drafting, const struct words *given,
                             struct error *error)
{
    struct buffer *out = &drafting->heading;
    SCOPED_BUFFER(joined);
    SCOPED_BUFFER(source);
    for (size_t i = 0; i < given->count; i++)
        buffer_printf(&joined, "%s\n;\n", given->items[i]);
    buffer_add_replacing(&source, buffer_bytes(&joined), "\xc2\xa0", " ");
    struct c_outline outline = c_outline_of(&drafting->arena, buffer_bytes(&source));
    if (outline.function_count == 0)
        return error_input(error,
                           "--function should be a C prototype, such as \"int add(int a, int b)\"");
    buffer_add_text(out, "name: ");
    yaml_write_text(out, bytes_of(drafting->statement.title ? drafting->statement.title
                                                            : outline.functions[0].name));
    buffer_add_text(out, outline.function_count > 1 ? "\nfunctions:\n" : "\nfunction: ");
    for (size_t i = 0; i < outline.function_count; i++) {
        if (outline.functions[i].problem)
            return error_input(error, "--function: %s", outline.functions[i].problem);
        buffer_printf(out, "%s%s\n", outline.function_count > 1 ? "  - " : "",
                      outline.functions[i].prototype.text);
    }
    return true;
}

/* As in "Output: 2, nums = [1,2,_]": the count, and then the array that holds the answer. */
static const struct stated_value *answer_in_place(const struct example *example)
{
    const struct stated_values *output = &example->output;
    return output->count == 2 && !output->items[0].name && output->items[1].name ? &output->items[1]
                                                                                 : NULL;
}

static bool load_heading(struct drafting *drafting, struct error *error)
{
    const struct example *first = drafting->statement.examples;
    if (answer_in_place(first))
        buffer_printf(&drafting->heading, "result: %s\n", answer_in_place(first)->name);
    /* LeetCode has two lists called head, and only the data tells them apart. */
    if (strstr(drafting->heading.data, "struct Node") && strstr(drafting->heading.data, "head") &&
        first->input.count && bytes_start_with(bytes_of(first->input.items[0].yaml), "[["))
        buffer_add_text(&drafting->heading, "node: random-list\n");
    SCOPED_ERROR(mistake);
    const char *without_cases =
        arena_printf(&drafting->arena, "%sreference: none\n", drafting->heading.data);
    if (!suite_load_text(&drafting->suite, "", bytes_of(without_cases), &mistake))
        return error_input(error, "--function: %s", cause_of(&drafting->arena, &mistake));
    if (drafting->statement.allows_any_order &&
        signature_answer_type(&drafting->suite.functions->signature).depth)
        buffer_add_text(&drafting->heading, "check: unordered # the statement allows any order; "
                                            "unordered-deep for inner lists too\n");
    return true;
}

/* Older statements write K for the prototype's k. */
static const char *key_called(const struct words *keys, const char *name)
{
    if (!name || words_contain(keys, name))
        return name;
    for (size_t i = 0; i < keys->count; i++)
        if (strcasecmp(keys->items[i], name) == 0)
            return keys->items[i];
    return NULL;
}

/* By name where the statement uses the prototype's names, and else by position. */
static const char *write_arguments(struct drafting *drafting, const struct stated_values *input,
                                   struct buffer *out)
{
    const struct suite_kind *kind = drafting->suite.kind;
    const struct words keys = kind->input_keys(&drafting->arena, &drafting->suite);
    size_t due = keys.count;
    for (size_t i = 0; input->count > due && i < input->count; i++)
        if (input->items[i].name && !key_called(&keys, input->items[i].name))
            return arena_printf(&drafting->arena, "the function has no parameter \"%s\"",
                                input->items[i].name);
    if (input->count != due)
        return arena_printf(&drafting->arena,
                            "its input should have %zu value%s, but %zu could be read", due,
                            text_plural(due), input->count);

    bool by_name = true;
    for (size_t i = 0; i < due; i++)
        by_name &= key_called(&keys, input->items[i].name) != NULL;
    bool nests = kind->case_keys & 1U << INPUT;
    buffer_add_text(out, nests ? "{input: {" : "{");
    for (size_t i = 0; i < due; i++)
        buffer_printf(out, "%s: %s, ",
                      by_name ? key_called(&keys, input->items[i].name) : keys.items[i],
                      input->items[i].yaml);
    buffer_add_text(out, nests ? "}, " : "");
    return NULL;
}

/* Returns why it cannot be read, or NULL. */
static const char *add_example(struct drafting *drafting, const struct example *example,
                               size_t number)
{
    if (!example->input.place.line)
        return "it has no input";
    SCOPED_BUFFER(yaml);
    SCOPED_ERROR(mistake);
    const char *problem = write_arguments(drafting, &example->input, &yaml);
    if (problem)
        return problem;
    if (example->output.count == 0)
        return example->output.place.line ? "its output is not a value" : "it has no output";
    buffer_printf(
        &yaml, "expected: %s}\n",
        (answer_in_place(example) ? answer_in_place(example) : example->output.items)->yaml);
    if (example->output.count > 1 && !answer_in_place(example))
        return "its output is more than one value";
    struct test_case test = {.name = arena_printf(&drafting->arena, "example %zu", number)};
    if (!yaml_read_lone_case(&drafting->suite, "", buffer_bytes(&yaml), &drafting->arena, &test,
                             &mistake))
        return cause_of(&drafting->arena, &mistake);
    yaml_write_case(&drafting->cases, &drafting->suite, &test, CASE_AS_ITEM, 2);
    return NULL;
}

static enum exit_status run(const struct options *options, struct error *error)
{
    SCOPED(release_drafting) struct drafting drafting = {.path = options->operands.items[0]};
    if (options->prototypes.count == 0)
        error_input(error, "new needs --function, with the C prototype as LeetCode prints it");
    if (error->count || !read_statement(&drafting, error) ||
        !write_prototypes(&drafting, &options->prototypes, error) ||
        !load_heading(&drafting, error))
        return EXIT_BAD_INPUT;
    for (size_t i = 0; i < drafting.statement.example_count; i++) {
        const struct example *example = &drafting.statement.examples[i];
        struct place place =
            example->input.place.line ? example->input.place : example->output.place;
        const char *problem = add_example(&drafting, example, i + 1);
        if (problem)
            console_warn("%s:%u:%u: example %zu is left out: %s", drafting.path, place.line,
                         place.column, i + 1, problem);
    }
    if (drafting.cases.size == 0) {
        error_input(error, "no example in %s could be read", drafting.path);
        return EXIT_BAD_INPUT;
    }
    printf("%scases:\n%s", drafting.heading.data, drafting.cases.data);
    return EXIT_ALL_WELL;
}

const struct command command_new = {
    .name = "new",
    .operands = "STATEMENT",
    .fewest_operands = 1,
    .most_operands = 1,
    .option_groups = OPTIONS_DRAFTING,
    .summary = "print a suite made from a pasted statement",
    .description =
        "Prints a suite with one case for each example in a problem's statement, and\n"
        "says which it could not read. STATEMENT is a file, or - for standard input:\n"
        "English or Chinese, as plain text, Markdown or HTML. For a design problem, give\n"
        "--function once for each prototype, or once with LeetCode's whole template.\n",
    .examples = "  rookjudge new statement.txt --function 'int climbStairs(int n)' > stairs.yaml\n"
                "  rookjudge new statement.md --function \"$(cat template.c)\" > stack.yaml\n",
    .run = run,
};
