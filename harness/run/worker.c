/* One build, or one case, on one worker. */
#include "harness/base/path.h"
#include "harness/run/runner.h"
#include "harness/sandbox/machine.h"

void entrant_free(struct entrant *entrant)
{
    artifact_free(&entrant->artifact);
    error_free(&entrant->fault);
}

void worker_build(struct worker *worker, struct entrant *entrant)
{
    struct runner *runner = worker->runner;
    pthread_rwlock_rdlock(&runner->quiet);
    if (!builder_build(&runner->builder, worker->tools, entrant->candidate.path, &entrant->artifact,
                       &entrant->fault))
        artifact_free(&entrant->artifact);
    pthread_rwlock_unlock(&runner->quiet);
    entrant->build_number = ++runner->builds_made;
}

static struct job job_for(const struct runner *runner, const struct entrant *entrant,
                          const struct test_case *test, struct arena *arena)
{
    /* A sanitized case is slower through no fault of its own. */
    enum { SANITIZER_SLOWDOWN = 3, SANITIZER_START_US = 100 * 1000 };
    const struct suite *suite = runner->suite;
    struct limits limits =
        entrant->is_the_suites_own ? limits_relaxed(suite->limits) : suite->limits;
    if (entrant->has_double_time) {
        limits.cpu_us *= 2;
        limits.wall_us *= 2;
    }
    if (runner->builder.c.sanitize) {
        limits.cpu_us = SANITIZER_SLOWDOWN * limits.cpu_us + SANITIZER_START_US;
        limits.wall_us *= SANITIZER_SLOWDOWN;
        limits.memory_bytes = sanitizer_memory_allowance(limits.memory_bytes);
    }
    struct job job = {
        .kind = suite->kind == SUITE_PROGRAM ? JOB_MAIN : JOB_CALL,
        .input = test->input,
        .limits = {limits.cpu_us, limits_wall_us(&limits), limits.memory_bytes / KIB},
        .output_bytes = larger(limits.output_bytes, 2 * test->expected.size),
    };
    if (job.kind == JOB_MAIN) {
        const char *name = path_name(entrant->candidate.path);
        words_add(
            arena, &job.arguments,
            arena_text(arena, (struct bytes){name, strlen(name) - strlen(path_extension(name))}));
        words_add_all(arena, &job.arguments, &test->arguments);
    }
    return job;
}

static bool stage(struct worker *worker, const struct entrant *entrant, struct error *error)
{
    if (worker->staged_build == entrant->build_number)
        return true;
    worker->staged_build = 0;
    if (!sandbox_stage(worker->cases, STAGED_LIBRARY, buffer_bytes(&entrant->artifact.product),
                       error))
        return false;
    worker->staged_build = entrant->build_number;
    return true;
}

static void forget(struct observation *seen)
{
    error_free(&seen->fault);
    arena_free(&seen->arena);
    buffer_free(&seen->finding.what);
    seen->finding = (struct finding){0};
    seen->calls = (struct value){0};
}

static void observe_job(struct worker *worker, const struct entrant *entrant, const struct job *job,
                        size_t value_count)
{
    struct builder *builder = &worker->runner->builder;
    struct observation *seen = &worker->observation;
    seen->limits = job->limits;
    seen->output_bytes = job->output_bytes;
    seen->is_sanitized = builder->c.sanitize;
    if (!stage(worker, entrant, &seen->fault) ||
        !sandbox_run(worker->cases, job, &seen->outcome, &seen->fault))
        return;
    seen->reply = reply_read(&seen->arena, buffer_bytes(&seen->outcome.reply), value_count);
    if (seen->is_sanitized && !outcome_is_clean(&seen->outcome))
        sanitizer_read(&seen->finding, buffer_bytes(&seen->outcome.errors),
                       buffer_bytes(&entrant->artifact.product), &builder->toolchain,
                       worker->tools);
}

static void observe(struct worker *worker, const struct entrant *entrant,
                    const struct test_case *test)
{
    struct observation *seen = &worker->observation;
    forget(seen);
    struct job job = job_for(worker->runner, entrant, test, &seen->arena);
    if (job.kind == JOB_CALL)
        seen->calls = value_decoded(&seen->arena, test->input);
    observe_job(worker, entrant, &job, seen->calls.count);
}

bool worker_pin(struct worker *worker)
{
    bool is_pinned = machine_keep_to_one_core(true);
    sandbox_restart(worker->cases);
    return is_pinned;
}

const struct observation *worker_time(struct worker *worker, const struct entrant *entrant,
                                      const struct test_case *cases, size_t count,
                                      struct timing_plan plan)
{
    /* Arguments take several times their encoded size, and are kept twice. */
    enum { BYTES_PER_INPUT_BYTE = 32, BYTES_PER_PASS = 64 };
    const struct limits *limits = &worker->runner->suite->limits;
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
        SECOND_US + smaller(count * limits->cpu_us, 20 * limits->cpu_us + 10 * SECOND_US);
    const struct job job = {
        .kind = JOB_CALL,
        .input = buffer_bytes(&request),
        .limits = {cpu_us, 3 * cpu_us,
                   (limits->memory_bytes + 16 * MIB + BYTES_PER_INPUT_BYTE * request.size) / KIB},
        .output_bytes = limits->output_bytes + 2 * answer_bytes * plan.passes,
    };
    forget(&worker->observation);
    observe_job(worker, entrant, &job, plan.passes * (call_count + 2) + 1);
    return &worker->observation;
}

static bool ran_out_of_time(const struct observation *seen)
{
    enum stop_reason stop = seen->outcome.usage.stop;
    return !seen->fault.count && (stop == STOP_CPU || stop == STOP_WALL);
}

const struct observation *worker_run(struct worker *worker, struct entrant *entrant,
                                     const struct test_case *test)
{
    pthread_rwlock_t *quiet = &worker->runner->quiet;
    const struct observation *seen = &worker->observation;
    pthread_rwlock_rdlock(quiet);
    observe(worker, entrant, test);
    if (!seen->fault.count && seen->reply.state == REPLY_UNCALLABLE) {
        worker->staged_build = 0; /* something that tidies temporary files may have taken it */
        observe(worker, entrant, test);
    }
    pthread_rwlock_unlock(quiet);
    if (ran_out_of_time(seen) && !entrant->is_known_to_be_slow) {
        pthread_rwlock_wrlock(quiet);
        if (!entrant->is_known_to_be_slow) {
            observe(worker, entrant, test);
            entrant->is_known_to_be_slow = ran_out_of_time(seen);
        }
        pthread_rwlock_unlock(quiet);
    }
    return seen;
}
