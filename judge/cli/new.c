/* Makes a suite from a pasted statement. Each example goes through the suite reader before it is
 * printed, so what comes out is sure to load. */
#include <errno.h>

#include "harness/base/encoding.h"
#include "harness/base/files.h"
#include "harness/compile/spec.h"
#include "harness/language/table.h"
#include "judge/cli/command.h"
#include "judge/cli/console.h"
#include "judge/kinds/kinds.h"
#include "judge/suite/statement/signature.h"
#include "judge/suite/yaml/cases.h"
#include "judge/suite/yaml/suite.h"
#include "judge/suite/yaml/write.h"

#define STATEMENT_MOST_BYTES (16 * MIB)

struct drafting {
    struct arena arena;
    const char *path;
    struct buffer text;
    struct statement statement;
    struct buffer source; /* that has the signature */
    struct stated_signature signature;
    struct buffer heading; /* all but the cases */
    struct suite suite;    /* the heading, loaded */
    struct buffer cases;
};

static void release_drafting(struct drafting *drafting)
{
    arena_free(&drafting->arena);
    buffer_free(&drafting->text);
    buffer_free(&drafting->source);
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

/* The error without its place, which is in YAML that the user never saw. */
static const char *cause_of(struct arena *arena, const struct error *error)
{
    const char *cause = error_text(error) + error->cause_start;
    return arena_text(arena, (struct bytes){cause, strcspn(cause, "\n")});
}

/* Each is a file's path, or else the text itself. */
static bool read_source(struct drafting *drafting, const struct words *given, struct error *error)
{
    for (size_t i = 0; i < given->count; i++) {
        const char *each = given->items[i];
        SCOPED_BUFFER(text);
        if (!language_of(each) || strchr(each, '\n') || (strchr(each, '(') && !file_exists(each)))
            buffer_add_text(&text, each);
        else if (!file_read(each, SOURCE_MOST_BYTES, &text))
            return error_input_errno(error, "cannot read %s", each);
        encoding_normalise(&text);
        buffer_add_replacing(&drafting->source, buffer_bytes(&text), "\xc2\xa0", " ");
        buffer_add_text(&drafting->source, "\n;\n");
    }
    return statement_find_signature(&drafting->arena, &drafting->statement,
                                    buffer_bytes(&drafting->source), &drafting->signature, error);
}

/* As in "Output: 2, nums = [1,2,_]": the count, and then the array that holds the answer. */
static const struct stated_value *answer_in_place(const struct example *example)
{
    const struct stated_values *output = &example->output;
    return output->count == 2 && !output->items[0].name && output->items[1].name ? &output->items[1]
                                                                                 : NULL;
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
                                   struct words keys, struct buffer *out)
{
    size_t due = keys.count;
    for (size_t i = 0; input->count > due && i < input->count; i++)
        if (input->items[i].name && !key_called(&keys, input->items[i].name))
            return arena_printf(&drafting->arena,
                                "the function has no parameter \"%s\"; a value that only sets a "
                                "case up, such as a cycle's position, is not supported",
                                input->items[i].name);
    if (input->count != due)
        return arena_printf(&drafting->arena,
                            "its input should have %zu value%s, but %zu could be read", due,
                            text_plural(due), input->count);

    bool by_name = true;
    for (size_t i = 0; i < due; i++)
        by_name &= key_called(&keys, input->items[i].name) != NULL;
    bool nests = !bytes_start_with(bytes_of(drafting->signature.yaml), "functions");
    buffer_add_text(out, nests ? "{input: {" : "{");
    for (size_t i = 0; i < due; i++)
        buffer_printf(out, "%s: %s, ",
                      by_name ? key_called(&keys, input->items[i].name) : keys.items[i],
                      input->items[i].yaml);
    buffer_add_text(out, nests ? "}, " : "");
    return NULL;
}

static const char *answer_of(const struct example *example)
{
    return (answer_in_place(example) ? answer_in_place(example) : example->output.items)->yaml;
}

/* The examples show the types that the signature leaves open. */
static bool load_heading(struct drafting *drafting, struct error *error)
{
    SCOPED_BUFFER(draft);
    SCOPED_ERROR(mistake);
    buffer_printf(&draft, "%scases: [\n", drafting->heading.data);
    for (size_t i = 0; i < drafting->statement.example_count; i++) {
        const struct example *example = &drafting->statement.examples[i];
        if (example->output.count &&
            !write_arguments(drafting, &example->input, drafting->signature.keys, &draft))
            buffer_printf(&draft, "expected: %s},\n", example->output.items->yaml);
    }
    buffer_add_text(&draft, "]\n");
    return yaml_read_draft(&drafting->suite, buffer_bytes(&draft), suite_kinds, &mistake) ||
           error_input(error, "--function: %s", cause_of(&drafting->arena, &mistake));
}

static void write_node(struct drafting *drafting)
{
    const struct stated_values *input = &drafting->statement.examples->input;
    const struct bytes signature = bytes_of(drafting->signature.yaml);
    enum leaf leaf = type_guess_node(drafting->source.data);
    /* LeetCode has two lists called head, and the data tells them apart. */
    if (text_has_name(signature, "head") && input->count &&
        bytes_start_with(bytes_of(input->items[0].yaml), "[["))
        leaf = LEAF_RANDOM_LIST;
    if (leaf && (text_has_name(signature, "Node") || text_has_name(signature, "_Node")))
        buffer_printf(&drafting->heading, "node: %s\n", type_node_kind(leaf)->name);
}

static void write_check(struct drafting *drafting)
{
    const struct phrases *phrases = &drafting->statement.phrases;
    const struct suite *suite = &drafting->suite;
    unsigned depth = signature_answer_type(&suite->functions->signature).depth;
    if (phrases->any_order && depth > 1 && phrases->has_unordered_rows)
        buffer_add_text(&drafting->heading,
                        "check: unordered-deep # the statement allows any order; "
                        "unordered if it matters within the inner lists\n");
    else if (phrases->any_order && depth)
        buffer_add_text(&drafting->heading, "check: unordered # the statement allows any order; "
                                            "unordered-deep for inner lists too\n");
    else if (phrases->doubtful_order && depth)
        console_warn("%s: if this is about the answer, add \"check: unordered\": \"%s\"",
                     drafting->path, phrases->doubtful_order);
    if (phrases->several_answers)
        console_warn("%s: several answers may be right, so this suite needs a \"checker\": \"%s\"",
                     drafting->path, phrases->several_answers);
}

/* As in "Output: 2, nums = [1,2,_]". A solution may have another name for that argument. */
static const char *result_name(const struct drafting *drafting)
{
    const struct example *first = drafting->statement.examples;
    const struct words *keys = &drafting->signature.keys;
    const char *name = answer_in_place(first)->name;
    for (size_t i = 0; !words_contain(keys, name) && i < smaller(first->input.count, keys->count);
         i++)
        if (first->input.items[i].name && same_text(first->input.items[i].name, name))
            return keys->items[i];
    return name;
}

static void write_heading(struct drafting *drafting)
{
    const struct statement *statement = &drafting->statement;
    struct buffer *out = &drafting->heading;
    buffer_truncate(out, 0);
    buffer_add_text(out, "name: ");
    yaml_write_text(out, bytes_of(statement->title ? statement->title : drafting->signature.name));
    buffer_printf(out, "\n%s", drafting->signature.yaml);
    if (answer_in_place(statement->examples))
        buffer_printf(out, "result: %s\n", result_name(drafting));
    write_node(drafting);
}

static bool draft_heading(struct drafting *drafting, struct error *error)
{
    write_heading(drafting);
    if (!load_heading(drafting, error))
        return false;
    statement_complete_signature(&drafting->arena, &drafting->signature,
                                 &drafting->suite.interface);
    write_heading(drafting);
    write_check(drafting);
    return true;
}

/* Returns why it cannot be read, or NULL. */
static const char *add_example(struct drafting *drafting, const struct example *example,
                               size_t number)
{
    if (!example->input.place.line)
        return "it has no input";
    SCOPED_BUFFER(yaml);
    SCOPED_ERROR(mistake);
    const char *problem = write_arguments(
        drafting, &example->input,
        drafting->suite.kind->input_keys(&drafting->arena, &drafting->suite), &yaml);
    if (problem)
        return problem;
    if (example->output.count == 0)
        return example->output.place.line ? "its output is not a value" : "it has no output";
    buffer_printf(&yaml, "expected: %s}\n", answer_of(example));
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
    struct words given = words_copy(&drafting.arena, &options->prototypes);
    if (options->operands.count > 1)
        words_add(&drafting.arena, &given, options->operands.items[1]);
    if (given.count == 0)
        error_input(error, "new needs a solution's file, or --function with its signature");
    if (error->count || !read_statement(&drafting, error) ||
        !read_source(&drafting, &given, error) || !draft_heading(&drafting, error))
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
    .operands = "STATEMENT [SOLUTION]",
    .fewest_operands = 1,
    .most_operands = 2,
    .option_groups = OPTIONS_DRAFTING,
    .summary = "print a suite made from a pasted statement",
    .description =
        "Prints a suite with one case for each example in a problem's statement, and\n"
        "says which it could not read. STATEMENT is a file, or - for standard input:\n"
        "English or Chinese, as plain text, Markdown or HTML. The signature may be in C,\n"
        "C++, Java, JavaScript or Python. It is found in SOLUTION, or in LeetCode's whole\n"
        "template, or is given as it is with --function.\n",
    .examples = "  rookjudge new statement.txt solution.py > suite.yaml\n"
                "  rookjudge new statement.txt --function 'int climbStairs(int n)' > stairs.yaml\n"
                "  rookjudge new statement.md --function \"$(cat template.c)\" > stack.yaml\n",
    .run = run,
};
