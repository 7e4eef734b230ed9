#include "judge/grading/reference.h"

#include "harness/base/interrupt.h"
#include "judge/grading/case.h"
#include "judge/grading/generator.h"
#include "judge/suite/comparing.h"
#include "judge/suite/fingerprint.h"
#include "judge/suite/yaml/write.h"

enum { MOST_SHOWN_INPUT = 1000 };

struct answering {
    struct task *task;
    struct test_case *cases;
    uint64_t deadline_us;
    struct arena *arena;
    size_t first_failure;
    struct error failure;
};

/* A case that says what else is due has left its output open on purpose. */
static bool wants_answer(const struct test_case *test)
{
    return !test->has_expected && !test_case_has_demands(test) && !test->listed;
}

static bool report_failure(const struct suite *suite, const struct test_case *test,
                           const struct judgement *failure, struct error *error)
{
    if (failure->verdict == VERDICT_JE)
        return error_machine(error, "the reference could not be run: %s",
                             buffer_text(&failure->message));
    SCOPED_BUFFER(text);
    buffer_printf(&text,
                  failure->verdict == VERDICT_WA && !wants_answer(test)
                      ? "the reference contradicts the answer of \"%s\""
                      : "the reference fails on \"%s\"",
                  test->name ? test->name : "a random input");
    buffer_printf(&text, " (%s): %s%s", verdict_code(failure->verdict),
                  buffer_text(&failure->where), buffer_text(&failure->message));
    suite_mistake(suite, test->place.line ? test->place : suite->reference_place,
                  buffer_text(&text), error);
    if (test->is_random && test->input.size < MOST_SHOWN_INPUT) {
        buffer_truncate(&text, 0);
        yaml_write_case(&text, suite, test, CASE_AS_ITEM, 2);
        error_input(error, "If the problem rules this input out, the constraints should too:\n%s",
                    buffer_text(&text));
    }
    return false;
}

/* A case without an answer is judged against the reference's own, which finds a crash, or a NaN. */
static bool on_ran(void *context, size_t index, const struct case_run *seen)
{
    struct answering *answering = context;
    const struct suite *suite = answering->task->suite;
    struct test_case answered = answering->cases[index];
    SCOPED_ARENA(arena);
    bool is_wanted = wants_answer(&answered);
    if (is_wanted && !seen->run.fault.count)
        answered.expected = suite->kind->answer_of(&arena, seen);
    answered.has_expected |= is_wanted;
    SCOPED(judgement_free) struct judgement judgement = {0};
    judge_case(&judgement, suite, &answered, seen, answering->task->reference.submission.path);
    bool passed = !verdict_is_failure(judgement.verdict);
    if (passed && is_wanted) {
        answering->cases[index].expected = arena_bytes(answering->arena, answered.expected);
        answering->cases[index].has_expected = true;
    } else if (!passed && index < answering->first_failure) {
        error_free(&answering->failure);
        answering->first_failure = index;
        report_failure(suite, &answering->cases[index], &judgement, &answering->failure);
    }
    return passed && (!answering->deadline_us || monotonic_us() < answering->deadline_us);
}

static bool check_answerable(const struct suite *suite, const struct test_case *test,
                             struct error *error)
{
    struct place place = test->place.line ? test->place : suite->reference_place;
    if (suite->is_project && !suite_command_for(suite, test))
        return suite_mistake(suite, place, "random inputs need a \"run\" that is the whole suite's",
                             error);
    return !wants_answer(test) || suite_is_checked(suite) ||
           comparing_rules(suite, test).check != CHECK_REGEX ||
           suite_mistake(suite, place,
                         "the reference's output is no regular expression; with \"check: regex\", "
                         "a case needs its own \"expected\"",
                         error);
}

bool reference_answer(struct task *task, struct test_case *cases, size_t count,
                      uint64_t deadline_us, struct arena *arena, struct error *error)
{
    const struct suite *suite = task->suite;
    for (size_t i = 0; i < count; i++)
        if (!check_answerable(suite, &cases[i], error))
            return false;
    if (!task_build_helper(task, &task->reference, error))
        return false;
    struct answering answering = {task, cases, deadline_us, arena, SIZE_MAX, {0}};
    case_run_all(task, &task->reference, cases, count, on_ran, &answering);
    if (answering.failure.count)
        return error_move(error, &answering.failure);
    return !interrupt_is_pending() || error_machine(error, "interrupted");
}

static struct digest key_of_answers(const struct task *task)
{
    const struct suite *suite = task->suite;
    SCOPED_ARENA(arena);
    struct hasher hasher = hasher_start();
    hasher_add_text(&hasher, task->reference.build.artifacts->kit->identity.hex);
    hasher_add(&hasher, buffer_bytes(&task->reference.build.packed));
    hasher_add(&hasher, (struct bytes){(const char *)&task->limits, sizeof task->limits});
    hasher_add_text(&hasher,
                    arena_printf(&arena, "answers %d %d %a", suite->rules.check,
                                 suite->rules.has_tolerance, suite->rules.absolute_tolerance));
    for (size_t i = 0; i < suite->checkers.count; i++)
        hasher_add_files(&hasher, suite->checkers.items[i].files);
    if (suite->interactor)
        hasher_add_files(&hasher, suite->interactor->files);
    for (const struct test_case *test = task->cases; test < task->cases + task->case_count;
         test++) {
        const uint64_t facts[] = {test->has_expected, (uint64_t)test->exit_status};
        hasher_add(&hasher, (struct bytes){(const char *)facts, sizeof facts});
        hasher_add(&hasher, test->input);
        hasher_add(&hasher, test->expected);
        fingerprint_add_file(&hasher, test->input_path);
        fingerprint_add_file(&hasher, test->expected_path);
        hasher_add_files(&hasher, test->files);
        hasher_add_words(&hasher, &test->arguments);
        fingerprint_add_demands(&hasher, suite, test);
    }
    return hasher_finish(&hasher);
}

static bool recall_answers(struct task *task, struct test_case *cases, struct bytes kept)
{
    SCOPED_ARENA(arena);
    struct value answers = value_decoded(&arena, kept);
    if (answers.count != task->case_count)
        return false;
    for (size_t i = 0; i < task->case_count; i++) {
        if (!wants_answer(&cases[i]))
            continue;
        cases[i].expected = arena_bytes(&task->arena, value_bytes(&answers.items[i]));
        cases[i].has_expected = true;
    }
    return true;
}

bool reference_complete(struct task *task, struct error *error)
{
    size_t count = task->case_count;
    if (!task->reference.submission.path)
        return true;
    struct test_case *cases = arena_copy(&task->arena, task->cases, count, sizeof *cases);
    task->cases = cases;
    if (!generator_draw(task, cases, count, (struct generation){0}, &task->arena, error) ||
        !task_build_helper(task, &task->reference, error))
        return false;
    struct cache *cache = &task->pool->builder.cache;
    struct digest key = key_of_answers(task);
    SCOPED_PRODUCT(kept);
    if (cache_get(cache, &key, &kept) && recall_answers(task, cases, buffer_bytes(&kept.content)))
        return true;
    if (!reference_answer(task, cases, count, 0, &task->arena, error))
        return false;
    SCOPED_ARENA(arena);
    struct value answers = value_list(&arena, count);
    for (size_t i = 0; i < count; i++)
        answers.items[i] = value_string(cases[i].expected);
    product_free(&kept);
    value_encode(&kept.content, &answers);
    cache_put(cache, &key, &kept);
    return true;
}
