/* Finds the tests of a C or C++ file in what the preprocessor makes of it. No submission is needed:
 * an empty file stands in for each header that is not there. */
#include <ctype.h>

#include "harness/base/path.h"
#include "harness/base/text.h"
#include "harness/compile/files.h"
#include "harness/language/c/messages.h"
#include "harness/language/c/test_build.h"
#include "harness/language/c/test_stage.h"
#include "harness/language/c/test_text.h"

#define LISTED_FILE GENERATED_PREFIX "listed"

/* With these empty, Criterion's macros stay as they are written. */
#define CRITERION_HEADERS                                                                     \
    "abort alloc assert criterion event hooks logging options output parameterized redirect " \
    "stats theories types new/assert new/memory new/stream"

#define OTHER_FRAMEWORKS                                                                        \
    "check.h cmocka.h gtest.h gmock.h catch.hpp catch_*.hpp doctest.h CUnit.h Basic.h munit.h " \
    "greatest.h minunit.h acutest.h cgreen.h unit_test.hpp TestHarness.h unity_fixture.h"

enum { MOST_STAND_INS = 100 };

struct function_found {
    const char *name; /* with its namespaces */
    const struct c_token *start, *own_name, *end;
};

struct listing {
    struct c_project *project;
    struct test_code *code;
    struct test_file *file;
    struct arena *arena;  /* for what is found */
    struct buffer text;   /* of the teacher's files alone */
    struct buffer lines;  /* a uint32_t for each line of that: its number in the test file, or 0 */
    struct map positions; /* of the tests, by name */
    struct function_found *functions;
    size_t function_count;
    struct words disabled_suites;
};

static void release_listing(struct listing *listing)
{
    buffer_free(&listing->text);
    buffer_free(&listing->lines);
    map_free(&listing->positions);
}

static uint32_t line_of(const struct listing *listing, const struct c_token *token)
{
    uint32_t line = 0;
    if (token->place.line && token->place.line * sizeof line <= listing->lines.size)
        memcpy(&line, listing->lines.data + (token->place.line - 1) * sizeof line, sizeof line);
    return line;
}

static bool refuse(const struct listing *listing, uint32_t line, const char *cause)
{
    struct error *error = listing->project->compilation->error;
    const struct test_file *file = listing->file;
    return line ? error_at(error, file->path, file->text, (struct place){line, 1}, cause)
                : error_input(error, "%s: %s", file->path, cause);
}

static bool refuse_framework(const struct listing *listing, const char *header)
{
    return refuse(listing, 0,
                  arena_printf(listing->arena,
                               "it includes %s, a framework that is not supported; those that are, "
                               "are Criterion, Unity without its fixture extension, and assert",
                               header));
}

static bool preprocess(struct listing *listing, struct product *product)
{
    struct c_project *project = listing->project;
    struct arena *arena = project->compilation->arena;
    struct words command = words_copy(arena, &project->compiler->compile_flags);
    words_add_all(arena, &command, &project->flags);
    words_add_split(arena, &command,
                    arena_printf(arena,
                                 "-E -w -o " TOOL_PRODUCT " -x %s " STAGE_FROM_WORK LISTED_FILE,
                                 project->compiler->dialect->name));
    struct bytes headers = bytes_of(CRITERION_HEADERS), name;
    bool is_staged = c_project_stage(
        project, LISTED_FILE,
        bytes_of(arena_printf(arena, "#define ROOKJUDGE_IN_TESTS\n#include \"%s\"\n",
                              listing->file->name)));
    while (is_staged && text_next_word(&headers, &name))
        is_staged = c_project_stage(
            project,
            arena_printf(arena, OWN_INCLUDES "criterion/%.*s.h", (int)name.size, name.data),
            bytes_of("\n"));
    for (int stand_ins = 0; is_staged && !c_project_run(project, &command, product); stand_ins++) {
        const char *missing = c_messages_missing_file(arena, buffer_bytes(&product->messages));
        SCOPED_BUFFER(said);
        /* The check clears the stage, so it is only for an error that is the last. */
        if (project->compilation->error->count ||
            (!missing[0] && !c_compiler_check(project->compiler, project->compilation->sandboxes,
                                              project->compilation->error)))
            return false;
        if (text_matches_any(path_name(missing), OTHER_FRAMEWORKS))
            return refuse_framework(listing, missing);
        if (same_text(path_name(missing), "unity.h"))
            return refuse(
                listing, 0,
                "it includes unity.h, which is not beside it; put Unity's files there, or "
                "name their folder in a suite's \"sources\"");
        buffer_add_replacing(&said, buffer_bytes(&product->messages), STAGE_FROM_WORK, "");
        if (!missing[0] || stand_ins == MOST_STAND_INS ||
            !same_text(staged_name(arena, missing), missing))
            return refuse(listing, 0,
                          arena_printf(arena, "its tests cannot be listed:\n%.2000s", said.data));
        is_staged =
            c_project_stage(project, arena_printf(arena, OWN_INCLUDES "%s", missing), bytes_of(""));
    }
    return is_staged;
}

