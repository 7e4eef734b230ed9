/* One case on one worker. */
#include "harness/run/worker.h"

#include <sys/wait.h>

#include "harness/archive/entry.h"
#include "harness/base/files.h"
#include "harness/base/interrupt.h"
#include "harness/base/path.h"
#include "harness/compile/scripted.h"
#include "harness/run/dialogue.h"
#include "harness/run/examiner.h"
#include "harness/run/runtime.h"
#include "harness/sandbox/machine.h"

struct bay *worker_bay(struct worker *worker, const struct kit *kit)
{
    struct bay *bay = &worker->bays[kit->language - languages];
    if (!bay->tools) {
        bay->tools = sandbox_create(worker->runner->confinement, &kit->tool_plan);
        bay->cases = sandbox_create(worker->runner->confinement, &kit->case_plan);
    }
    return bay;
}

struct sandbox *worker_sandbox(struct worker *worker, const struct entrant *entrant)
{
    return worker_bay(worker, entrant->kit)->cases;
}

/* Those of a checker's folder that are not its sources. */
static struct named_files with_own_data(struct arena *arena, struct named_files given,
                                        const struct submission *own)
{
    struct named_files all = {0};
    for (size_t i = 0; i < given.count; i++)
        named_files_add(arena, &all, given.items[i]);
    for (const struct named_file *file = own->files; file < own->files + own->file_count; file++)
        if (!language_of(file->name) && !entry_is_header(file->name) &&
            strlen(file->name) < NAME_MAX && !named_files_find(given, file->name))
            named_files_add(arena, &all, *file);
    return all;
}

struct job worker_job(const struct entrant *entrant, const struct test_case *test,
                      struct arena *arena)
{
    /* A sanitized case is slower through no fault of its own. */
    enum { SANITIZER_SLOWDOWN = 3, SANITIZER_START_US = 100 * 1000 };
    const struct kit *kit = entrant->kit;
    struct limits limits = entrant->is_the_suites_own ? limits_relaxed(kit->limits) : kit->limits;
    if (entrant->own_cpu_us) {
        limits.cpu_us = entrant->own_cpu_us;
        limits.wall_us = 0;
    }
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
        .kind = kit->language->run || entrant_is_scripted(entrant) ? JOB_EXECUTE
                : !kit->suite->interface.count                     ? JOB_MAIN
                                                                   : JOB_CALL,
        .input = content_of(test->input),
        .seals_work = kit->suite->terms.forbids_writing,
        .spills_output = test->expected_path || (test->input_path && !entrant->is_the_suites_own),
        .errors_are_free = kit->suite->terms.errors_are_free,
        .files = test->files,
        .limits = {limits.cpu_us, limits_wall_us(&limits), limits.memory_bytes / KIB},
        .output_bytes = larger(limits.output_bytes, 2 * test->expected.size),
    };
    if (entrant_is_scripted(entrant))
        scripted_add_command(arena, &job.arguments);
    else if (kit->suite->is_for_examiner)
        job.files = with_own_data(arena, job.files, entrant->candidate.submission);
    if (job.kind == JOB_MAIN)
        words_add(arena, &job.arguments,
                  arena_text(arena, path_without_extension(path_name(entrant->candidate.path))));
    words_add_all(arena, &job.arguments, &test->arguments);
    return job;
}

static bool stage(struct bay *bay, const struct entrant *entrant, const struct artifact *artifact,
                  uint64_t build_number, struct error *error)
{
    if (bay->staged_build == build_number)
        return true;
    bay->staged_build = 0;
    if (!(entrant_is_scripted(entrant)
              ? scripted_stage(bay->cases, artifact, error)
              : sandbox_stage(bay->cases, STAGED_LIBRARY, buffer_bytes(&artifact->product), error)))
        return false;
    bay->staged_build = build_number;
    return true;
}

void observation_forget(struct observation *seen)
{
    error_free(&seen->fault);
    arena_free(&seen->arena);
    buffer_free(&seen->finding.what);
    seen->finding = (struct finding){0};
    seen->calls = (struct value){0};
    seen->check = seen->interaction = (struct examination){0};
    seen->interactor_ended_first = false;
    seen->stall = STALL_NONE;
    spool_reset(&seen->input);
    spool_reset(&seen->expected);
}

void worker_observe(struct worker *worker, const struct entrant *entrant, const struct job *job,
                    size_t value_count)
{
    struct kit *kit = entrant->kit;
    struct bay *bay = worker_bay(worker, kit);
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
    if (!stage(bay, entrant, artifact, entrant->build_number + part, &seen->fault) ||
        !(kit->language->run ? runtime_run(kit, bay, job, entrant->parts ? part : ALL_FUNCTIONS,
                                           &seen->outcome, &seen->fault)
                             : sandbox_run(bay->cases, job, &seen->outcome, &seen->fault)))
        return;
    seen->reply = reply_read(&seen->arena, buffer_bytes(&seen->outcome.reply), value_count);
    if (kit->language->can_sanitize && !outcome_is_clean(&seen->outcome) &&
        (!kit->suite->is_for_examiner || outcome_signal(&seen->outcome)))
        sanitizer_read(&seen->finding, buffer_bytes(&seen->outcome.errors), kit->sanitize,
                       buffer_bytes(&artifact->product), &kit->toolchain, bay->tools);
}

