#include "judge/grading/case.h"

#include "harness/base/interrupt.h"
#include "harness/run/batch.h"
#include "judge/check/c_rules.h"
#include "judge/grading/answers.h"
#include "judge/grading/checker.h"
#include "judge/grading/demands.h"
#include "judge/grading/heap.h"
#include "judge/grading/passes.h"
#include "judge/suite/comparing.h"

static struct limits limits_for(const struct task *task, const struct candidate *candidate,
                                const struct language *language)
{
    const struct build_spec *spec = &task->specs[candidate->role];
    struct limits limits = task->limits;
    if (candidate->role == ROLE_CHECKER)
        return (struct limits){.cpu_us = limits.checker_cpu_us,
                               .wall_us = limits.checker_cpu_us,
                               .memory_bytes = limits.checker_memory_bytes,
                               .output_bytes = 128 * MIB};
    for (const struct language_setting *setting = spec->languages;
         setting < spec->languages + spec->language_count; setting++)
        if (same_text(setting->language->key, language->key))
            limits = limits_scaled(limits, setting->time_factor, setting->memory_factor);
    if (candidate->own_cpu_us) {
        limits.cpu_us = candidate->own_cpu_us;
        limits.wall_us = 0;
    }
    return candidate->role != ROLE_SOLUTION
               ? limits_relaxed(limits)
               : limits_scaled(limits, candidate->has_double_time ? 2 : 0, 0);
}

static bool is_a_solution(const struct candidate *candidate)
{
    return candidate->role == ROLE_SOLUTION || candidate->role == ROLE_REFERENCE;
}

struct run_spec case_spec(const struct task *task, const struct candidate *candidate,
                          const struct artifact *artifact)
{
    const struct limits limits = limits_for(task, candidate, artifact->kit->language);
    return (struct run_spec){
        .artifact = artifact,
        .input = content_of(bytes_of("")),
        .limits = {limits.cpu_us, limits_wall_us(&limits), limits.memory_bytes / KIB,
                   is_a_solution(candidate) ? task_processes(task, artifact->kit->language) : 1},
        .output_bytes = limits.output_bytes,
        .heap_bytes = limits.memory_bytes,
        .runs_tools = candidate->role == ROLE_CHECKER,
        .forbids_sockets = task->suite->tests,
        .seals_work = is_a_solution(candidate) && task->suite->forbids_writing,
        .errors_are_free = candidate->role == ROLE_CHECKER || task->suite->errors_are_free};
}

struct case_run *case_run_start(struct task *task, const struct worker *worker)
{
    struct case_run *seen = &task->runs[worker->position];
    run_result_reset(&seen->run);
    spool_reset(&seen->input);
    spool_reset(&seen->expected);
    spool_reset(&seen->log);
    seen->standard_input = content_of(bytes_of(""));
    arena_free(&seen->arena);
    seen->calls = (struct value){0};
    seen->output_is_file = false;
    seen->heap_fault = NULL;
    seen->check.program = seen->interactor.program = NULL;
    seen->interaction = (struct interaction_result){0};
    return seen;
}

void case_run_free(struct case_run *seen)
{
    run_result_free(&seen->run);
    run_result_free(&seen->check.run);
    run_result_free(&seen->interactor.run);
    spool_free(&seen->input);
    spool_free(&seen->expected);
    spool_free(&seen->log);
    arena_free(&seen->of_rounds);
    arena_free(&seen->arena);
}

static bool open_file(const struct task *task, const struct test_case *test, struct spool *spool,
                      const char *path, struct error *error)
{
    return !path ||
           spool_open(spool, path, comparing_repairs_text(task->suite, test),
                      task->pool->confinement->scratch.path) ||
           error_machine_errno(error, "cannot read %s", path);
}

/* A test's own timeout takes the place of the usual limits, but not of any that were stated. */
static void apply_timeout(const struct limits *limits, uint64_t timeout_us, struct job_limits *job)
{
    job->wall_us = limits->wall_us ? smaller(job->wall_us, timeout_us) : timeout_us;
    job->cpu_us = limits->states_time ? smaller(job->cpu_us, timeout_us) : timeout_us;
}

