/* Looking for an input that shows up each survivor. */
#include "judge/analysis/shrink.h"
#include "judge/analysis/stress.h"
#include "judge/audit/audit.h"
#include "judge/grading/case.h"
#include "judge/grading/record.h"

enum { ROUND = 200 };

struct search {
    struct audit *audit;
    struct test_case cases[ROUND];
    struct arena arenas[ROUND];
    uint64_t times_us[ROUND]; /* the reference's; 0 where it failed */
    bool is_after_mutants;
};

bool audit_can_search(const struct task *task)
{
    return task->generator.submission.path ||
           (task->suite->kind->generate && task->suite->has_constraints);
}

/* Gives the case the candidate's answer if it has none. Returns its time; 0 if it failed. */
static uint64_t run_trusted(struct task *task, struct worker *worker, struct candidate *trusted,
                            struct test_case *test, struct arena *arena)
{
    SCOPED(judgement_free) struct judgement judgement = {0};
    const struct case_run *seen = case_run(task, worker, trusted, test);
    if (!test->has_expected && !seen->run.fault.count)
        test->expected = task->suite->kind->answer_of(arena, seen);
    test->has_expected = true;
    judge_case(&judgement, task->suite, test, seen, "");
    return judgement.verdict == VERDICT_AC ? larger(seen->run.outcome.usage.cpu_us, 1) : 0;
}

static void answer(void *context, struct worker *worker, size_t index)
{
    struct search *search = context;
    struct audit *audit = search->audit;
    search->times_us[index] = audit_may_go_on(audit)
                                  ? run_trusted(audit->task, worker, audit->reference,
                                                &search->cases[index], &search->arenas[index])
                                  : 0;
}

/* One survivor on one worker. */
struct pursuit {
    struct audit *audit;
    struct worker *worker;
    struct suspect *suspect;
    struct test_case test; /* the smallest so far */
    bool is_strict;        /* each step is put to the sanitizers, which is slow */
};

static bool is_well_defined(const struct pursuit *pursuit, struct test_case *test)
{
    struct audit *audit = pursuit->audit;
    return audit->sanitized.build.status != BUILD_DONE ||
           run_trusted(audit->task, pursuit->worker, &audit->sanitized, test, NULL);
}

static bool still_fails(void *context, struct bytes input)
{
    struct pursuit *pursuit = context;
    struct audit *audit = pursuit->audit;
    struct arena *kept = &pursuit->suspect->arena;
    SCOPED_ARENA(arena);
    struct test_case test = pursuit->test;
    test.input = input;
    test.has_expected = false;
    uint64_t time_us = run_trusted(audit->task, pursuit->worker, audit->reference, &test, &arena);
    if (!time_us || !audit_fails(audit, pursuit->worker, pursuit->suspect, &test, time_us) ||
        (pursuit->is_strict && !is_well_defined(pursuit, &test)))
        return false;
    pursuit->test.input = arena_bytes(kept, input);
    pursuit->test.expected = arena_bytes(kept, test.expected);
    return true;
}

/* Under the suite's own limits, and each time: a mutant may read memory that is not its own. */
static bool fails_surely(const struct pursuit *pursuit)
{
    enum { TRIES = 3 };
    const struct case_run *seen = &pursuit->audit->task->runs[pursuit->worker->position];
    for (int tries = 0; tries < TRIES; tries++) {
        if (!audit_fails(pursuit->audit, pursuit->worker, pursuit->suspect, &pursuit->test, 0))
            return false;
        if (case_ran_out_of_time(seen))
            break;
    }
    return true;
}

static bool settle(struct pursuit *pursuit, const struct test_case *found)
{
    struct task *task = pursuit->audit->task;
    struct arena *kept = &pursuit->suspect->arena;
    struct test_case whole = *found;
    whole.input = arena_bytes(kept, found->input);
    whole.expected = arena_bytes(kept, found->expected);
    for (int tries = 0; tries < 2 && !task->generator.submission.path; tries++) {
        pursuit->test = whole;
        pursuit->is_strict = tries > 0;
        shrink(&(struct shrinker){task->suite, still_fails, pursuit, pursuit->audit->deadline_us,
                                  .steps = 0},
               whole.input);
        if (is_well_defined(pursuit, &pursuit->test)) {
            if (fails_surely(pursuit))
                return true;
            break;
        }
        if (!is_well_defined(pursuit, &whole))
            return false;
    }
    pursuit->test = whole;
    return is_well_defined(pursuit, &whole) && fails_surely(pursuit);
}