static bool open_file(struct worker *worker, struct spool *spool, const char *path)
{
    const struct runner *runner = worker->runner;
    return !path ||
           spool_open(spool, path, runner->suite->repairs_text,
                      runner->confinement->scratch.path) ||
           error_machine_errno(&worker->observation.fault, "cannot read %s", path);
}

bool observation_ended_well(const struct observation *seen, const struct test_case *test)
{
    enum reply_state state = seen->reply.state;
    return !seen->fault.count && !seen->refusal && seen->outcome.usage.stop == STOP_NONE &&
           seen->outcome.usage.status == W_EXITCODE(test->exit_status, 0) &&
           !seen->finding.what.size &&
           (seen->calls.count ? state == REPLY_COMPLETE
                              : state != REPLY_UNCALLABLE && state != REPLY_EXCEPTION &&
                                    state != REPLY_OUT_OF_MEMORY);
}

static void observe(struct worker *worker, const struct entrant *entrant,
                    const struct test_case *test)
{
    const struct suite *suite = worker->runner->suite;
    struct observation *seen = &worker->observation;
    observation_forget(seen);
    if (!open_file(worker, &seen->input, test->input_path) ||
        !open_file(worker, &seen->expected, test->expected_path))
        return;
    struct job job = worker_job(entrant, test, &seen->arena);
    if (test->input_path)
        job.input = spool_content(&seen->input);
    if (!suite->terms.has_fixed_output_limit)
        job.output_bytes = larger(job.output_bytes, 2 * seen->expected.size);
    if (suite->interface.count)
        seen->calls = value_decoded(&seen->arena, test->input);
    struct exhibits exhibits = {job.input, .answer = observation_expected(seen, test),
                                .source = entrant->shown_files};
    SCOPED(spool_free) struct spool log = {0};
    if (suite->interactor)
        dialogue_run(worker, entrant, test, &job, &exhibits, &log);
    else
        worker_observe(worker, entrant, &job, seen->calls.count);
    if (!suite->checkers.count || entrant->is_only_timed || !observation_ended_well(seen, test) ||
        !(test->has_expected || test->is_left_to_checker) ||
        (suite->interactor && !examination_is_favourable(&seen->interaction)))
        return;
    exhibits.output = spool_content(suite->interactor ? &log : &seen->outcome.output);
    if (!suite->interface.count)
        examiner_check(worker, test, &exhibits, &seen->arena, &seen->check, &seen->fault);
    else
        examiner_check_values(worker, test, &seen->reply.answers, &seen->arena, &seen->check,
                              &seen->fault);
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
        .input = content_of(buffer_bytes(&request)),
        .files =
            cases->files, /* cases whose files differ come out wrong, and are then timed apart */
        .limits = {cpu_us, 3 * cpu_us,
                   (limits->memory_bytes + 16 * MIB + BYTES_PER_INPUT_BYTE * request.size) / KIB},
        .output_bytes = limits->output_bytes + 2 * answer_bytes * plan.passes,
    };
    observation_forget(&worker->observation);
    worker_observe(worker, entrant, &job, plan.passes * (call_count + 2) + 1);
    return &worker->observation;
}

static bool ran_out_of_time(const struct observation *seen)
{
    enum stop_reason stop = seen->outcome.usage.stop;
    bool is_decided =
        (seen->stall && seen->stall != STALL_OF_CANDIDATE) ||
        (seen->interactor_ended_first && !examination_is_favourable(&seen->interaction));
    return !seen->fault.count && !is_decided && (stop == STOP_CPU || stop == STOP_WALL);
}

const struct observation *worker_run(struct worker *worker, struct entrant *entrant,
                                     const struct test_case *test)
{
    pthread_rwlock_t *quiet = &worker->runner->quiet;
    const struct observation *seen = &worker->observation;
    pthread_rwlock_rdlock(quiet);
    observe(worker, entrant, test);
    if (!seen->fault.count && seen->reply.state == REPLY_UNCALLABLE) {
        /* Something that tidies temporary files may have taken it. */
        worker_bay(worker, entrant->kit)->staged_build = 0;
        observe(worker, entrant, test);
    }
    if (seen->fault.count && worker->runner->interactor && !interrupt_is_pending())
        observe(worker, entrant, test); /* as the sandbox does for a job that runs alone */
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
