#include <inttypes.h>
#include <sys/random.h>

#include "harness/base/interrupt.h"
#include "judge/analysis/counterexample.h"
#include "judge/check/draw.h"
#include "judge/cli/console.h"
#include "judge/cli/outputs.h"
#include "judge/cli/task.h"
#include "judge/grading/grading.h"
#include "judge/suite/yaml/write.h"

#define USUAL_BUDGET_US (10 * SECOND_US)

static bool check_suite(struct suite *suite, const struct options *options, struct error *error)
{
    if (options->references.count)
        suite->reference = options->references.items[options->references.count - 1];
    if (options->generators.count)
        suite->generator = options->generators.items[options->generators.count - 1];
    if (options->saves && suite->folder)
        return error_input(error, "--save adds to a YAML file, and %s is not one", suite->path);
    if (!suite->reference)
        return error_input(error,
                           "%s has no \"reference\": stress needs a solution that it can trust for "
                           "the answers (--reference names one)",
                           suite->path);
    return suite->kind->generate || suite->generator ||
           error_input(error,
                       "%s has no \"generator\": stress needs one to make a program's inputs "
                       "(--generator names one)",
                       suite->path);
}

/* Short enough to retype, and to leave a generator's int room to count on. */
static uint64_t fresh_seed(void)
{
    uint32_t bits = 0;
    return (getrandom(&bits, sizeof bits, 0) == sizeof bits ? bits : monotonic_us()) % 1000000000;
}

static const struct test_case *case_like(const struct suite *suite, const struct test_case *wanted,
                                         bool by_name)
{
    for (const struct test_case *test = suite->cases; test < suite->cases + suite->case_count;
         test++)
        if (by_name ? same_text(test->name, wanted->name)
                    : !test->is_random && !test->arguments.count &&
                          bytes_equal(test->input, wanted->input))
            return test;
    return NULL;
}

static void name_case(struct suite *suite, struct test_case *test)
{
    test->is_random = false;
    test->name = arena_printf(&suite->arena, "stress seed %" PRIu64, test->seed);
    for (unsigned copy = 2; case_like(suite, test, true); copy++)
        test->name = arena_printf(&suite->arena, "stress seed %" PRIu64 " (%u)", test->seed, copy);
}

/* Random inputs are for the first function, which a case may reach only through its group. */
static size_t group_for_finding(const struct suite *suite)
{
    for (size_t i = 0; suite->calls_only_by_group && i < suite->group_count; i++)
        if (suite->groups[i].has_function && suite->groups[i].function == 0)
            return i + 1;
    return 0;
}

static bool save_case(struct suite *suite, const struct test_case *test, struct error *error)
{
    const struct test_case *twin = case_like(suite, test, false);
    if (twin) {
        console_warn("the failing input is not saved: the suite has it already, as \"%s\"",
                     twin->name);
        return false;
    }
    if (!yaml_append_case(suite, test, error))
        return false;
    *suite_add_case(suite) = *test;
    return true;
}

/* Each candidate has a failing input of its own, and so a suite record of its own. */
static void record_finding(struct results *results, struct suite *suite,
                           struct stress_finding *finding, uint64_t first_seed, bool saves,
                           struct error *error)
{
    struct arena *arena = &results->arena;
    struct test_case *test = &finding->failing;
    struct stress_result *stress = arena_allocate(arena, 1, sizeof *stress);
    *stress =
        (struct stress_result){.first_seed = first_seed, .inputs_tried = finding->inputs_tried};
    bool is_found =
        verdict_is_failure(finding->result.verdict) && finding->result.verdict != VERDICT_JE;
    if (is_found) {
        name_case(suite, test);
        test->group = group_for_finding(suite);
        counterexample_describe(stress, arena, suite, finding);
    } else {
        *test = (struct test_case){.name = "random inputs", .has_expected = true};
    }
    test->points = 1;
    struct suite alone = *suite;
    alone.cases = test;
    alone.case_count = 1;
    alone.terms.aggregations = NULL;
    struct suite_result *record =
        grading_begin(results, &alone, &(struct candidates){&finding->entrant.candidate, 1});
    grading_note_build(arena, record->candidates, &finding->entrant);
    record->candidates->cases[0] = finding->result;
    record->candidates->stress = stress;
    if (is_found)
        record->cases->input = draw_input(arena, suite, test);
    if (is_found && saves && save_case(suite, test, error))
        stress->saved_in = record->path;
}

static bool stress_task(struct task *task, struct confinement *confinement, struct outputs *outputs,
                        struct error *error)
{
    const struct options *options = outputs->options;
    const struct stress_options stress = {options->has_seed ? options->seed : fresh_seed(),
                                          options->budget_us ? options->budget_us : USUAL_BUDGET_US,
                                          console_progress};
    size_t count = task->candidates.count;
    struct runner *runner = task_open_runner(task, confinement, options, error);
    if (!runner)
        return false;
    struct oracle oracle;
    oracle_init(&oracle, runner, confinement);
    SCOPED(release_memory) struct stress_finding *findings = must_allocate(count, sizeof *findings);
    for (size_t i = 0; i < count; i++)
        findings[i].entrant.candidate = task->candidates.items[i];
    bool searched = stress_run(&oracle, findings, count, &stress, &outputs->results.arena, error) &&
                    !interrupt_is_pending();
    for (size_t i = 0; i < count; i++) {
        if (searched)
            record_finding(&outputs->results, &task->suite, &findings[i], stress.seed,
                           options->saves, error);
        entrant_free(&findings[i].entrant);
    }
    oracle_free(&oracle);
    runner_close(runner);
    return searched;
}

static enum exit_status run(const struct options *options, struct error *error)
{
    SCOPED(task_free) struct task task = {0};
    if (!task_load(&task, options, error) || !check_suite(&task.suite, options, error))
        return EXIT_BAD_INPUT;
    return tasks_run(&task, 1, options, stress_task, error);
}

const struct command command_stress = {
    .name = "stress",
    .operands = "SUITE CANDIDATE...",
    .fewest_operands = 2,
    .most_operands = SIZE_MAX,
    .option_groups = OPTIONS_REPORTING | OPTIONS_RUNNING | OPTIONS_BUDGET | OPTIONS_STRESS,
    .summary = "the smallest input on which a candidate fails",
    .description =
        "Runs each candidate against the suite's reference on random inputs, until it\n"
        "fails or the budget of 10 s ends. Then it shrinks the input until nothing more\n"
        "can go, and prints it as a case for the suite.\n",
    .examples = "  rookjudge stress cases/rook.yaml mine.c\n"
                "  rookjudge stress cases/rook.yaml mine.c --sanitize --budget 1min --save\n",
    .run = run,
};