static void try_input(struct pursuit *pursuit, const struct test_case *test, uint64_t time_us)
{
    struct audit *audit = pursuit->audit;
    struct suspect *suspect = pursuit->suspect;
    const struct suite *suite = audit->task->suite;
    if (suspect->is_shown_up || !time_us || !audit_may_go_on(audit) ||
        !audit_fails(audit, pursuit->worker, suspect, test, time_us) || !settle(pursuit, test))
        return;
    const struct case_run *seen = &audit->task->runs[pursuit->worker->position];
    SCOPED(judgement_free) struct judgement judgement = {0};
    judge_case(&judgement, suite, &pursuit->test, seen, suspect->candidate.submission.path);
    suspect->is_shown_up = true;
    suspect->failing = pursuit->test;
    suspect->found_us = time_us;
    suspect->result = record_of_case(&suspect->arena, suite, &judgement, seen);
    suspect->answer = suite->kind->answer_of(&suspect->arena, seen);
}

/* A wrong solution may run to a limit at each step of shrinking, so it starts from the small inputs
 * that the mutants have led to. */
static void pursue(void *context, struct worker *worker, size_t index)
{
    struct search *search = context;
    struct audit *audit = search->audit;
    struct suspect *suspect = &audit->suspects[index];
    struct pursuit pursuit = {audit, worker, .suspect = suspect};
    if (suspect->fate != SUSPECT_SURVIVES || search->is_after_mutants != !suspect->mutation)
        return;
    for (const struct suspect *other = audit->suspects; !suspect->mutation && other->mutation;
         other++)
        if (other->is_shown_up)
            try_input(&pursuit, &other->failing, other->found_us);
    for (size_t i = 0; i < ROUND; i++)
        try_input(&pursuit, &search->cases[i], search->times_us[i]);
}

static int shortest_first(const void *left, const void *right)
{
    const struct test_case *a = left, *b = right;
    return a->input.size != b->input.size ? (a->input.size < b->input.size ? -1 : 1)
                                          : (a->seed > b->seed) - (a->seed < b->seed);
}

static bool has_open_survivor(const struct audit *audit)
{
    for (size_t i = 0; i < audit->suspect_count; i++)
        if (audit->suspects[i].fate == SUSPECT_SURVIVES && !audit->suspects[i].is_shown_up)
            return true;
    return false;
}

/* No helper has the reference's role by now, so its spec is free for this. */
static void build_sanitized(struct audit *audit)
{
    struct task *task = audit->task;
    if (!audit->reference->build.artifacts->kit->language->can_sanitize)
        return;
    task->specs[ROLE_REFERENCE] = task->specs[ROLE_SOLUTION];
    task->specs[ROLE_REFERENCE].sanitize = true;
    audit->sanitized = (struct candidate){audit->reference->submission, .role = ROLE_REFERENCE};
    task_build(task, task->pool->workers, &audit->sanitized);
    if (audit->sanitized.build.status != BUILD_DONE)
        task->options->warn("the reference does not build with the sanitizers, so an input on "
                            "which its behaviour is undefined may go unnoticed");
}

bool audit_search(struct audit *audit, struct error *error)
{
    SCOPED(release_memory) struct search *search = must_allocate(1, sizeof *search);
    search->audit = audit;
    if (has_open_survivor(audit))
        build_sanitized(audit);
    for (size_t drawn = 0;
         drawn < audit->most_inputs && has_open_survivor(audit) && audit_may_go_on(audit);
         drawn += ROUND) {
        SCOPED_ARENA(arena);
        audit->task->options->on_progress(audit->most_inputs + drawn, 2 * audit->most_inputs);
        if (!stress_draw(audit->task, search->cases, ROUND, audit->seed + drawn, &arena, error))
            return false;
        /* A generator's inputs cannot be shrunk. */
        qsort(search->cases, ROUND, sizeof *search->cases, shortest_first);
        audit_in_parallel(audit, ROUND, answer, search);
        for (int pass = 0; pass < 2; pass++) {
            search->is_after_mutants = pass;
            audit_in_parallel(audit, audit->suspect_count, pursue, search);
        }
        for (size_t i = 0; i < ROUND; i++) {
            audit->inputs_tried += search->times_us[i] > 0;
            arena_free(&search->arenas[i]);
        }
    }
    return true;
}
