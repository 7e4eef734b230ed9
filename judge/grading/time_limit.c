#include "judge/grading/time_limit.h"

#include <math.h>

#include "harness/base/interrupt.h"
#include "harness/base/units.h"
#include "judge/grading/case.h"
#include "judge/grading/record.h"
#include "judge/grading/shortcuts.h"
#include "judge/suite/fingerprint.h"

#define MOST_ACCEPTED_US (60 * SECOND_US)

static bool bounds(struct expectations expectations, const char *case_name, bool from_above)
{
    for (const struct expectation *rule = expectations.items;
         rule < expectations.items + expectations.count; rule++)
        if ((from_above ? rule->bounds_time_from_above : rule->bounds_time_from_below) &&
            (!case_name || expectation_covers(rule, case_name)))
            return true;
    return false;
}

struct timing_run {
    const struct suite *suite;
    const size_t *positions;    /* of the runs, among its cases */
    struct case_result *passes; /* or NULL */
    uint64_t slowest_us;
    bool ran_out_of_time;
    bool has_ended_well; /* on some case */
    struct error fault;
};

/* So that grading need not run it again. */
static void keep_if_passed(struct timing_run *run, size_t test, const struct case_run *seen)
{
    SCOPED(judgement_free) struct judgement judgement = {0};
    judge_case(&judgement, run->suite, &run->suite->cases[test], seen, "");
    if (judgement.verdict == VERDICT_AC && !judgement.message.size && !judgement.has_score)
        run->passes[test] = record_of_case(NULL, run->suite, &judgement, seen);
}

static bool on_timed(void *context, size_t test, const struct case_run *seen)
{
    struct timing_run *run = context;
    if (run->passes)
        keep_if_passed(run, run->positions[test], seen);
    if (seen->run.fault.count && !run->fault.count)
        error_machine(&run->fault, "the time limit cannot be derived: %s",
                      error_text(&seen->run.fault));
    run->ran_out_of_time |=
        case_ran_out_of_time(seen) && seen->run.outcome.usage.cpu_us >= seen->run.limits.cpu_us;
    run->has_ended_well |= ending_is_clean(&seen->run, 0);
    run->slowest_us = larger(run->slowest_us, larger(seen->run.outcome.usage.cpu_us, 1));
    return !run->fault.count && !case_ran_out_of_time(seen);
}

static uint64_t limit_for(const struct time_rule *rule, uint64_t slowest_us)
{
    return larger(1, (uint64_t)ceil((double)slowest_us * rule->factor / (double)rule->step_us)) *
           rule->step_us;
}

struct derivation {
    struct task *task;
    struct arena arena;
    struct candidates solutions;
    const size_t *twins;
    uint64_t slowest_us;
    const char *slowest;
    bool has_accepted_run;
};

static void release_derivation(struct derivation *derivation)
{
    candidates_free(derivation->solutions);
    arena_free(&derivation->arena);
}

static struct digest enlist(struct derivation *derivation)
{
    const struct suite *suite = derivation->task->suite;
    struct task *task = derivation->task;
    const struct build_spec *spec = &task->specs[ROLE_SOLUTION];
    struct arena *arena = &derivation->arena;
    struct hasher hasher = hasher_start();
    hasher_add_text(
        &hasher,
        arena_printf(arena, "time limit %s %a %ju",
                     suite_fingerprint(suite, &task->limits, suite->cases, suite->case_count).hex,
                     suite->time_rule.factor, (uintmax_t)suite->time_rule.step_us));

    for (const struct jury_solution *solution = suite->jury;
         solution < suite->jury + suite->jury_count; solution++) {
        if (!solution->program.language || !bounds(solution->expectations, NULL, false))
            continue;
        struct candidate candidate = candidate_of_jury(arena, suite, solution);
        candidate.is_known_to_be_slow = true;
        candidates_add(arena, &derivation->solutions, &candidate);
        for (size_t i = 0; i < spec->language_count; i++)
            if (submission_has_language(&candidate.submission, spec->languages[i].language))
                hasher_add_text(
                    &hasher,
                    builder_kit(&task->pool->builder, spec, &spec->languages[i])->identity.hex);
        hasher_add_text(&hasher, solution->name);
        hasher_add_files(&hasher, solution->program.files);
        for (size_t i = 0; i < suite->case_count; i++)
            hasher_add_text(&hasher, bounds(solution->expectations, suite->cases[i].name, false)
                                         ? "counts"
                                         : "");
    }
    return hasher_finish(&hasher);
}

