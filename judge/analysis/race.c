#include "judge/analysis/race.h"

#include "harness/base/interrupt.h"

/* False if a benchmark had to change its way of being timed, which voids the rounds so far. Every
 * benchmark gets the same seed, so all meet the same order of cases and the same layout. */
static bool run_round(struct race *race, uint64_t seed)
{
    size_t count = race->benchmark_count, round = race->rounds;
    for (size_t turn = 0; turn < count && !interrupt_is_pending(); turn++) {
        /* Each benchmark takes each place in turn, and follows each of its neighbours equally
         * often. */
        size_t place = round / count % 2 ? count - 1 - turn : turn;
        struct benchmark *benchmark = &race->benchmarks[(place + round) % count];
        if (benchmark->has_dropped_out)
            continue;
        if (!stopwatch_read(&benchmark->stopwatch, seed)) {
            benchmark->has_dropped_out = !stopwatch_fall_back(&benchmark->stopwatch);
            if (!benchmark->has_dropped_out)
                return false;
        }
        benchmark->samples[round] = benchmark->stopwatch.ns;
        benchmark->loop_samples[round] = benchmark->stopwatch.loop_ns;
        benchmark->disagreements =
            (round ? benchmark->disagreements : 0) + benchmark->stopwatch.clocks_disagree;
    }
    return true;
}

static bool has_runners(const struct race *race)
{
    for (size_t i = 0; i < race->benchmark_count; i++)
        if (!race->benchmarks[i].has_dropped_out)
            return true;
    return false;
}

void race_run(struct race *race)
{
    race->was_pinned = worker_pin(race->task->pool->workers, true);
    for (struct benchmark *benchmark = race->benchmarks;
         benchmark < race->benchmarks + race->benchmark_count; benchmark++) {
        benchmark->stopwatch.worker = race->task->pool->workers;
        benchmark->has_dropped_out = !stopwatch_prepare(&benchmark->stopwatch);
    }
    uint64_t round_us = 0;
    while (race->rounds < MOST_ROUNDS && has_runners(race) && !interrupt_is_pending()) {
        uint64_t started_us = monotonic_us();
        if (race->rounds >= FEWEST_ROUNDS && started_us + round_us > race->deadline_us)
            break;
        race->rounds = run_round(race, started_us) ? race->rounds + 1 : 0;
        round_us = monotonic_us() - started_us;
        if (race->task->options->on_progress)
            race->task->options->on_progress(monotonic_us() - race->started_us, race->budget_us);
    }
    worker_pin(race->task->pool->workers, false);
}

void race_free(struct race *race)
{
    for (size_t i = 0; i < race->benchmark_count; i++)
        stopwatch_free(&race->benchmarks[i].stopwatch);
    free(race->benchmarks);
}

void race_rank(struct race *race, size_t count, struct timing *timings)
{
    SCOPED(release_memory) struct series *series = must_allocate(count, sizeof *series);
    size_t finishers = 0;
    if (race->rounds == 0)
        return;
    for (size_t i = 0; i < count; i++)
        if (!race->benchmarks[i].has_dropped_out)
            series[finishers++].samples = race->benchmarks[i].samples;
    statistics_rank(series, finishers, race->rounds);
    const struct series *next = series;
    for (size_t i = 0; i < count; i++) {
        struct benchmark *benchmark = &race->benchmarks[i];
        if (benchmark->has_dropped_out)
            continue;
        timings[i] = (struct timing){
            .time = next->time,
            .ratio = next->ratio,
            .rank = next->rank,
            .hidden_gap = next->hidden_gap,
            .rounds = (unsigned)race->rounds,
            .loop_ns = statistics_median(benchmark->loop_samples, race->rounds),
            .method = stopwatch_method(&benchmark->stopwatch),
            .clocks_disagree = 2 * benchmark->disagreements > race->rounds,
        };
        next++;
    }
}