static struct run_spec spec_for(const struct task *task, const struct candidate *candidate,
                                const struct test_case *test, struct case_run *seen)
{
    const struct suite *suite = task->suite;
    struct run_spec chosen = {.artifact = candidate->build.artifacts};
    if (is_a_solution(candidate) && suite->kind->plan_run)
        suite->kind->plan_run(&candidate->build, test, seen, &chosen);
    struct run_spec spec = case_spec(task, candidate, chosen.artifact);
    spec.reply_values = chosen.reply_values;
    spec.arguments = chosen.arguments.count ? chosen.arguments : test->arguments;
    if (seen->round.timeout_us)
        apply_timeout(&task->limits, seen->round.timeout_us, &spec.limits);
    spec.failing_turn = seen->failing_turn;
    spec.files = test->files;
    spec.shares_process = seen->shares_process;
    spec.command = suite_command_for(suite, test);
    spec.input = test->input_path ? spool_content(&seen->input) : content_of(test->input);
    if (seen->round.pass)
        spec.input = content_of(seen->round.input);
    spec.spills_output =
        test->expected_path || (test->input_path && candidate->role != ROLE_REFERENCE);
    if (!suite->has_fixed_output_limit)
        spec.output_bytes = larger(spec.output_bytes, 2 * case_run_expected(seen, test).size);
    return spec;
}

static void run_once(struct task *task, struct worker *worker, const struct candidate *candidate,
                     const struct test_case *test)
{
    const struct suite *suite = task->suite;
    struct case_run *seen = case_run_start(task, worker);
    if (!open_file(task, test, &seen->input, test->input_path, &seen->run.fault) ||
        !open_file(task, test, &seen->expected, test->expected_path, &seen->run.fault))
        return;
    struct run_spec spec = spec_for(task, candidate, test, seen);
    if (c_rules_breach_of(spec.artifact)) {
        seen->run.artifact = spec.artifact;
        return;
    }
    struct checking checking = {.task = task,
                                .worker = worker,
                                .test = test,
                                .seen = seen,
                                .submission = &candidate->submission,
                                .input = spec.input,
                                .answer = case_run_expected(seen, test)};
    bool runs_itself = is_a_solution(candidate) && !candidate->answers.count;
    if (candidate->answers.count)
        spec.input = content_of(answers_for_case(candidate->answers, suite, test));
    if (runs_itself && !demands_plan(suite, test, seen, &spec))
        return;
    bool interacts = suite->interactor && runs_itself;
    if (interacts) {
        checker_interact(&checking, &spec);
    } else {
        seen->standard_input = spec.input;
        run_artifact(worker, &spec, &seen->run);
    }
    if (!is_a_solution(candidate) || (runs_itself && !demands_take_output(suite, test, seen)))
        return;
    if (!suite->checkers.count || (candidate->is_only_timed && !suite->most_passes) ||
        seen->failing_turn || !(test->has_expected || test->is_left_to_checker) ||
        !ending_is_clean(&seen->run, test->exit_status) ||
        (interacts && !checker_may_accept(&seen->interactor)))
        return;
    checking.output = spool_content(interacts ? &seen->log : &seen->run.outcome.output);
    checker_check(&checking, &seen->run.reply.answers);
}

bool case_ran_out_of_time(const struct case_run *seen)
{
    enum stop_reason stop = seen->run.outcome.usage.stop;
    return !seen->run.fault.count && (stop == STOP_CPU || stop == STOP_WALL);
}

static bool was_too_slow(const struct case_run *seen)
{
    enum stall stall = seen->interaction.stall;
    const struct job_usage *usage = &seen->run.outcome.usage;
    bool has_slept = usage->stop == STOP_WALL && usage->cpu_us < usage->wall_us / 10 &&
                     !seen->interactor.program; /* which no load would make it do */
    return case_ran_out_of_time(seen) && !has_slept && (!stall || stall == STALL_OF_SOLUTION) &&
           (!seen->interaction.interactor_ended_first || checker_may_accept(&seen->interactor));
}

/* Each failure costs a start, so a candidate that often fails there is soon left to fresh ones. */
static bool may_share_process(const struct task *task, const struct candidate *candidate,
                              const struct test_case *test)
{
    enum { FREE_FAILURES = 2 };
    const struct suite *suite = task->suite;
    return task->reuses_processes && candidate->role == ROLE_SOLUTION &&
           candidate->build.artifact_count == 1 &&
           candidate->build.artifacts->kit->language->can_stay && test->has_expected &&
           !test->files.count && !test->demands && !test->arguments.count &&
           !candidate->build.artifacts->data.count && !suite->interactor &&
           task_processes(task, candidate->build.artifacts->kit->language) == 1 &&
           !suite->most_passes &&
           candidate->shared_failures <= FREE_FAILURES + candidate->shared_passes / 2;
}

