#include "judge/analysis/stopwatch.h"

#include <math.h>

#include "harness/base/interrupt.h"
#include "judge/grading/checker.h"
#include "judge/results/statistics.h"

enum {
    /* Short, so that there are many rounds, and the machine changes little within one. */
    PROCESS_US = 3000,
    MOST_PASSES = 64,
    LEAST_CALLS_IN_PASS = 128, /* so that reading the clock is a small part of it */
    MOST_CASES_IN_PROCESS = 4096,
};

#define MOST_INPUT_IN_PROCESS (16 * MIB)
#define LEAST_NS 0.1 /* keeps ratios finite when the call is lost in the loop's own cost */

struct totals {
    double calls_ns;
    double idle_ns;
    double calls;
    double own_clock_us;
    double kernel_us;
    uint64_t memory_kib;
};

static bool has_runtime(const struct stopwatch *stopwatch)
{
    return stopwatch->candidate->build.artifacts->kit->language->has_runtime;
}

static bool fail(struct stopwatch *stopwatch, size_t index)
{
    stopwatch->failed_case = index;
    return false;
}

/* A function mostly gives the same answer each time, and the checker is asked about it only once.
 */
static bool ask_checker(struct stopwatch *stopwatch, const struct test_case *test,
                        const struct value *answers)
{
    SCOPED_BUFFER(key);
    struct case_run *seen = &stopwatch->task->runs[stopwatch->worker->position];
    buffer_add(&key, &test->input.data, sizeof test->input.data);
    value_encode(&key, answers);
    if (map_get(&stopwatch->approved, buffer_bytes(&key), NULL))
        return true;
    checker_check(&(struct checking){.task = stopwatch->task,
                                     .worker = stopwatch->worker,
                                     .test = test,
                                     .seen = seen,
                                     .submission = &stopwatch->candidate->submission},
                  answers);
    if (!seen->run.fault.count) {
        judge_by_checker(&stopwatch->failure, test, &seen->check, "checker");
    } else {
        stopwatch->failure.verdict = VERDICT_JE;
        buffer_add_text(&stopwatch->failure.message, error_text(&seen->run.fault));
    }
    if (stopwatch->failure.verdict != VERDICT_AC)
        return false;
    judgement_free(&stopwatch->failure);
    map_set(&stopwatch->approved, arena_bytes(&stopwatch->arena, buffer_bytes(&key)), 0);
    return true;
}

static bool check_answers(struct stopwatch *stopwatch, const struct test_case *test,
                          const struct value *expected, struct value *got)
{
    struct value answers = {.kind = VALUE_LIST, .count = expected->count, .items = got};
    if (stopwatch->task->suite->checkers.count)
        return ask_checker(stopwatch, test, &answers);
    if (!test->has_expected || value_compare(expected, &answers) == 0)
        return true;
    SCOPED_ARENA(arena);
    struct value calls = value_decoded(&arena, test->input);
    judge_answers(&stopwatch->failure, stopwatch->task->suite, test, &calls, expected, &answers);
    return stopwatch->failure.verdict == VERDICT_AC;
}

static double as_ns(const struct value *value)
{
    return value->kind == VALUE_INTEGER ? (double)value->integer : 0;
}

/* The first pass pays for page faults and cold caches, so it counts only if it is the only one. Of
 * the rest, the median is safe from the passes that were interrupted. */
static double typical(double *passes_ns, size_t count)
{
    return count > 1 ? statistics_median(passes_ns + 1, count - 1) : passes_ns[0];
}

/* Makes the calls of several cases in one process. The reply's answers are laid out as
 * wire_format.h says. */
static const struct case_run *run_plan(struct stopwatch *stopwatch, const struct test_case *cases,
                                       size_t count, struct timing_plan plan)
{
    /* Arguments take several times their encoded size, and are kept twice. */
    enum { BYTES_PER_INPUT_BYTE = 32, BYTES_PER_PASS = 64 };
    struct case_run *seen = case_run_start(stopwatch->task, stopwatch->worker);
    struct run_spec spec =
        case_spec(stopwatch->task, stopwatch->candidate, stopwatch->candidate->build.artifacts);
    SCOPED_BUFFER(request);
    buffer_add_char(&request, WIRE_TIMING_PLAN);
    buffer_add(&request, &plan, sizeof plan);
    buffer_add_char(&request, WIRE_LIST);
    buffer_add(&request, &(uint32_t){(uint32_t)count}, sizeof(uint32_t));
    size_t call_count = 0, answer_bytes = BYTES_PER_PASS;
    for (size_t i = 0; i < count; i++) {
        buffer_add_bytes(&request, cases[i].input);
        call_count += test_case_call_count(&cases[i]);
        answer_bytes += cases[i].expected.size;
    }
    /* The plan is made to take a moment; the limit only has to end a call that never returns. */
    uint64_t cpu_us =
        SECOND_US + smaller(count * spec.limits.cpu_us, 20 * spec.limits.cpu_us + 10 * SECOND_US);
    spec.limits = (struct job_limits){cpu_us, 3 * cpu_us,
                                      spec.limits.memory_kib +
                                          (16 * MIB + BYTES_PER_INPUT_BYTE * request.size) / KIB,
                                      spec.limits.processes};
    spec.output_bytes += 2 * answer_bytes * plan.passes;
    spec.input = content_of(buffer_bytes(&request));
    spec.files =
        cases->files; /* cases whose files differ come out wrong, and are then timed apart */
    spec.reply_values = plan.passes * (call_count + 2) + 1;
    run_artifact(stopwatch->worker, &spec, &seen->run);
    return seen;
}

