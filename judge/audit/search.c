/* Looking for an input that shows up each survivor. */
#include "judge/analysis/shrink.h"
#include "judge/analysis/stress.h"
#include "judge/audit/audit.h"
#include "judge/grading/case.h"
#include "judge/grading/record.h"

/* Rounds grow, so that a slow language gets through some before the budget ends. */
enum { FIRST_ROUND = 8, ROUND = 200 };

struct search {
    struct audit *audit;
    size_t size;
    struct test_case cases[ROUND];
    struct arena arenas[ROUND];
    uint64_t times_us[ROUND]; /* the reference's; 0 where it failed */
    bool is_after_mutants;
};

/* Whether a case has the form of a random one: only standard input, or a call of the first
 * function. */
static bool is_like_an_input(const struct suite *suite, const struct test_case *test)
{
    return !test->arguments.count && !test->files.count && !test->demands && !test->rule_changes &&
           !test->exit_status && !test->listed &&
           !(test->group && suite->groups[test->group - 1].has_function &&
             suite->groups[test->group - 1].function);
}

/* The case whose group the new ones join, and so its rules and its points; or NULL. */
static const struct test_case *model_of(const struct task *task)
{
    const struct test_case *model = NULL;
    for (const struct test_case *test = task->cases; test < task->cases + task->case_count; test++)
        if (is_like_an_input(task->suite, test) && !(model && test->is_random))
            model = test;
    return model;
}

enum audit_obstacle audit_obstacle_to_search(const struct task *task)
{
    return !model_of(task)                   ? AUDIT_CASES_ARE_MORE_THAN_INPUTS
           : task->generator.submission.path ? AUDIT_CAN_SEARCH
           : !task->suite->kind->generate    ? AUDIT_NEEDS_GENERATOR
           : !task->suite->has_constraints   ? AUDIT_NEEDS_CONSTRAINTS
                                             : AUDIT_CAN_SEARCH;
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
    bool is_repeated =
        index && bytes_equal(search->cases[index].input, search->cases[index - 1].input);
    search->times_us[index] = !is_repeated && audit_may_go_on(audit)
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

/* Repeats the failure under the suite's limits, since a stray read of memory can fail by chance. */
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
    for (size_t i = 0; i < search->size; i++)
        try_input(&pursuit, &search->cases[i], search->times_us[i]);
}

static int shortest_first(const void *left, const void *right)
{
    const struct test_case *a = left, *b = right;
    return a->input.size != b->input.size ? (a->input.size < b->input.size ? -1 : 1)
           : a->input.size                ? memcmp(a->input.data, b->input.data, a->input.size)
                                          : 0;
}

static bool has_open_survivor(const struct audit *audit)
{
    for (size_t i = 0; i < audit->suspect_count; i++)
        if (audit->suspects[i].fate == SUSPECT_SURVIVES && !audit->suspects[i].is_shown_up)
            return true;
    return false;
}

/* The reference now runs as a solution, so its role's spec is free for the sanitized build. */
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

static bool search_round(struct search *search, uint64_t seed, struct error *error)
{
    SCOPED_ARENA(arena);
    struct audit *audit = search->audit;
    if (!stress_draw(audit->task, search->cases, search->size, seed, &arena, error))
        return false;
    size_t group = model_of(audit->task)->group;
    for (size_t i = 0; i < search->size; i++)
        search->cases[i].group = group;
    /* A generator's inputs cannot be shrunk, so the shortest are tried first. */
    qsort(search->cases, search->size, sizeof *search->cases, shortest_first);
    audit_in_parallel(audit, search->size, answer, search);
    for (int pass = 0; pass < 2; pass++) {
        search->is_after_mutants = pass;
        audit_in_parallel(audit, audit->suspect_count, pursue, search);
    }
    bool is_whole = audit_may_go_on(audit);
    for (size_t i = 0; i < search->size; i++) {
        audit->inputs_tried += is_whole && search->times_us[i];
        arena_free(&search->arenas[i]);
    }
    return true;
}

bool audit_search(struct audit *audit, struct error *error)
{
    enum { FEWEST_TO_CALL_ALIKE = 100 };
    SCOPED(release_memory) struct search *search = must_allocate(1, sizeof *search);
    size_t drawn = 0;
    search->audit = audit;
    if (has_open_survivor(audit))
        build_sanitized(audit);
    while (drawn < audit->most_inputs && has_open_survivor(audit)) {
        audit->task->options->on_progress(audit->most_inputs + drawn, 2 * audit->most_inputs);
        search->size =
            smaller(smaller(larger(drawn, FIRST_ROUND), ROUND), audit->most_inputs - drawn);
        if (audit_may_go_on(audit) && !search_round(search, audit->seed + drawn, error))
            return false;
        if (!audit_may_go_on(audit)) {
            audit->inputs_tried = drawn < FEWEST_TO_CALL_ALIKE ? 0 : audit->inputs_tried;
            break;
        }
        drawn += search->size;
    }
    return true;
}
