#include "judge/analysis/stress.h"

#include "harness/base/interrupt.h"
#include "judge/analysis/shrink.h"
#include "judge/grading/case.h"
#include "judge/grading/generator.h"
#include "judge/grading/record.h"
#include "judge/grading/reference.h"

enum {
    FIRST_ROUND = 8,
    LARGEST_ROUND = 512,
    ROUND_US = 250 * 1000,
    /* A generator's inputs cannot be shrunk, so this many more are drawn in the hope of a smaller
       one. */
    INPUTS_AFTER_A_FAILURE = 1000,
    LEAST_SHRINKING_US = 30 * 1000 * 1000,
};

struct search {
    struct task *task;
    const struct suite *suite;
    bool has_generator;
    struct arena *arena;
    uint64_t deadline_us;
    const struct test_case *cases; /* of the round */
    struct stress_target *target;  /* whose turn it is */
    struct buffer trail;           /* the inputs that shrinking has gone through, as struct bytes */
};

static bool has_failed(const struct stress_target *target)
{
    return verdict_is_failure(target->result.verdict);
}

static void keep_failure(struct search *search, const struct test_case *test,
                         struct judgement *judgement, const struct case_run *seen)
{
    struct stress_target *target = search->target;
    struct arena *arena = search->arena;
    target->result = record_of_case(arena, search->suite, judgement, seen);
    target->failing = *test;
    target->failing.input = arena_bytes(arena, test->input);
    target->failing.expected = arena_bytes(arena, test->expected);
    target->answer =
        seen->run.fault.count ? bytes_of("") : search->suite->kind->answer_of(arena, seen);
}

/* The earliest failure wins, whatever -j is; among a generator's, the smallest. */
static bool is_better(const struct search *search, const struct test_case *test)
{
    const struct stress_target *target = search->target;
    if (has_failed(target) && search->has_generator &&
        test->input.size != target->failing.input.size)
        return test->input.size < target->failing.input.size;
    return !has_failed(target) || test->seed < target->failing.seed;
}

static bool on_ran(void *context, size_t index, const struct case_run *seen)
{
    struct search *search = context;
    struct stress_target *target = search->target;
    const struct test_case *test = &search->cases[index];
    SCOPED(judgement_free) struct judgement judgement = {0};
    judge_case(&judgement, search->suite, test, seen, target->candidate->submission.path);
    bool passed = judgement.verdict == VERDICT_AC;
    target->inputs_tried++;
    if (!passed && is_better(search, test))
        keep_failure(search, test, &judgement, seen);
    else if (passed && !has_failed(target) &&
             seen->run.outcome.usage.cpu_us >= target->result.cpu_us)
        target->result = record_of_case(NULL, search->suite, &judgement, seen);
    return (passed || search->has_generator) && monotonic_us() < search->deadline_us;
}

static bool is_still_searched(const struct search *search, const struct stress_target *target,
                              uint64_t next_seed)
{
    if (target->candidate->build.status != BUILD_DONE || target->result.verdict == VERDICT_JE)
        return false;
    return !has_failed(target) ||
           (search->has_generator && next_seed - target->failing.seed < INPUTS_AFTER_A_FAILURE);
}

static void try_cases(struct search *search, struct stress_target *target,
                      const struct test_case *cases, size_t count)
{
    SCOPED(release_memory) struct test_case *worthwhile = must_allocate(count, sizeof *worthwhile);
    size_t kept = 0;
    search->target = target;
    for (size_t i = 0; i < count && cases[i].has_expected; i++)
        if (is_better(search, &cases[i]))
            worthwhile[kept++] = cases[i];
    search->cases = worthwhile;
    case_run_all(search->task, target->candidate, worthwhile, kept, on_ran, search);
    search->cases = NULL;
}

/* Most seeds give short inputs, which are quick to run and to shrink. It is the seed alone that
 * decides, so that one seed is enough to make an input again. */
static struct generation generation_for(uint64_t seed)
{
    static const size_t bounds[] = {4, 8, 8, 16, 16, 32, 64, 256};
    return (struct generation){.longest = seed % 32 == 31 ? 0 : bounds[seed % COUNT_OF(bounds)],
                               .is_at_longest = seed % 128 == 127};
}

bool stress_draw(struct task *task, struct test_case *cases, size_t count, uint64_t seed,
                 struct arena *arena, struct error *error)
{
    /* New cases take the last case's settings, which in a package are those of a secret case. */
    const struct suite *suite = task->suite;
    bool has_generator = task->generator.submission.path;
    const struct case_settings *settings =
        suite->case_count ? suite->cases[suite->case_count - 1].settings : NULL;
    for (size_t i = 0; i < count; i++) {
        cases[i] = (struct test_case){.is_random = true, .seed = seed + i, .points = 1};
        if (settings) {
            cases[i].settings = settings;
            cases[i].score_use = SCORE_IGNORED;
        }
        if (!has_generator &&
            !generator_draw(task, &cases[i], 1, generation_for(seed + i), arena, error))
            return false;
    }
    return !has_generator ||
           generator_draw(task, cases, count, (struct generation){0}, arena, error);
}