/* Times `count` cases from `first` on, `copies` times over, in one process. */
static bool time_process(struct stopwatch *stopwatch, size_t first, size_t count, size_t copies,
                         uint64_t seed, struct totals *totals)
{
    SCOPED_ARENA(arena);
    struct test_case *cases = arena_allocate(&arena, count * copies, sizeof *cases);
    struct value *expected = arena_allocate(&arena, count, sizeof *expected);
    for (size_t i = 0; i < count * copies; i++)
        cases[i] = stopwatch->cases[first + i % count];
    for (size_t i = 0; i < count; i++)
        expected[i] = cases[i].has_expected ? value_decoded(&arena, cases[i].expected)
                                            : value_list(&arena, test_case_call_count(&cases[i]));
    const struct timing_plan plan = {seed, stopwatch->passes, stopwatch->way == WAY_POOLED,
                                     stopwatch->way >= WAY_EACH_CALL, stopwatch->way != WAY_FRESH};
    const struct case_run *seen = run_plan(stopwatch, cases, count * copies, plan);
    judge_case(&stopwatch->failure, stopwatch->task->suite,
               &(struct test_case){.has_exit_status = true}, seen,
               stopwatch->candidate->submission.path);
    if (stopwatch->failure.verdict != VERDICT_AC)
        return fail(stopwatch, first);
    double calls_ns[MOST_PASSES] = {0}, idle_ns[MOST_PASSES] = {0}, calls = 0;
    struct value *value = seen->run.reply.answers.items;
    for (size_t pass = 0; pass < plan.passes; pass++) {
        for (size_t i = 0; i < count * copies; value += expected[i++ % count].count) {
            if (!check_answers(stopwatch, &cases[i], &expected[i % count], value))
                return fail(stopwatch, first + i % count);
            calls += pass ? 0 : expected[i % count].count;
        }
        calls_ns[pass] = as_ns(value++);
        idle_ns[pass] = as_ns(value++);
    }
    totals->calls_ns += typical(calls_ns, plan.passes) / (double)copies;
    totals->idle_ns += typical(idle_ns, plan.passes) / (double)copies;
    totals->calls += calls / (double)copies;
    totals->own_clock_us += as_ns(value) / 1000;
    totals->kernel_us += (double)seen->run.outcome.usage.cpu_us;
    totals->memory_kib = larger(totals->memory_kib, seen->run.outcome.usage.memory_kib);
    return true;
}

static bool time_program(struct stopwatch *stopwatch, size_t index, struct totals *totals)
{
    const struct test_case *test = &stopwatch->cases[index];
    const struct case_run *seen =
        case_run(stopwatch->task, stopwatch->worker, stopwatch->candidate, test);
    judge_case(&stopwatch->failure, stopwatch->task->suite, test, seen,
               stopwatch->candidate->submission.path);
    totals->calls_ns += 1000 * (double)seen->run.outcome.usage.cpu_us;
    totals->calls++;
    return !verdict_is_failure(stopwatch->failure.verdict) || fail(stopwatch, index);
}

/* How many cases from `first` on fit in one process, and how often they are to be repeated there.
 */
static size_t fill_process(const struct stopwatch *stopwatch, size_t first, size_t *copies)
{
    size_t count = 0, bytes = 0;
    while (
        first + count < stopwatch->case_count && count < stopwatch->cases_per_process &&
        (count == 0 || bytes + stopwatch->cases[first + count].input.size <= MOST_INPUT_IN_PROCESS))
        bytes += stopwatch->cases[first + count++].input.size;

    bool is_quick = has_runtime(stopwatch) && stopwatch->ns > 0
                        ? stopwatch->ns < 5000
                        : stopwatch->passes > 2 && stopwatch->ns < 200;
    *copies = is_quick
                  ? larger(1, smaller(smaller(LEAST_CALLS_IN_PASS, stopwatch->cases_per_process) /
                                          larger(count, 1),
                                      32 * KIB / larger(bytes, 1)))
                  : 1;
    return count;
}

