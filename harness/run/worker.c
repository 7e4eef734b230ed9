/* One build, or one case, on one worker. */
#include "harness/base/path.h"
#include "harness/run/runtime.h"
#include "harness/sandbox/machine.h"

void entrant_free(struct entrant *entrant)
{
    artifact_free(&entrant->artifact);
    for (size_t i = 0; i < entrant->part_count; i++)
        artifact_free(&entrant->parts[i]);
    free(entrant->parts);
    entrant->parts = NULL;
    entrant->part_count = 0;
    buffer_free(&entrant->notes);
    error_free(&entrant->fault);
}

static struct bay *open_bay(struct worker *worker, const struct kit *kit)
{
    struct bay *bay = &worker->bays[kit->language - languages];
    if (!bay->tools) {
        bay->tools = sandbox_create(worker->runner->confinement, &kit->tool_plan);
        bay->cases = sandbox_create(worker->runner->confinement, &kit->case_plan);
    }
    return bay;
}

static bool build(struct worker *worker, struct entrant *entrant, size_t only,
                  struct artifact *artifact)
{
    const struct submission *submission = entrant->candidate.submission;
    struct build_order order = {
        .lone_path = entrant->candidate.path, .only = only, .notes = &entrant->notes};
    if (submission && submission->refusal) {
        buffer_add_text(&artifact->messages, submission->refusal);
        return true;
    }
    if (submission)
        order = (struct build_order){
            {submission->files, submission->file_count}, NULL, only, &entrant->notes};
    return builder_build(entrant->kit, open_bay(worker, entrant->kit)->tools, order, artifact,
                         &entrant->fault);
}

/* So that a function that is missing or misdeclared costs only the cases that call it. */
static bool build_parts(struct worker *worker, struct entrant *entrant)
{
    SCOPED_BUFFER(messages);
    entrant->part_count = worker->runner->suite->function_count;
    entrant->parts = must_allocate(entrant->part_count, sizeof *entrant->parts);
    for (size_t i = 0; i < entrant->part_count; i++) {
        struct artifact *part = &entrant->parts[i];
        if (!build(worker, entrant, i, part))
            return false;
        entrant->artifact.is_built |= part->is_built;
        if (!bytes_contain(buffer_bytes(&messages), buffer_text(&part->messages)))
            buffer_add_bytes(&messages, buffer_bytes(&part->messages));
    }
    buffer_truncate(&entrant->artifact.messages, 0);
    buffer_add_bytes(&entrant->artifact.messages, buffer_bytes(&messages));
    return true;
}

void worker_build(struct worker *worker, struct entrant *entrant)
{
    struct runner *runner = worker->runner;
    pthread_rwlock_rdlock(&runner->quiet);
    entrant->kit = runner->builder.kits[candidate_language(&entrant->candidate) - languages];
    bool can_split = runner->suite->kind == SUITE_FUNCTION && runner->suite->function_count > 1;
    if (!build(worker, entrant, ALL_FUNCTIONS, &entrant->artifact) ||
        (can_split && !entrant->artifact.is_built && !build_parts(worker, entrant)))
        artifact_free(&entrant->artifact);
    pthread_rwlock_unlock(&runner->quiet);
    entrant->build_number = (runner->builds_made += 1 + entrant->part_count) - entrant->part_count;
}

static struct job job_for(const struct entrant *entrant, const struct test_case *test,
                          struct arena *arena)
{
    /* A sanitized case is slower through no fault of its own. */
    enum { SANITIZER_SLOWDOWN = 3, SANITIZER_START_US = 100 * 1000 };
    const struct kit *kit = entrant->kit;
    struct limits limits = entrant->is_the_suites_own ? limits_relaxed(kit->limits) : kit->limits;
    if (entrant->has_double_time) {
        limits.cpu_us *= 2;
        limits.wall_us *= 2;
    }
    if (kit->sanitize) {
        limits.cpu_us = SANITIZER_SLOWDOWN * limits.cpu_us + SANITIZER_START_US;
        limits.wall_us *= SANITIZER_SLOWDOWN;
        limits.memory_bytes = sanitizer_memory_allowance(limits.memory_bytes);
    }
    struct job job = {
        .kind = kit->language->run                  ? JOB_EXECUTE
                : kit->suite->kind == SUITE_PROGRAM ? JOB_MAIN
                                                    : JOB_CALL,
        .input = test->input,
        .files = test->files,
        .limits = {limits.cpu_us, limits_wall_us(&limits), limits.memory_bytes / KIB},
        .output_bytes = larger(limits.output_bytes, 2 * test->expected.size),
    };
    const char *name = path_name(entrant->candidate.path);
    if (job.kind == JOB_MAIN)
        words_add(
            arena, &job.arguments,
            arena_text(arena, (struct bytes){name, strlen(name) - strlen(path_extension(name))}));
    words_add_all(arena, &job.arguments, &test->arguments);
    return job;
}

