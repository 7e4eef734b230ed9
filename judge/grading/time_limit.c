#include "judge/grading/time_limit.h"

#include <math.h>

#include "harness/base/interrupt.h"
#include "harness/base/units.h"
#include "harness/run/batch.h"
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
    pthread_mutex_t lock;
    uint64_t slowest_us;
    bool ran_out_of_time;
    struct error fault;
};

static bool is_too_slow(const struct observation *seen)
{
    return !seen->fault.count &&
           (seen->outcome.usage.stop == STOP_CPU || seen->outcome.usage.stop == STOP_WALL);
}

static bool on_timed(void *context, size_t entrant, size_t test, const struct observation *seen)
{
    (void)entrant, (void)test;
    struct timing_run *run = context;
    pthread_mutex_lock(&run->lock);
    if (seen->fault.count && !run->fault.count)
        error_machine(&run->fault, "the time limit cannot be derived: %s",
                      error_text(&seen->fault));
    run->ran_out_of_time |= is_too_slow(seen) && seen->outcome.usage.cpu_us >= seen->limits.cpu_us;
    run->slowest_us = larger(run->slowest_us, larger(seen->outcome.usage.cpu_us, 1));
    bool goes_on = !run->fault.count && !is_too_slow(seen);
    pthread_mutex_unlock(&run->lock);
    return goes_on;
}

static uint64_t limit_for(const struct time_rule *rule, uint64_t slowest_us)
{
    return larger(1, (uint64_t)ceil((double)slowest_us * rule->factor / (double)rule->step_us)) *
           rule->step_us;
}

struct derivation {
    struct runner *runner;
    const struct suite *suite; /* with all its cases */
    struct arena arena;
    struct entrant *entrants;
    const struct jury_solution **solutions;
    size_t count;
    uint64_t slowest_us;
    const char *slowest;
};

static void release_derivation(struct derivation *derivation)
{
    for (size_t i = 0; i < derivation->count; i++)
        entrant_free(&derivation->entrants[i]);
    arena_free(&derivation->arena);
}

static struct digest enlist(struct derivation *derivation)
{
    const struct suite *suite = derivation->suite;
    struct arena *arena = &derivation->arena;
    struct hasher hasher = hasher_start();
    hasher_add_text(&hasher,
                    arena_printf(arena, "time limit %s %a %ju", suite_fingerprint(suite).hex,
                                 suite->terms.time_rule.factor,
                                 (uintmax_t)suite->terms.time_rule.step_us));
    derivation->entrants =
        arena_allocate(arena, suite->terms.jury_count, sizeof *derivation->entrants);
    derivation->solutions =
        arena_allocate(arena, suite->terms.jury_count, sizeof(struct jury_solution *));
    for (const struct jury_solution *solution = suite->terms.jury;
         solution < suite->terms.jury + suite->terms.jury_count; solution++) {
        if (!solution->program.language || !bounds(solution->expectations, NULL, false))
            continue;
        derivation->solutions[derivation->count] = solution;
        derivation->entrants[derivation->count++] =
            (struct entrant){candidate_of_program(arena, suite, solution->name, &solution->program),
                             .is_only_timed = true, .is_known_to_be_slow = true};
        hasher_add_text(&hasher,
                        builder_add_kit(&derivation->runner->builder, solution->program.language)
                            ->identity.hex);
        hasher_add_text(&hasher, solution->name);
        fingerprint_add_files(&hasher, solution->program.files);
        for (size_t i = 0; i < suite->case_count; i++)
            hasher_add_text(&hasher, bounds(solution->expectations, suite->cases[i].name, false)
                                         ? "counts"
                                         : "");
    }
    return hasher_finish(&hasher);
}

/* One that never ends sets no limit. A wrong one gets less time in which to show that. */
static bool time_solution(struct derivation *derivation, size_t index, struct error *error)
{
    const struct suite *suite = derivation->suite;
    const struct jury_solution *solution = derivation->solutions[index];
    struct entrant *entrant = &derivation->entrants[index];
    SCOPED(release_memory)
    struct test_case *cases = must_allocate(suite->case_count, sizeof *cases);
    size_t count = 0;
    for (size_t i = 0; i < suite->case_count; i++)
        if (bounds(solution->expectations, suite->cases[i].name, false))
            cases[count++] = suite->cases[i];
    entrant->own_cpu_us = solution->expectations.items->permitted == OUTCOME_AC
                              ? MOST_ACCEPTED_US
                              : larger(10 * SECOND_US, 5 * limit_for(&suite->terms.time_rule,
                                                                     derivation->slowest_us));
    struct timing_run run = {.lock = PTHREAD_MUTEX_INITIALIZER};
    batch_run(derivation->runner, &(struct batch){entrant, 1, cases, count, &run, .ran = on_timed});
    if (run.ran_out_of_time) {
        derivation->runner->options.warn(
            "%s takes more than %s, so the time limit does not allow for it", solution->name,
            units_time(entrant->own_cpu_us).text);
    } else if (run.slowest_us > derivation->slowest_us) {
        derivation->slowest_us = run.slowest_us;
        derivation->slowest = solution->name;
    }
    return !run.fault.count || error_move(error, &run.fault);
}

