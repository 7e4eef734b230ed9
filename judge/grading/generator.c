#include "judge/grading/generator.h"

#include <inttypes.h>

#include "harness/base/interrupt.h"
#include "judge/grading/case.h"

#define MOST_RANDOM_BYTES GIB

struct generating {
    struct task *task;
    struct test_case **targets;
    size_t count;
    struct arena *arena;
    size_t first_failure;
    struct error failure;
    uint64_t bytes_drawn;
};

/* All inputs are held at once. A count that is plainly too great is refused from the first few. */
static bool check_room(const struct suite *suite, const struct test_case *latest, uint64_t bytes,
                       size_t drawn, size_t count, struct error *error)
{
    SCOPED_ARENA(arena);
    if (bytes <= MOST_RANDOM_BYTES &&
        (drawn < 100 || bytes < 16 * MIB || bytes / drawn * count <= 4 * MOST_RANDOM_BYTES))
        return true;
    return suite_mistake(
        suite, latest->place.line ? latest->place : suite->generator_place,
        arena_printf(
            &arena,
            "%zu random inputs would pass the limit of 1 GiB; lower the count or the lengths",
            count),
        error);
}

static bool take_input(const struct task *task, const struct case_run *seen, struct arena *arena,
                       struct test_case *target, struct error *error)
{
    const struct suite *suite = task->suite;
    SCOPED(judgement_free) struct judgement judgement = {0};
    SCOPED_ARENA(words);
    SCOPED_ERROR(mistake);
    judge_case(&judgement, suite, &(struct test_case){.has_exit_status = true}, seen,
               task->generator.submission.path);
    if (judgement.verdict == VERDICT_JE)
        return error_machine(error, "the generator could not be run: %s",
                             buffer_text(&judgement.message));
    if (judgement.verdict != VERDICT_AC)
        return suite_mistake(suite, suite->generator_place,
                             arena_printf(&words,
                                          "the generator fails on the seed %" PRIu64 " (%s): %s",
                                          target->seed, verdict_code(judgement.verdict),
                                          buffer_text(&judgement.message)),
                             error);
    if (suite->kind->read_generated(suite, "its output",
                                    buffer_bytes(&seen->run.outcome.output.head), arena, target,
                                    &mistake))
        return true;
    suite_mistake(suite, suite->generator_place,
                  arena_printf(&words,
                               "for the seed %" PRIu64
                               ", the generator does not print a case of this suite",
                               target->seed),
                  error);
    return error_input(error, "%s", error_text(&mistake));
}

static bool on_ran(void *context, size_t index, const struct case_run *seen)
{
    struct generating *generating = context;
    SCOPED_ERROR(error);
    bool taken =
        take_input(generating->task, seen, generating->arena, generating->targets[index], &error);
    generating->bytes_drawn += generating->targets[index]->input.size;
    taken = taken && check_room(generating->task->suite, generating->targets[index],
                                generating->bytes_drawn, index + 1, generating->count, &error);
    if (!taken && index < generating->first_failure) {
        error_free(&generating->failure);
        error_move(&generating->failure, &error);
        generating->first_failure = index;
    }
    return taken;
}

static bool run_generator(struct task *task, struct test_case **targets, size_t count, size_t size,
                          struct arena *arena, struct error *error)
{
    SCOPED_ARENA(scratch);
    struct test_case *runs = arena_allocate(&scratch, count, sizeof *runs);
    for (size_t i = 0; i < count; i++) {
        words_add(&scratch, &runs[i].arguments,
                  arena_printf(&scratch, "%" PRIu64, targets[i]->seed));
        if (size)
            words_add(&scratch, &runs[i].arguments, arena_printf(&scratch, "%zu", size));
    }
    struct generating generating = {task, targets, count, arena, .first_failure = SIZE_MAX};
    case_run_all(task, &task->generator, runs, count, on_ran, &generating);
    if (generating.failure.count)
        return error_move(error, &generating.failure);
    return !interrupt_is_pending() || error_machine(error, "interrupted");
}

bool generator_draw(struct task *task, struct test_case *cases, size_t count,
                    struct generation generation, struct arena *arena, struct error *error)
{
    const struct suite *suite = task->suite;
    SCOPED(release_memory)
    struct test_case **targets = must_allocate(count, sizeof(struct test_case *));
    size_t target_count = 0;
    for (size_t i = 0; i < count; i++)
        if (cases[i].is_random)
            targets[target_count++] = &cases[i];
    if (task->generator.submission.path && target_count)
        return task_build_helper(task, &task->generator, error) &&
               run_generator(task, targets, target_count, generation.size, arena, error);
    for (size_t i = 0, bytes = 0; i < target_count; i++) {
        if (interrupt_is_pending())
            return error_machine(error, "interrupted");
        generation.seed = targets[i]->seed;
        if (!suite->kind->generate(suite, generation, arena, &targets[i]->input, error))
            return false;
        bytes += targets[i]->input.size;
        if (!check_room(suite, targets[i], bytes, i + 1, target_count, error))
            return false;
    }
    return true;
}
