#include <inttypes.h>
#include <sys/random.h>

#include "harness/base/interrupt.h"
#include "judge/analysis/stress.h"
#include "judge/check/draw.h"
#include "judge/cli/console.h"
#include "judge/cli/outputs.h"
#include "judge/cli/tasks.h"
#include "judge/grading/record.h"
#include "judge/results/json_values.h"
#include "judge/suite/yaml/write.h"

#define USUAL_BUDGET_US (10 * SECOND_US)

static bool check_suite(const struct task *task, const struct options *options, struct error *error)
{
    const struct suite *suite = task->suite;
    if (options->saves && suite->folder)
        return error_input(error, "--save adds to a YAML file, and %s is not one", suite->path);
    if (!task->reference.submission.path)
        return error_input(error,
                           "%s has no \"reference\": stress needs a solution that it can trust for "
                           "the answers (--reference names one)",
                           suite->path);
    return suite->kind->generate || task->generator.submission.path ||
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

static const struct test_case *case_like(const struct task *task, const struct test_case *wanted,
                                         bool by_name)
{
    for (const struct test_case *test = task->cases; test < task->cases + task->case_count; test++)
        if (by_name ? same_text(test->name, wanted->name)
                    : !test->is_random && !test->arguments.count &&
                          bytes_equal(test->input, wanted->input))
            return test;
    return NULL;
}

static void name_case(struct task *task, struct test_case *test)
{
    test->is_random = false;
    test->name = arena_printf(&task->arena, "stress seed %" PRIu64, test->seed);
    for (unsigned copy = 2; case_like(task, test, true); copy++)
        test->name = arena_printf(&task->arena, "stress seed %" PRIu64 " (%u)", test->seed, copy);
}

/* Random inputs are for the first function, which a case may reach only through its group. */
static size_t group_for_target(const struct suite *suite)
{
    for (size_t i = 0; suite->calls_only_by_group && i < suite->group_count; i++)
        if (suite->groups[i].has_function && suite->groups[i].function == 0)
            return i + 1;
    return 0;
}

static bool save_case(struct task *task, const struct test_case *test, struct error *error)
{
    const struct test_case *twin = case_like(task, test, false);
    if (twin) {
        console_warn("the failing input is not saved: the suite has it already, as \"%s\"",
                     twin->name);
        return false;
    }
    if (!yaml_append_case(task->suite, test, error))
        return false;
    struct test_case *cases = arena_allocate(&task->arena, task->case_count + 1, sizeof *cases);
    for (size_t i = 0; i < task->case_count; i++)
        cases[i] = task->cases[i];
    cases[task->case_count++] = *test;
    task->cases = cases;
    return true;
}

static void describe_failure(struct stress_result *result, struct arena *arena,
                             const struct task *task, const struct stress_target *target)
{
    const struct suite *suite = task->suite;
    SCOPED_BUFFER(yaml);
    yaml_write_case(&yaml, suite, &target->failing, CASE_AS_ITEM, 2);
    result->failing_seed = target->failing.seed;
    result->is_for_folder = suite->folder;
    result->case_yaml = visible_text(arena, buffer_bytes(&yaml), TEXT_LINES);
    result->counterexample = json_text(
        arena,
        json_pack("{so so so}", "input", suite->kind->json_of_input(suite, target->failing.input),
                  "expected", suite->kind->json_of_answer(target->failing.expected), "got",
                  suite->kind->json_of_answer(target->answer)));
    result->reduction = task->generator.submission.path
                            ? "the smallest that failed"
                            : arena_printf(arena, "shrunk in %zu step%s%s", target->shrinking_steps,
                                           text_plural(target->shrinking_steps),
                                           target->is_fully_shrunk ? "" : " until time ran out");
}

/* Each candidate has a failing input of its own, and so a suite record of its own. */
static void record_target(struct results *results, struct task *task, struct stress_target *target,
                          uint64_t first_seed, bool saves, struct error *error)
{
    const struct suite *suite = task->suite;
    struct arena *arena = &results->arena;
    struct test_case *test = &target->failing;
    struct stress_result *stress = arena_allocate(arena, 1, sizeof *stress);
    *stress =
        (struct stress_result){.first_seed = first_seed, .inputs_tried = target->inputs_tried};
    bool is_found =
        verdict_is_failure(target->result.verdict) && target->result.verdict != VERDICT_JE;
    if (is_found) {
        name_case(task, test);
        test->group = group_for_target(suite);
        describe_failure(stress, arena, task, target);
    } else {
        *test = (struct test_case){.name = "random inputs", .has_expected = true};
    }
    test->points = 1;
    struct suite_result *record =
        record_begin(results, task, test, 1, (struct candidates){target->candidate, 1});
    record_build(arena, record->candidates, suite, target->candidate);
    record->candidates->cases[0] = target->result;
    record->candidates->stress = stress;
    if (is_found)
        record->cases->input = draw_input(arena, suite, test);
    if (is_found && saves && save_case(task, test, error))
        stress->saved_in = record->path;
}

static bool stress_task(struct task *task, struct pipeline *pipeline, struct outputs *outputs,
                        struct error *error)
{
    const struct options *options = outputs->options;
    const struct stress_options stress = {options->has_seed ? options->seed : fresh_seed(),
                                          options->budget_us ? options->budget_us
                                                             : USUAL_BUDGET_US};
    size_t count = task->candidates.count;
    SCOPED(release_memory) struct stress_target *targets = must_allocate(count, sizeof *targets);
    if (!task_open(task, pipeline->pool, error) ||
        !stress_run(task, targets, &stress, &outputs->results.arena, error) ||
        interrupt_is_pending())
        return false;
    for (size_t i = 0; i < count; i++)
        record_target(&outputs->results, task, &targets[i], stress.seed, options->saves, error);
    return true;
}

static enum exit_status run(const struct options *options, struct error *error)
{
    SCOPED(task_free) struct task task = {0};
    if (!tasks_load_one(&task, options, error) || !check_suite(&task, options, error))
        return EXIT_BAD_INPUT;
    return tasks_run(&task, 1, options, stress_task, error);
}

const struct command command_stress = {
    .name = "stress",
    .operands = "SUITE CANDIDATE...",
    .fewest_operands = 2,
    .most_operands = SIZE_MAX,
    .option_groups =
        OPTIONS_REPORTING | OPTIONS_RUNNING | OPTIONS_CANDIDATES | OPTIONS_BUDGET | OPTIONS_STRESS,
    .summary = "the smallest input on which a candidate fails",
    .description =
        "Runs each candidate against the suite's reference on random inputs, until it\n"
        "fails or the budget of 10 s ends. Then it shrinks the input until nothing more\n"
        "can go, and prints it as a case for the suite.\n",
    .examples = "  rookjudge stress cases/rook.yaml mine.c\n"
                "  rookjudge stress cases/rook.yaml mine.c --sanitize --budget 1min --save\n",
    .run = run,
};