/* A mark is `# LINE "FILE" FLAGS`. They also show which framework was included. */
static bool keep_teachers_lines(struct listing *listing, struct bytes preprocessed)
{
    const struct compilation *compilation = listing->project->compilation;
    const struct named_files given = {compilation->files.items, compilation->given_count};
    bool is_kept = false, is_test_file = false;
    uint32_t number = 0;
    buffer_add_char(&listing->text, ';'); /* so that every name has a token before it */
    for (struct bytes line; text_next_line(&preprocessed, &line); number++) {
        if (bytes_start_with(line, "# ") && line.size > 2 && isdigit(line.data[2] & 0xff)) {
            SCOPED_ARENA(arena);
            char *path = NULL, *mark = arena_text(&arena, line);
            number = (uint32_t)strtoul(mark + 2, &path, 10) - 1;
            path += strspn(path, " \"");
            path[strcspn(path, "\"")] = '\0';
            bool is_staged = bytes_start_with(bytes_of(path), STAGE_FROM_WORK);
            const char *name = is_staged ? path + strlen(STAGE_FROM_WORK) : "";
            if (text_matches_any(path_name(path), is_staged
                                                      ? "unity_fixture.h minunit.h greatest.h "
                                                        "munit.h acutest.h catch.hpp doctest.h"
                                                      : OTHER_FRAMEWORKS))
                return refuse_framework(listing, path_name(path));
            if (strstr(name, OWN_INCLUDES) && strstr(name, "criterion/"))
                listing->file->framework = FRAMEWORK_CRITERION;
            else if (same_text(path_name(name), "unity.h"))
                listing->file->framework = FRAMEWORK_UNITY;
            is_test_file = same_text(name, listing->file->name);
            is_kept = named_files_find(given, name) && !text_matches_any(path_name(name), "unity*");
            is_kept |= is_test_file;
        } else if (is_kept && !bytes_start_with(line, "#")) {
            buffer_printf(&listing->text, "%.*s\n", (int)line.size, line.data);
            buffer_add(&listing->lines, &(uint32_t){is_test_file ? number : 0}, sizeof number);
        }
    }
    return true;
}

/* NULL if there is one of that name already. */
static struct listed_test *add_test(struct listing *listing, const char *name,
                                    const struct c_token *first, const struct c_token *last)
{
    if (map_get(&listing->positions, bytes_of(name), NULL))
        return NULL;
    struct listed_test *test = test_file_add(listing->arena, listing->file, name);
    map_set(&listing->positions, bytes_of(name), 0);
    test->first_line = line_of(listing, first);
    test->last_line = line_of(listing, last);
    return test;
}

/* The first token of its value; or NULL. */
static const struct c_token *option(const struct c_token *at, const struct c_token *end,
                                    const char *name)
{
    for (; at + 3 < end; at++)
        if (c_token_is(at, ".") && c_token_is(at + 1, name) && c_token_is(at + 2, "="))
            return at + 3;
    return NULL;
}

/* Any other value is left to the run. */
static bool is_disabled(const struct c_token *first, const struct c_token *end)
{
    const struct c_token *value = option(first, end, "disabled");
    return value && c_token_is_any(value, "true 1") && c_token_is_any(value + 1, ", )");
}