/* The task's own candidate, if that is going to be graded on the same cases. */
static struct candidate *graded_as(const struct task *task, const struct jury_solution *solution)
{
    for (size_t i = 0; task->cases == task->suite->cases && i < task->candidates.count; i++)
        if (task->candidates.items[i].jury == solution)
            return &task->candidates.items[i];
    return NULL;
}

/* A solution that runs out of time is left out of the limit. Only accepted ones get the full 60 s.
 */
static bool time_solution(struct derivation *derivation, size_t index, struct error *error)
{
    struct task *task = derivation->task;
    const struct suite *suite = task->suite;
    struct candidate *candidate = &derivation->solutions.items[index];
    const struct jury_solution *solution = candidate->jury;
    struct candidate *graded = graded_as(task, solution);
    SCOPED_ARENA(arena);
    struct test_case *cases = arena_allocate(&arena, suite->case_count, sizeof *cases);
    size_t *positions = arena_allocate(&arena, suite->case_count, sizeof *positions), count = 0;
    for (size_t i = 0; i < suite->case_count; i++) {
        size_t twin = derivation->twins ? derivation->twins[i] : i;
        if (!bounds(solution->expectations, suite->cases[i].name, false) ||
            (twin != i && bounds(solution->expectations, suite->cases[twin].name, false)))
            continue;
        positions[count] = i;
        cases[count++] = suite->cases[i];
    }
    if (graded)
        graded->timed_passes =
            arena_allocate(&task->arena, suite->case_count, sizeof(struct case_result));
    candidate->is_only_timed = !graded;
    candidate->own_cpu_us =
        jury_solution_is_accepted(solution)
            ? MOST_ACCEPTED_US
            : larger(10 * SECOND_US, 5 * limit_for(&suite->time_rule, derivation->slowest_us));
    struct timing_run run = {suite, positions, .passes = graded ? graded->timed_passes : NULL};
    case_run_all(derivation->task, candidate, cases, count, on_timed, &run);
    derivation->has_accepted_run |=
        jury_solution_is_accepted(solution) && run.has_ended_well && !run.ran_out_of_time;
    if (run.ran_out_of_time) {
        task->options->warn("%s: %s takes more than %s, so the time limit does not allow for it",
                            suite->path, solution->name, units_time(candidate->own_cpu_us).text);
    } else if (run.slowest_us > derivation->slowest_us) {
        derivation->slowest_us = run.slowest_us;
        derivation->slowest = solution->name;
    }
    return !run.fault.count || error_move(error, &run.fault);
}

static bool measure(struct derivation *derivation, struct error *error)
{
    const struct suite *suite = derivation->task->suite;
    derivation->twins =
        shortcuts_find_twins(&derivation->arena, suite, suite->cases, suite->case_count);
    task_build_all(derivation->task, derivation->solutions);
    for (size_t i = 0; i < derivation->solutions.count; i++)
        if (!time_solution(derivation, i, error))
            return false;
    /* A wrong solution, or one that fails at once, says nothing of how long a right one takes. */
    for (const struct jury_solution *solution = suite->jury;
         solution < suite->jury + suite->jury_count; solution++)
        if (!derivation->has_accepted_run && jury_solution_is_accepted(solution) &&
            bounds(solution->expectations, NULL, false))
            derivation->slowest_us = 0;
    return !interrupt_is_pending() || error_machine(error, "interrupted");
}