static bool read_totals(struct stopwatch *stopwatch, uint64_t seed, struct totals *totals)
{
    size_t processes = 0;
    *totals = (struct totals){0};
    for (size_t first = 0, count = 1, copies = 1; first < stopwatch->case_count;
         first += count, processes++) {
        judgement_free(&stopwatch->failure);
        if (stopwatch->way != WAY_PROGRAM)
            count = fill_process(stopwatch, first, &copies);
        if (!(stopwatch->way == WAY_PROGRAM
                  ? time_program(stopwatch, first, totals)
                  : time_process(stopwatch, first, count, copies, seed + first, totals)))
            return false;
    }
    double runtimes_us = (double)stopwatch->candidate->build.artifacts->kit->language->grace_us;
    /* The kernel also counts starting and ending the process, and freeing its memory. */
    double unseen_us = (double)processes * (1000 + (double)totals->memory_kib / 2 + runtimes_us);
    /* A process's own clock runs on while the grader, on the same core, reads its answers. */
    double waiting_us = (double)processes * 1000 + runtimes_us;
    stopwatch->clocks_disagree = stopwatch->way != WAY_PROGRAM &&
                                 (totals->own_clock_us > 1.5 * totals->kernel_us + waiting_us ||
                                  totals->kernel_us > 1.5 * totals->own_clock_us + unseen_us);
    totals->own_clock_us /= (double)larger(processes, 1);
    return true;
}

bool stopwatch_read(struct stopwatch *stopwatch, uint64_t seed)
{
    struct totals totals;
    if (!read_totals(stopwatch, seed, &totals))
        return false;
    stopwatch->ns = fmax((totals.calls_ns - totals.idle_ns) / totals.calls, LEAST_NS);
    stopwatch->loop_ns = totals.idle_ns / totals.calls;
    return true;
}

/* Passes are doubled while they fit a process's time, and what the candidate leaks fits its memory.
 */
static bool try_way(struct stopwatch *stopwatch)
{
    uint64_t most_kib = stopwatch->task->limits.memory_bytes / KIB;
    struct totals totals;
    stopwatch->passes = 1;
    if (!read_totals(stopwatch, 0, &totals))
        return false;
    stopwatch->ns = totals.calls_ns / totals.calls;
    if (has_runtime(stopwatch)) /* its driver makes many passes by itself */
        return true;
    for (uint64_t first_kib = totals.memory_kib;
         stopwatch->way < WAY_FRESH && stopwatch->passes < MOST_PASSES;) {
        /* A second pass makes the first a warm-up, which is worth a longer process. */
        double most_us = stopwatch->passes == 1 ? 10 * PROCESS_US : PROCESS_US * 2 / 3;
        uint64_t leaked_kib = stopwatch->passes == 1
                                  ? first_kib / 4
                                  : totals.memory_kib - smaller(totals.memory_kib, first_kib);
        if (fmin(totals.own_clock_us, totals.kernel_us) > most_us || leaked_kib > most_kib / 8)
            break;
        stopwatch->passes *= 2;
        if (!read_totals(stopwatch, 0, &totals))
            return false;
    }
    return true;
}

static bool is_hopeless(const struct stopwatch *stopwatch)
{
    return stopwatch->failure.verdict == VERDICT_JE || interrupt_is_pending() ||
           stopwatch->way >= WAY_FRESH;
}

bool stopwatch_fall_back(struct stopwatch *stopwatch)
{
    while (!is_hopeless(stopwatch)) {
        enum verdict verdict = stopwatch->failure.verdict;
        size_t together = smaller(stopwatch->cases_per_process, stopwatch->case_count);
        /* Leaks and prints add up over the cases of one process, so each gets fewer. */
        if ((verdict == VERDICT_MLE || verdict == VERDICT_OLE) && together > 1) {
            stopwatch->cases_per_process = (together + 7) / 8;
        } else {
            stopwatch->way = verdict == VERDICT_TLE ? WAY_FRESH : stopwatch->way + 1;
            stopwatch->cases_per_process =
                stopwatch->way == WAY_FRESH ? 1 : stopwatch->cases_per_process;
        }
        if (try_way(stopwatch))
            return true;
    }
    return false;
}

bool stopwatch_prepare(struct stopwatch *stopwatch)
{
    bool is_program = !stopwatch->task->suite->kind->times_calls;
    stopwatch->way = is_program ? WAY_PROGRAM : WAY_POOLED;
    stopwatch->cases_per_process = MOST_CASES_IN_PROCESS;
    return is_program || try_way(stopwatch) || stopwatch_fall_back(stopwatch);
}

void stopwatch_free(struct stopwatch *stopwatch)
{
    judgement_free(&stopwatch->failure);
    map_free(&stopwatch->approved);
    arena_free(&stopwatch->arena);
}

enum timing_method stopwatch_method(const struct stopwatch *stopwatch)
{
    return stopwatch->way == WAY_PROGRAM ? TIMED_AS_PROGRAM
           : stopwatch->way == WAY_FRESH ? TIMED_IN_FRESH_PROCESS
                                         : TIMED_IN_BATCHES;
}
