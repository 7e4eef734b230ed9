/* Time against size. The same seeds are used at every size, so the inputs differ in size alone and
 * not in how dense they are. */
#include <inttypes.h>

#include "harness/base/interrupt.h"
#include "judge/analysis/comparison.h"
#include "judge/grading/generator.h"
#include "judge/grading/reference.h"

enum { INPUTS_PER_SIZE = 8 };

struct size_trial {
    struct comparison *comparison;
    uint64_t size;
    bool *is_in;
    const struct test_case *cases;
    size_t candidate; /* whose answers are being checked */
};

static void drop_out(struct size_trial *trial, size_t candidate, const struct judgement *failure)
{
    struct comparison *comparison = trial->comparison;
    struct growth *growth = comparison->record->candidates[candidate].growth;
    SCOPED_BUFFER(reason);
    buffer_printf(&reason, "%s: %s", verdict_code(failure->verdict),
                  buffer_text(&failure->message));
    growth->dropped_at = trial->size;
    growth->drop_reason = visible_text(comparison->arena, buffer_bytes(&reason), TEXT_ONE_LINE);
    trial->is_in[candidate] = false;
}

static bool on_ran(void *context, size_t test, const struct case_run *seen)
{
    struct size_trial *trial = context;
    const struct comparison *comparison = trial->comparison;
    SCOPED(judgement_free) struct judgement judgement = {0};
    judge_case(&judgement, comparison->task->suite, &trial->cases[test], seen,
               comparison->task->candidates.items[trial->candidate].submission.path);
    if (judgement.verdict != VERDICT_AC && trial->is_in[trial->candidate])
        drop_out(trial, trial->candidate, &judgement);
    return judgement.verdict == VERDICT_AC;
}

static void time_at_size(struct size_trial *trial, uint64_t deadline_us)
{
    struct comparison *comparison = trial->comparison;
    size_t count = comparison->record->candidate_count;
    for (trial->candidate = 0; trial->candidate < count; trial->candidate++)
        if (trial->is_in[trial->candidate])
            case_run_all(comparison->task, &comparison->task->candidates.items[trial->candidate],
                         trial->cases, INPUTS_PER_SIZE, on_ran, trial);
    SCOPED(race_free)
    struct race race =
        comparison_race(comparison, trial->is_in, trial->cases, INPUTS_PER_SIZE, deadline_us);
    race_run(&race);
    for (struct benchmark *benchmark = race.benchmarks;
         benchmark < race.benchmarks + race.benchmark_count && !interrupt_is_pending();
         benchmark++) {
        size_t candidate =
            (size_t)(benchmark->stopwatch.candidate - comparison->task->candidates.items);
        struct growth *growth = comparison->record->candidates[candidate].growth;
        if (benchmark->has_dropped_out)
            drop_out(trial, candidate, &benchmark->stopwatch.failure);
        else
            growth->points[growth->point_count++] = (struct growth_point){
                trial->size, statistics_estimate(benchmark->samples, race.rounds, 0.05)};
    }
}

/* Without answers at a size there is nothing to check against, so the larger ones are left out too.
 */
static bool try_size(struct size_trial *trial, uint64_t deadline_us, bool *goes_on,
                     struct error *error)
{
    struct comparison *comparison = trial->comparison;
    struct test_case cases[INPUTS_PER_SIZE];
    SCOPED_ARENA(arena);
    SCOPED_ERROR(of_reference);
    for (size_t i = 0; i < INPUTS_PER_SIZE; i++)
        cases[i] = (struct test_case){.is_random = true, .seed = i + 1};
    if (!generator_draw(comparison->task, cases, INPUTS_PER_SIZE,
                        (struct generation){.size = trial->size}, &arena, error))
        return false;
    *goes_on = reference_answer(comparison->task, cases, INPUTS_PER_SIZE, 0, &arena, &of_reference);
    if (of_reference.kind == ERROR_MACHINE)
        return error_move(error, &of_reference);
    trial->cases = cases;
    if (*goes_on)
        time_at_size(trial, deadline_us);
    else
        comparison_advise(comparison, "Sizes from %" PRIu64 " on are left out: %.*s", trial->size,
                          (int)strcspn(error_text(&of_reference), "\n"), error_text(&of_reference));
    trial->cases = NULL;
    return true;
}

bool comparison_grow(struct comparison *comparison, const uint64_t *sizes, size_t size_count,
                     struct error *error)
{
    struct suite_result *record = comparison->record;
    SCOPED(release_memory) bool *is_in = must_allocate(record->candidate_count, sizeof *is_in);
    for (size_t i = 0; i < record->candidate_count; i++) {
        is_in[i] = record->candidates[i].timing != NULL;
        if (!is_in[i])
            continue;
        record->candidates[i].growth = arena_allocate(comparison->arena, 1, sizeof(struct growth));
        record->candidates[i].growth->points =
            arena_allocate(comparison->arena, size_count, sizeof(struct growth_point));
    }
    bool goes_on = true;
    for (size_t i = 0; i < size_count && goes_on && memchr(is_in, true, record->candidate_count) &&
                       !interrupt_is_pending();
         i++) {
        /* Larger sizes need more time for the same rounds, so the shares go as 1, 2, 3 and so on.
         */
        uint64_t now_us = monotonic_us(),
                 left_us = larger(comparison->started_us + comparison->budget_us, now_us) - now_us;
        uint64_t shares_left = (size_count * (size_count + 1) - i * (i + 1)) / 2;
        struct size_trial trial = {.comparison = comparison, .size = sizes[i], .is_in = is_in};
        if (!try_size(&trial, now_us + left_us * (i + 1) / shares_left, &goes_on, error))
            return false;
    }
    for (size_t i = 0; i < record->candidate_count; i++)
        if (record->candidates[i].growth)
            statistics_fit(record->candidates[i].growth);
    return !interrupt_is_pending();
}