bool time_limit_derive(struct task *task, struct error *error)
{
    const struct suite *suite = task->suite;
    SCOPED(release_derivation) struct derivation derivation = {.task = task};
    SCOPED_PRODUCT(kept);
    struct digest key = enlist(&derivation);
    if (cache_get(&task->pool->builder.cache, &key, &kept)) {
        derivation.slowest_us = strtoull(buffer_text(&kept.content), NULL, 10);
        derivation.slowest = buffer_text(&kept.messages);
    } else if (!measure(&derivation, error)) {
        return false;
    } else if (derivation.slowest_us) {
        buffer_printf(&kept.content, "%ju", (uintmax_t)derivation.slowest_us);
        buffer_add_text(&kept.messages, derivation.slowest);
        cache_put(&task->pool->builder.cache, &key, &kept);
    }
    if (!derivation.slowest_us && !suite->time_rule.fallback_us)
        return error_input(
            error,
            "%s states no time limit, and has no accepted solution that runs here to derive one "
            "from; give one, as in --limit time=2s",
            suite->path);
    task->limits.cpu_us = derivation.slowest_us
                              ? limit_for(&suite->time_rule, derivation.slowest_us)
                              : suite->time_rule.fallback_us;
    task->cpu_limit_origin =
        derivation.slowest_us
            ? arena_printf(&task->arena, "%g times the %s of %s, rounded up",
                           suite->time_rule.factor, units_time(derivation.slowest_us).text,
                           derivation.slowest)
            : "the contest's, as no accepted solution runs here";
    if (derivation.slowest_us && suite->time_rule.fallback_us)
        task->cpu_limit_origin =
            arena_printf(&task->arena, "%s; the contest's was %s", task->cpu_limit_origin,
                         units_time(suite->time_rule.fallback_us).text);

    return true;
}

static void check_from_below(struct task *task, const struct suite_result *record,
                             const struct candidate_result *candidate)
{
    const struct time_rule *rule = &task->suite->time_rule;
    uint64_t slowest_us = 0;
    for (size_t i = 0; i < record->case_count; i++) {
        if (!bounds(candidate->expectations, record->cases[i].name, false))
            continue;
        if (candidate->cases[i].verdict == VERDICT_TLE) /* its row says more than a warning could */
            return;
        slowest_us = larger(slowest_us, candidate->cases[i].cpu_us);
    }
    if (!task->derives_cpu_limit &&
        (double)slowest_us * rule->factor > (double)record->cpu_limit_us)
        task->options->warn(
            "%s: %s takes %s, so the time limit should be at least %g times that, and not %s",
            task->suite->path, candidate->name, units_time(slowest_us).text, rule->factor,
            units_time(record->cpu_limit_us).text);
}

static void check_from_above(struct task *task, const struct suite_result *record,
                             const struct candidate_result *candidate, struct candidate *solution)
{
    const struct suite *suite = task->suite;
    uint64_t slowest_us = 0;
    solution->own_cpu_us = (uint64_t)((double)record->cpu_limit_us * suite->time_rule.margin);
    solution->is_only_timed = true;
    solution->is_known_to_be_slow = true;
    for (size_t i = record->case_count;
         i-- > 0 && !interrupt_is_pending();) { /* large cases tend to come last */
        if (candidate->cases[i].verdict != VERDICT_TLE ||
            !bounds(candidate->expectations, record->cases[i].name, true))
            continue;
        const struct case_run *seen =
            case_run(task, task->pool->workers, solution, &task->cases[i]);
        if (seen->run.fault.count || seen->interaction.stall || case_ran_out_of_time(seen) ||
            seen->run.outcome.usage.cpu_us < record->cpu_limit_us)
            return;
        slowest_us = larger(slowest_us, seen->run.outcome.usage.cpu_us);
    }
    if (slowest_us)
        task->options->warn(
            "%s: %s is too slow by only a little: it takes %s, less than %g times the limit of %s",
            suite->path, candidate->name, units_time(slowest_us).text, suite->time_rule.margin,
            units_time(record->cpu_limit_us).text);
}

void time_limit_check_margins(struct task *task, const struct suite_result *record)
{
    for (size_t i = 0; i < record->candidate_count; i++) {
        check_from_below(task, record, &record->candidates[i]);
        if (task->candidates.items[i].build.status == BUILD_DONE && !record->stops_at_failure &&
            !record->is_selection)
            check_from_above(task, record, &record->candidates[i], &task->candidates.items[i]);
    }
}
