#include "judge/analysis/comparison.h"

#include <math.h>

#include "harness/base/interrupt.h"
#include "judge/check/draw.h"
#include "judge/results/summary.h"

#define SMALLEST_GAP 0.02   /* the report warns if a tie could hide a gap this large */
#define NOISY_INTERVAL 0.15 /* a wider interval, as a share of its median, gets a warning */

void comparison_advise(struct comparison *comparison, const char *format, ...)
{
    SCOPED_BUFFER(text);
    BUFFER_ADD_FORMATTED(&text, format);
    words_add(comparison->arena, &comparison->record->advice,
              visible_text(comparison->arena, buffer_bytes(&text), TEXT_ONE_LINE));
}

struct race comparison_race(struct comparison *comparison, const bool *enters,
                            const struct test_case *cases, size_t case_count, uint64_t deadline_us)
{
    size_t count = comparison->record->candidate_count;
    struct race race = {.task = comparison->task,
                        .benchmarks = must_allocate(count + 1, sizeof(struct benchmark)),
                        .deadline_us = deadline_us,
                        .started_us = comparison->started_us,
                        .budget_us = comparison->budget_us};
    for (size_t i = 0; i < count; i++)
        if (enters[i])
            race.benchmarks[race.benchmark_count++].stopwatch =
                (struct stopwatch){.task = comparison->task,
                                   .candidate = &comparison->task->candidates.items[i],
                                   .cases = cases,
                                   .case_count = case_count};
    return race;
}

/* A program's time includes starting and ending a process, and this shows how much of it. */
static void add_empty_program(struct task *task, struct race *race, struct candidate *empty)
{
    enum { STARTS_IN_A_ROUND = 3 };
    static const struct test_case starts[STARTS_IN_A_ROUND] = {0};
    static const char source[] = "int main(void) { return 0; }\n";
    static const struct named_file file = {"empty.c", {source, sizeof source - 1}};
    empty->submission = (struct submission){.path = file.name, .files = {&file, 1}};
    task_build(task, task->pool->workers, empty);
    if (empty->build.status == BUILD_DONE)
        race->benchmarks[race->benchmark_count++].stopwatch = (struct stopwatch){
            .task = task, .candidate = empty, .cases = starts, .case_count = COUNT_OF(starts)};
}

static void record_drop_out(struct comparison *comparison, struct candidate_result *candidate,
                            const struct stopwatch *stopwatch)
{
    const struct suite *suite = comparison->task->suite;
    struct explanation *explanation = arena_allocate(comparison->arena, 1, sizeof *explanation);
    SCOPED_BUFFER(message);
    buffer_printf(&message, "it passed once, but not when it was timed: %s",
                  buffer_text(&stopwatch->failure.message));
    explanation->message = visible_text(comparison->arena, buffer_bytes(&message), TEXT_ONE_LINE);
    candidate->cases[stopwatch->failed_case].verdict = stopwatch->failure.verdict;
    candidate->cases[stopwatch->failed_case].explanation = explanation;
    comparison->record->cases[stopwatch->failed_case].input =
        draw_input(comparison->arena, suite, &comparison->task->cases[stopwatch->failed_case]);
}

static void advise_on_noise(struct comparison *comparison, const struct race *race,
                            const struct timing *timings, size_t count)
{
    double widest = 0, hidden = 0;
    size_t timed = 0, disagreeing = 0;
    for (const struct timing *timing = timings; timing < timings + count; timing++) {
        double width_ns = timing->time.high_ns - timing->time.low_ns;
        if (timing->rank && width_ns > 1 && width_ns / timing->time.ns > widest)
            widest = width_ns / timing->time.ns;
        hidden = fmax(hidden, timing->hidden_gap);
        timed += timing->rank > 0;
        disagreeing += timing->clocks_disagree;
    }
    if (timed && !race->was_pinned)
        comparison_advise(
            comparison,
            "The timings could not be kept to one core, so they vary more than they need to.");
    if (timed > 1 && disagreeing == timed)
        comparison_advise(comparison, "Other work took the core for much of the time. Stop it, or "
                                      "choose an idle core with taskset, and compare again.");
    else if (widest > NOISY_INTERVAL && race->rounds < 4 * (size_t)FEWEST_ROUNDS)
        comparison_advise(comparison,
                          "There was time for only %zu rounds, and an interval is %.0f%% of its "
                          "median wide. Give a larger --budget, or fewer cases with --case.",
                          race->rounds, 100 * widest);
    else if (widest > NOISY_INTERVAL)
        comparison_advise(comparison,
                          "The machine is noisy: an interval is %.0f%% of its median wide. Stop "
                          "other work, plug a laptop in, or give a larger --budget.",
                          100 * widest);
    if (hidden >= SMALLEST_GAP)
        comparison_advise(comparison,
                          "A tie here could hide a gap of up to %.1f%%. To tell %.0f%% from a tie, "
                          "use a quieter machine or a larger --budget.",
                          100 * hidden, 100 * SMALLEST_GAP);
}

bool comparison_time(struct comparison *comparison, uint64_t deadline_us)
{
    const struct suite *suite = comparison->task->suite;
    struct suite_result *record = comparison->record;
    SCOPED(release_memory)
    bool *has_passed = must_allocate(record->candidate_count, sizeof *has_passed);
    for (size_t i = 0; i < record->candidate_count; i++)
        has_passed[i] = summary_of(record, &record->candidates[i]).verdict == VERDICT_AC;
    record->is_comparison = true;
    SCOPED(candidate_free) struct candidate empty = {0};
    SCOPED(race_free)
    struct race race = comparison_race(comparison, has_passed, comparison->task->cases,
                                       comparison->task->case_count, deadline_us);
    size_t count = race.benchmark_count;
    if (count && !suite->kind->times_calls && !suite->interactor && !suite->is_project)
        add_empty_program(comparison->task, &race, &empty);
    race_run(&race);
    if (interrupt_is_pending())
        return false;
    struct timing *timings = arena_allocate(comparison->arena, count, sizeof *timings);
    race_rank(&race, count, timings);
    for (size_t i = 0, benchmark = 0; i < record->candidate_count; benchmark += has_passed[i++]) {
        if (has_passed[i] && race.benchmarks[benchmark].has_dropped_out) {
            record_drop_out(comparison, &record->candidates[i],
                            &race.benchmarks[benchmark].stopwatch);
        } else if (has_passed[i]) {
            timings[benchmark].memory_kib =
                summary_of(record, &record->candidates[i]).peak_memory_kib;
            record->candidates[i].timing = &timings[benchmark];
        }
    }
    if (race.benchmark_count > count && !race.benchmarks[count].has_dropped_out)
        record->floor_ns = statistics_median(race.benchmarks[count].samples, race.rounds);
    advise_on_noise(comparison, &race, timings, count);
    return true;
}