static bool measure(struct derivation *derivation, struct error *error)
{
    batch_run(derivation->runner,
              &(struct batch){derivation->entrants, derivation->count, .ran = on_timed});
    for (size_t i = 0; i < derivation->count; i++)
        if (!time_solution(derivation, i, error))
            return false;
    return !interrupt_is_pending() || error_machine(error, "interrupted");
}

bool time_limit_derive(struct runner *runner, struct suite *suite, const struct test_case *cases,
                       size_t count, const char **origin, struct error *error)
{
    struct suite whole = *suite;
    whole.cases = (struct test_case *)cases;
    whole.case_count = count;
    SCOPED(release_derivation) struct derivation derivation = {runner, .suite = &whole};
    SCOPED_ARTIFACT(kept);
    struct digest key = enlist(&derivation);
    if (cache_get(&runner->builder.cache, &key, &kept)) {
        derivation.slowest_us = strtoull(buffer_text(&kept.product), NULL, 10);
        derivation.slowest = buffer_text(&kept.messages);
    } else if (!measure(&derivation, error)) {
        return false;
    } else if (derivation.slowest_us) {
        buffer_printf(&kept.product, "%ju", (uintmax_t)derivation.slowest_us);
        buffer_add_text(&kept.messages, derivation.slowest);
        cache_put(&runner->builder.cache, &key, &kept);
    }
    if (!derivation.slowest_us && !suite->terms.time_rule.fallback_us)
        return error_input(
            error,
            "%s states no time limit, and has no accepted solution that runs here to derive one "
            "from; give one, as in --limit time=2s",
            suite->path);
    suite->limits.cpu_us = derivation.slowest_us
                               ? limit_for(&suite->terms.time_rule, derivation.slowest_us)
                               : suite->terms.time_rule.fallback_us;
    *origin = derivation.slowest_us
                  ? arena_printf(&suite->arena, "%g times the %s of %s, rounded up",
                                 suite->terms.time_rule.factor,
                                 units_time(derivation.slowest_us).text, derivation.slowest)
                  : "the contest's, as no accepted solution runs here";
    if (derivation.slowest_us && suite->terms.time_rule.fallback_us)
        *origin = arena_printf(&suite->arena, "%s; the contest's was %s", *origin,
                               units_time(suite->terms.time_rule.fallback_us).text);
    runner_renew_limits(runner);
    return true;
}

static void check_from_below(struct runner *runner, const struct suite_result *record,
                             const struct candidate_result *candidate)
{
    const struct time_rule *rule = &runner->suite->terms.time_rule;
    uint64_t slowest_us = 0;
    for (size_t i = 0; i < record->case_count; i++)
        if (candidate->cases[i].verdict != VERDICT_TLE &&
            bounds(candidate->expectations, record->cases[i].name, false))
            slowest_us = larger(slowest_us, candidate->cases[i].cpu_us);
    if (!rule->is_derived && (double)slowest_us * rule->factor > (double)record->cpu_limit_us)
        runner->options.warn(
            "%s takes %s, so the time limit should be at least %g times that, and not %s",
            candidate->name, units_time(slowest_us).text, rule->factor,
            units_time(record->cpu_limit_us).text);
}

static void check_from_above(struct runner *runner, const struct suite_result *record,
                             const struct candidate_result *candidate, struct entrant *entrant)
{
    const struct suite *suite = runner->suite;
    uint64_t slowest_us = 0;
    entrant->own_cpu_us = (uint64_t)((double)record->cpu_limit_us * suite->terms.time_rule.margin);
    entrant->is_only_timed = true;
    entrant->is_known_to_be_slow = true;
    for (size_t i = record->case_count;
         i-- > 0 && !interrupt_is_pending();) { /* large cases tend to come last */
        if (candidate->cases[i].verdict != VERDICT_TLE ||
            !bounds(candidate->expectations, record->cases[i].name, true))
            continue;
        const struct observation *seen = worker_run(runner->workers, entrant, &suite->cases[i]);
        if (seen->fault.count || seen->stall || is_too_slow(seen) ||
            seen->outcome.usage.cpu_us < record->cpu_limit_us)
            return;
        slowest_us = larger(slowest_us, seen->outcome.usage.cpu_us);
    }
    if (slowest_us)
        runner->options.warn(
            "%s is too slow by only a little: it takes %s, less than %g times the limit of %s",
            candidate->name, units_time(slowest_us).text, suite->terms.time_rule.margin,
            units_time(record->cpu_limit_us).text);
}

void time_limit_check_margins(struct runner *runner, const struct suite_result *record,
                              struct entrant *entrants)
{
    for (size_t i = 0; i < record->candidate_count; i++) {
        check_from_below(runner, record, &record->candidates[i]);
        if (entrants[i].artifact.is_built && !record->stops_at_failure && !record->is_selection)
            check_from_above(runner, record, &record->candidates[i], &entrants[i]);
    }
}