static bool search_rounds(struct search *search, struct stress_target *targets, size_t count,
                          const struct stress_options *options, struct error *error)
{
    uint64_t seed = options->seed;
    for (size_t size = FIRST_ROUND;;) {
        SCOPED_ARENA(arena);
        struct test_case *cases = arena_allocate(&arena, size, sizeof *cases);
        uint64_t started_us = monotonic_us();
        if (!stress_draw(search->task, cases, size, seed, &arena, error) ||
            !reference_answer(search->task, cases, size, search->deadline_us, &arena, error))
            return false;
        size_t searched = 0;
        for (size_t i = 0; i < count; i++) {
            if (is_still_searched(search, &targets[i], seed))
                try_cases(search, &targets[i], cases, size);
            searched += is_still_searched(search, &targets[i], seed + size);
        }
        uint64_t now_us = monotonic_us();
        if (searched == 0 || now_us >= search->deadline_us || interrupt_is_pending())
            return true;
        if (search->task->options->on_progress)
            search->task->options->on_progress(options->budget_us - (search->deadline_us - now_us),
                                               options->budget_us);
        seed += size;
        size = now_us - started_us < ROUND_US ? smaller(2 * size, LARGEST_ROUND) : size;
    }
}

/* An input on which the reference fails is outside the problem, and is passed over. */
static bool still_fails(void *context, struct bytes input)
{
    struct search *search = context;
    struct stress_target *target = search->target;
    struct test_case test = {.input = input, .seed = target->failing.seed, .points = 1};
    SCOPED_ARENA(arena);
    SCOPED_ERROR(of_reference);
    SCOPED(judgement_free) struct judgement judgement = {0};
    if (!reference_answer(search->task, &test, 1, 0, &arena, &of_reference))
        return false;
    const struct case_run *seen =
        case_run(search->task, search->task->pool->workers, target->candidate, &test);
    judge_case(&judgement, search->suite, &test, seen, target->candidate->submission.path);
    if (judgement.verdict != target->result.verdict)
        return false;
    keep_failure(search, &test, &judgement, seen);
    buffer_add(&search->trail, &target->failing.input, sizeof target->failing.input);
    return true;
}

/* Under the suite's own limit. A step that was slow only by chance is taken back. */
static void confirm_slowness(struct search *search)
{
    search->target->candidate->has_double_time = false;
    for (size_t step = search->trail.size / sizeof(struct bytes); step-- > 0;)
        if (interrupt_is_pending() ||
            still_fails(search, ((const struct bytes *)search->trail.data)[step]))
            return;
}

/* The smallest input that exceeds the time limit would do so by a hair, and only on some runs. So
 * shrinking uses twice the limit, provided that the candidate still fails under it. */
static void shrink_target(struct search *search, const struct stress_options *options)
{
    struct stress_target *target = search->target;
    struct shrinker shrinker = {search->suite, still_fails, search,
                                monotonic_us() + larger(3 * options->budget_us, LEAST_SHRINKING_US),
                                .steps = 0};
    target->candidate->has_double_time = target->result.verdict == VERDICT_TLE;
    if (target->candidate->has_double_time && !still_fails(search, target->failing.input))
        target->candidate->has_double_time = false;
    shrink(&shrinker, target->failing.input);
    if (target->candidate->has_double_time)
        confirm_slowness(search);
    buffer_free(&search->trail);
    target->shrinking_steps = shrinker.steps;
    target->is_fully_shrunk = !shrinker.ran_out_of_time;
}

bool stress_run(struct task *task, struct stress_target *targets,
                const struct stress_options *options, struct arena *arena, struct error *error)
{
    size_t count = task->candidates.count;
    task_build_all(task, task->candidates);
    for (size_t i = 0; i < count; i++)
        targets[i].candidate = &task->candidates.items[i];
    struct search search = {.task = task,
                            .suite = task->suite,
                            .has_generator = task->generator.submission.path,
                            .arena = arena,
                            .deadline_us = monotonic_us() + options->budget_us};
    if (!search_rounds(&search, targets, count, options, error))
        return false;
    for (search.target = targets; search.target < targets + count; search.target++) {
        struct stress_target *target = search.target;
        if (!has_failed(target) || target->result.verdict == VERDICT_JE || search.has_generator)
            continue;
        target->inputs_tried = target->failing.seed - options->seed + 1;
        shrink_target(&search, options);
    }
    return true;
}