static bool read_criterion_macro(struct listing *listing, const struct c_token *macro)
{
    const struct c_token *suite = macro + 2, *end = c_tokens_after_group(macro + 1);
    if (c_token_is(macro, "Theory"))
        return refuse(listing, line_of(listing, macro), "Criterion's Theory is not supported");
    /* Any other hook only adds to the report of Criterion's own runner. */
    if (c_token_is(macro, "ReportHook") && bytes_start_with(suite->text, "PRE_"))
        return refuse(listing, line_of(listing, macro),
                      "a ReportHook that runs before the tests is not supported; use .init");
    if (c_token_is(macro, "ReportHook"))
        words_add(listing->arena, &listing->code->doubts,
                  arena_printf(listing->arena, "%s:%u: this ReportHook is not called",
                               listing->file->path, line_of(listing, macro)));
    if (c_token_is(macro, "TestSuite") && is_disabled(suite, end))
        words_add(listing->arena, &listing->disabled_suites,
                  arena_printf(listing->arena, "%.*s/", (int)suite->text.size, suite->text.data));
    if (c_token_is(macro, "ParameterizedTest")) {
        while (suite < end && !c_token_is(suite, ","))
            suite = c_token_is(suite, "(") ? c_tokens_after_group(suite) : suite + 1;
        suite++;
    } else if (!c_token_is(macro, "Test")) {
        return true;
    }
    if (suite + 3 >= end || !c_token_is(suite + 1, ",") || !c_token_is(end, "{"))
        return refuse(listing, line_of(listing, macro),
                      "a Test needs its suite, its name and a body");
    const char *name = arena_printf(listing->arena, "%.*s/%.*s", (int)suite->text.size,
                                    suite->text.data, (int)suite[2].text.size, suite[2].text.data);
    struct listed_test *test = add_test(listing, name, macro, c_tokens_after_group(end) - 1);
    if (!test)
        return refuse(listing, line_of(listing, macro),
                      arena_printf(listing->arena, "an earlier test is also called %s", name));
    test->is_disabled = is_disabled(suite, end);
    test->states_exit_code = option(suite, end, "exit_code");
    return true;
}

/* Goes through the top level, and into namespaces. */
static bool read_scope(struct listing *listing, const struct c_token *token,
                       const struct c_token *end, const char *scope)
{
    while (token < end) {
        bool is_call = token->kind == C_WORD && c_token_is(token + 1, "(");
        const struct c_token *next = is_call                  ? c_tokens_after_group(token + 1)
                                     : c_token_is(token, "{") ? c_tokens_after_group(token)
                                                              : token + 1;
        bool is_named = c_token_is(token, "namespace") && token[1].kind == C_WORD;
        const struct c_token *brace = is_named || c_token_is(token, "extern") ? token + 2 : next;
        if (brace < end && c_token_is_any(token, "namespace extern") && c_token_is(brace, "{")) {
            next = c_tokens_after_group(brace);
            if (!read_scope(listing, brace + 1, next,
                            is_named ? arena_printf(listing->arena, "%s%.*s::", scope,
                                                    (int)token[1].text.size, token[1].text.data)
                                     : scope))
                return false;
        } else if (is_call && listing->file->framework == FRAMEWORK_CRITERION) {
            if (!read_criterion_macro(listing, token))
                return false;
        } else if (is_call && next < end && c_token_is(next += c_token_is(next, "noexcept"), "{")) {
            listing->functions = arena_grow(listing->arena, listing->functions,
                                            listing->function_count, sizeof *listing->functions);
            listing->functions[listing->function_count++] =
                (struct function_found){arena_printf(listing->arena, "%s%.*s", scope,
                                                     (int)token->text.size, token->text.data),
                                        token - 1, token, next = c_tokens_after_group(next)};
        }
        token = next;
    }
    return true;
}

static const struct function_found *function_called(const struct listing *listing,
                                                    struct bytes name)
{
    for (size_t i = 0; i < listing->function_count; i++)
        if (bytes_equal(listing->functions[i].own_name->text, name))
            return &listing->functions[i];
    return NULL;
}

/* RUN_TEST(f) has become rookjudge_unity_run(f, "f", LINE). */
static void list_run_tests(struct listing *listing, const struct c_tokens *tokens)
{
    for (const struct c_token *token = tokens->items; token->kind != C_END; token++) {
        if (!c_token_is(token, "rookjudge_unity_run") || !c_token_is(token + 1, "("))
            continue;
        const struct c_token *label = token, *end = c_tokens_after_group(token + 1);
        while (label < end && !(label->kind == C_LITERAL && c_token_is(label + 1, ",")))
            label++;
        if (label == end)
            continue;
        struct bytes name = {label->text.data + 1, label->text.size - 2};
        const struct function_found *function = function_called(listing, name);
        struct listed_test *test =
            add_test(listing, arena_text(listing->arena, name), function ? function->start : token,
                     function ? function->end - 1 : token);
        if (test)
            test->function = function ? function->name : test->name;
        if (test && !c_token_is(token + 3, ","))
            words_add(listing->arena, &listing->code->doubts,
                      arena_printf(listing->arena, "%s:%u: all that this RUN_TEST runs is one case",
                                   listing->file->path, line_of(listing, token)));
    }
    listing->file->keeps_main =
        listing->file->test_count && function_called(listing, bytes_of("main"));
}