static bool passes_in_shared_process(struct task *task, struct worker *worker,
                                     struct candidate *candidate, const struct test_case *test)
{
    struct case_run *seen = &task->runs[worker->position];
    if (!may_share_process(task, candidate, test))
        return false;
    SCOPED(judgement_free) struct judgement judgement = {0};
    seen->shares_process = true;
    run_once(task, worker, candidate, test);
    seen->shares_process = false;
    judge_case(&judgement, task->suite, test, seen, "");
    ++*(judgement.verdict == VERDICT_AC ? &candidate->shared_passes : &candidate->shared_failures);
    return judgement.verdict == VERDICT_AC;
}

static void run_round(struct task *task, struct worker *worker, struct candidate *candidate,
                      const struct test_case *test)
{
    pthread_rwlock_t *quiet = &task->pool->quiet;
    const struct case_run *seen = &task->runs[worker->position];
    pthread_rwlock_rdlock(quiet);
    if (!passes_in_shared_process(task, worker, candidate, test))
        run_once(task, worker, candidate, test);
    /* As the sandbox does for a job that runs alone. */
    if (seen->run.fault.count && task->suite->interactor && !interrupt_is_pending())
        run_once(task, worker, candidate, test);
    pthread_rwlock_unlock(quiet);
    if (was_too_slow(seen) && candidate->role != ROLE_CHECKER && !candidate->is_known_to_be_slow) {
        pthread_rwlock_wrlock(quiet);
        if (!candidate->is_known_to_be_slow) {
            run_once(task, worker, candidate, test);
            candidate->is_known_to_be_slow = was_too_slow(seen);
        }
        pthread_rwlock_unlock(quiet);
    }
    heap_check(task, worker, candidate, test, run_once);
}

/* The last round is the one that is judged. Its time and memory are the most that any took. */
const struct case_run *case_run(struct task *task, struct worker *worker,
                                struct candidate *candidate, const struct test_case *test)
{
    const struct suite *suite = task->suite;
    struct case_run *seen = &task->runs[worker->position];
    struct job_usage most = {0}, *usage = &seen->run.outcome.usage;
    struct round round = {0};
    do {
        seen->round = round;
        run_round(task, worker, candidate, test);
        most.cpu_us = usage->cpu_us = larger(usage->cpu_us, most.cpu_us);
        most.wall_us = usage->wall_us = larger(usage->wall_us, most.wall_us);
        most.memory_kib = usage->memory_kib = larger(usage->memory_kib, most.memory_kib);
    } while (!interrupt_is_pending() &&
             (suite->most_passes ? passes_plan_next(suite, test, seen, &round)
                                 : suite->kind->plan_next_round &&
                                       suite->kind->plan_next_round(suite, test, seen, &round)));
    return seen;
}

struct series_of_cases {
    struct task *task;
    struct candidate *candidate;
    const struct test_case *cases;
    case_ran *ran;
    void *context;
    pthread_mutex_t lock;
};

static bool is_built(void *context, struct worker *worker, size_t program)
{
    (void)worker, (void)program;
    const struct series_of_cases *series = context;
    return series->candidate->build.status == BUILD_DONE;
}

static bool run_next(void *context, struct worker *worker, size_t program, size_t index)
{
    (void)program;
    struct series_of_cases *series = context;
    const struct case_run *seen =
        case_run(series->task, worker, series->candidate, &series->cases[index]);
    pthread_mutex_lock(&series->lock);
    bool goes_on = series->ran(series->context, index, seen);
    pthread_mutex_unlock(&series->lock);
    return goes_on;
}

void case_run_all(struct task *task, struct candidate *candidate, const struct test_case *cases,
                  size_t count, case_ran *ran, void *context)
{
    struct series_of_cases series = {task, candidate, cases,
                                     ran,  context,   PTHREAD_MUTEX_INITIALIZER};
    batch_run(task->pool, &(struct batch){.program_count = 1,
                                          .run_count = count,
                                          .width = task->width,
                                          .context = &series,
                                          .build = is_built,
                                          .run = run_next});
}