static bool stage(struct bay *bay, const struct artifact *artifact, uint64_t build_number,
                  struct error *error)
{
    if (bay->staged_build == build_number)
        return true;
    bay->staged_build = 0;
    if (!sandbox_stage(bay->cases, STAGED_LIBRARY, buffer_bytes(&artifact->product), error))
        return false;
    bay->staged_build = build_number;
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
    struct kit *kit = entrant->kit;
    struct bay *bay = open_bay(worker, kit);
    struct observation *seen = &worker->observation;
    seen->limits = job->limits;
    seen->output_bytes = job->output_bytes;
    seen->is_sanitized = kit->sanitize;
    seen->language = kit->language;
    size_t part =
        entrant->parts && seen->calls.count ? (size_t)seen->calls.items->items[0].integer : 0;
    const struct artifact *artifact = entrant->parts ? &entrant->parts[part] : &entrant->artifact;
    seen->refusal = artifact->is_built ? NULL : buffer_text(&artifact->messages);
    if (seen->refusal) {
        outcome_reset(&seen->outcome);
        seen->reply = (struct reply){0};
        return;
    }
    if (!stage(bay, artifact, entrant->build_number + part, &seen->fault) ||
        !(kit->language->run ? runtime_run(kit, bay, job, entrant->parts ? part : ALL_FUNCTIONS,
                                           &seen->outcome, &seen->fault)
                             : sandbox_run(bay->cases, job, &seen->outcome, &seen->fault)))
        return;
    seen->reply = reply_read(&seen->arena, buffer_bytes(&seen->outcome.reply), value_count);
    if (kit->language->can_sanitize && !outcome_is_clean(&seen->outcome))
        sanitizer_read(&seen->finding, buffer_bytes(&seen->outcome.errors), kit->sanitize,
                       buffer_bytes(&artifact->product), &kit->toolchain, bay->tools);
}

static void observe(struct worker *worker, const struct entrant *entrant,
                    const struct test_case *test)
{
    struct observation *seen = &worker->observation;
    forget(seen);
    struct job job = job_for(entrant, test, &seen->arena);
    if (worker->runner->suite->kind != SUITE_PROGRAM)
        seen->calls = value_decoded(&seen->arena, test->input);
    observe_job(worker, entrant, &job, seen->calls.count);
}

bool worker_pin(struct worker *worker, bool pins)
{
    bool is_done = machine_keep_to_one_core(pins);
    for (size_t i = 0; i < LANGUAGE_MOST; i++)
        if (worker->bays[i].cases)
            sandbox_restart(worker->bays[i].cases);
    return is_done;
}

const struct observation *worker_time(struct worker *worker, const struct entrant *entrant,
                                      const struct test_case *cases, size_t count,
                                      struct timing_plan plan)
{
    /* Arguments take several times their encoded size, and are kept twice. */
    enum { BYTES_PER_INPUT_BYTE = 32, BYTES_PER_PASS = 64 };
    const struct limits *limits = &entrant->kit->limits;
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
        .kind = entrant->kit->language->run ? JOB_EXECUTE : JOB_CALL,
        .input = buffer_bytes(&request),
        .files =
            cases->files, /* cases whose files differ come out wrong, and are then timed apart */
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
        open_bay(worker, entrant->kit)->staged_build =
            0; /* something that tidies temporary files may have taken it */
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