static bool mentions(const struct function_found *function, struct bytes name)
{
    for (const struct c_token *token = function->own_name + 1; token < function->end; token++)
        if (bytes_equal(token->text, name))
            return true;
    return false;
}

static void add_doubt(const struct listing *listing, const struct c_token *at, const char *doubt)
{
    words_add(listing->arena, &listing->code->doubts,
              arena_printf(listing->arena, "%s:%u: %.*s %s", listing->file->path,
                           line_of(listing, at), (int)at->text.size, at->text.data, doubt));
}

/* One that takes arguments is a test only if main gives it them. */
static void list_functions(struct listing *listing, const struct function_found *start)
{
    for (const struct function_found *function = listing->functions;
         function < listing->functions + listing->function_count; function++) {
        const struct c_token *name = function->own_name;
        bool takes_nothing = c_token_is(name + 2, ")") ||
                             (c_token_is(name + 2, "void") && c_token_is(name + 3, ")"));
        if (!(takes_nothing || (start && mentions(start, name->text))) ||
            !text_matches_any(arena_text(listing->arena, name->text), "test_* test[A-Z0-9]*"))
            continue;
        struct listed_test *test = c_token_is(function->start, "void")
                                       ? add_test(listing, function->name, name, function->end - 1)
                                       : NULL;
        if (test)
            test->function = takes_nothing ? function->name : NULL;
        else
            add_doubt(listing, name, "is not a case of its own, as it is not void");
    }
}

static bool list_plain_tests(struct listing *listing)
{
    struct test_file *file = listing->file;
    const struct function_found *start =
        file->framework == FRAMEWORK_PLAIN ? function_called(listing, bytes_of("main")) : NULL;
    list_functions(listing, start);
    file->keeps_main = start && c_token_is(start->start, "int") &&
                       c_test_text_with_gates(listing->project->compilation->arena, file).data;
    if (start && !file->keeps_main && file->test_count)
        add_doubt(listing, start->own_name, "is not run; each test is called by itself");
    for (size_t i = 0; !file->keeps_main && i < file->test_count; i++)
        if (!file->tests[i].function)
            return refuse(listing, file->tests[i].first_line,
                          "this test takes arguments, which is supported only where an int main "
                          "calls it, and no macro defines a test");
    return true;
}

/* Checks that only print or count would pass every submission. */
static bool can_fail(const struct listing *listing, const struct c_tokens *tokens)
{
    const struct compilation *compilation = listing->project->compilation;
    for (size_t i = 0; i < compilation->source_count; i++)
        if (text_has_name(compilation->sources[i].text, "assert"))
            return true;
    const struct function_found *start = function_called(listing, bytes_of("main"));
    for (const struct c_token *token = listing->file->keeps_main ? start->own_name : NULL;
         token && token < start->end; token++)
        if (c_token_is(token, "return") &&
            !(c_token_is(token + 1, "0") && c_token_is(token + 2, ";")))
            return true;
    for (const struct c_token *token = tokens->items; token->kind != C_END; token++)
        if (c_token_is_any(token, "rookjudge_assertion_failed assert abort exit throw"))
            return true;
    return false;
}

bool c_test_list(struct compilation *compilation, struct test_code *code, struct test_file *file,
                 struct arena *arena)
{
    bool is_first = !compilation->state;
    SCOPED(release_listing)
    struct listing listing = {c_project_of(compilation), code, file, .arena = arena};
    SCOPED_PRODUCT(product);
    if (is_first)
        c_test_stage(listing.project);
    if (!preprocess(&listing, &product) ||
        !keep_teachers_lines(&listing, buffer_bytes(&product.content)))
        return false;
    const struct c_tokens tokens = c_tokens_of(compilation->arena, buffer_bytes(&listing.text));
    if (!read_scope(&listing, tokens.items, tokens.items + tokens.count, ""))
        return false;
    if (file->framework == FRAMEWORK_UNITY)
        list_run_tests(&listing, &tokens);
    if (!file->test_count && !list_plain_tests(&listing))
        return false;
    for (size_t i = 0; i < file->test_count; i++)
        for (size_t j = 0; j < listing.disabled_suites.count; j++)
            file->tests[i].is_disabled |=
                bytes_start_with(bytes_of(file->tests[i].name), listing.disabled_suites.items[j]);
    return !file->test_count || file->framework != FRAMEWORK_PLAIN || can_fail(&listing, &tokens) ||
           refuse(&listing, file->tests->first_line,
                  "these tests have no assert, so none could fail; a check that only prints "
                  "is not supported");
}
