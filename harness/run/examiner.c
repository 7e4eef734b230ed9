#include "harness/run/examiner.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/wait.h>

#include "harness/base/files.h"
#include "harness/base/path.h"
#include "harness/compile/scripted.h"
#include "harness/run/worker.h"
#include "judge/suite/kind.h"

#define FEEDBACK_FOLDER "rookjudge-feedback/"
#define LOG_FILE "rookjudge-log"
#define MOST_FEEDBACK_BYTES MIB /* from its start, and as much from its end */

/* It is built with the suite's compilers, but not with what the suite asks of candidates. */
static void make_suite(struct suite *own, const struct suite *parent)
{
    const struct limits *limits = &parent->limits;
    *own = (struct suite){.path = parent->path,
                          .limits = limits_default(),
                          .prelude = true,
                          .is_for_examiner = true,
                          .terms.errors_are_free = true,
                          .repairs_text = parent->repairs_text};
    own->limits.cpu_us = own->limits.wall_us = limits->checker_cpu_us;
    own->limits.memory_bytes = limits->checker_memory_bytes;
    own->limits.output_bytes = 128 * MIB;
    own->limits.compile_cpu_us =
        larger(limits->compile_cpu_us, 60 * SECOND_US); /* testlib is slow to compile */
    own->limits.compile_memory_bytes = larger(limits->compile_memory_bytes, GIB);
    own->languages = arena_allocate(&own->arena, LANGUAGE_MOST, sizeof *own->languages);
    for (size_t i = 0; parent->languages && languages[i].name; i++) {
        own->languages[i].compiler = parent->languages[i].compiler;
        if (parent->is_package)
            own->languages[i].flags = parent->languages[i].flags;
    }
}

bool examiner_open(struct examiner *examiner, const struct runner *parent,
                   const struct program *program, const char *role, struct error *error)
{
    *examiner = (struct examiner){.program = program};
    make_suite(&examiner->suite, parent->suite);
    struct entrant *entrant = &examiner->entrant;
    entrant->candidate = candidate_of_program(&examiner->suite.arena, parent->suite, role, program);
    entrant->is_known_to_be_slow = true;
    struct run_options options = {parent->worker_count, .warn = parent->options.warn};
    options.build.no_cache = !parent->builder.cache.folder;
    options.build.compilers = parent->options.build.compilers;
    examiner->runner = runner_open(parent->confinement, &examiner->suite,
                                   &(struct candidates){&entrant->candidate, 1}, &options, error);
    if (!examiner->runner)
        return false;
    if (program->has_scripts)
        scripted_prepare(&examiner->runner->builder);
    worker_build(examiner->runner->workers, entrant);
    if (entrant->fault.count)
        return error_machine(error, "the %s %s cannot be built: %s", role, entrant->candidate.path,
                             error_text(&entrant->fault));
    const char *messages = buffer_text(&entrant->artifact.messages);
    bool lacks_testlib =
        strstr(messages, "testlib.h: No such") || strstr(messages, "'testlib.h' file not found");
    return entrant->artifact.is_built ||
           error_input(error, "the %s %s does not compile%s:\n%.2000s", role,
                       entrant->candidate.path, lacks_testlib ? "; put testlib.h beside it" : "",
                       messages);
}

void examiner_close(struct examiner *examiner)
{
    entrant_free(&examiner->entrant);
    runner_close(examiner->runner);
    suite_free(&examiner->suite);
}

bool examination_is_favourable(const struct examination *examination)
{
    if (!examination->program)
        return false;
    const struct job_usage *usage = &examination->seen->outcome.usage;
    bool is_icpc = examination->program->convention == CONVENTION_ICPC;
    return usage->stop == STOP_NONE &&
           usage->status == W_EXITCODE(is_icpc ? ICPC_ACCEPTS : TESTLIB_ACCEPTS, 0);
}

bool examination_gives_points(const struct examination *examination)
{
    return examination->program && examination->program->convention == CONVENTION_TESTLIB &&
           examination->seen->outcome.usage.status == W_EXITCODE(TESTLIB_GIVES_POINTS, 0);
}

struct hearing {
    struct examiner *examiner;
    struct worker *worker; /* the examiner's own */
    struct sandbox *sandbox;
    struct arena *arena;
    struct error *error;
    struct test_case run;
};

static struct hearing begin(struct examiner *examiner, const struct worker *asker,
                            struct arena *arena, struct error *error)
{
    struct worker *worker = &examiner->runner->workers[asker - asker->runner->workers];
    return (struct hearing){examiner, worker, worker_sandbox(worker, &examiner->entrant), arena,
                            .error = error};
}

static bool show_file(struct hearing *hearing, const char *name, struct content content)
{
    words_add(hearing->arena, &hearing->run.arguments,
              path_join(hearing->arena, sandbox_stage_inside(hearing->sandbox), name));
    return sandbox_stage_content(hearing->sandbox, name, content, hearing->error);
}

static void offer_place(struct hearing *hearing, const char *name)
{
    words_add(hearing->arena, &hearing->run.arguments,
              path_join(hearing->arena, sandbox_work_inside(hearing->sandbox), name));
}

static bool show_exhibits(struct hearing *hearing, const struct exhibits *exhibits,
                          bool is_interactive)
{
    if (!show_file(hearing, "input", exhibits->input))
        return false;
    if (hearing->examiner->program->convention == CONVENTION_TESTLIB) {
        if (is_interactive)
            offer_place(hearing, LOG_FILE);
        return (is_interactive || show_file(hearing, "output", exhibits->output)) &&
               show_file(hearing, "answer", exhibits->answer);
    }
    if (!show_file(hearing, "answer", exhibits->answer))
        return false;
    offer_place(hearing, FEEDBACK_FOLDER);
    named_files_add(hearing->arena, &hearing->run.files,
                    (struct named_file){.name = FEEDBACK_FOLDER});
    for (const struct named_file *file = exhibits->source.items;
         file < exhibits->source.items + exhibits->source.count; file++)
        if (!bytes_start_with(bytes_of(file->name), GENERATED_PREFIX) &&
            strlen(file->name) < NAME_MAX)
            named_files_add(hearing->arena, &hearing->run.files, *file);
    return true;
}

/* -1 unless it is a plain file that is really there. */
static int open_left_file(const struct hearing *hearing, const char *name, uint64_t *size)
{
    const char *path = path_join(hearing->arena, sandbox_work_folder(hearing->sandbox), name);
    const char *real = path_resolve(hearing->arena, path);
    return real && same_text(real, path) ? file_open_untrusted(path, size) : -1;
}

static struct bytes feedback(const struct hearing *hearing, const char *name)
{
    struct content file = {0};
    SCOPED_BUFFER(text);
    SCOPED(release_fd)
    int fd = open_left_file(hearing, path_join(hearing->arena, FEEDBACK_FOLDER, name), &file.size);
    file.fd = fd;
    return fd >= 0 && content_read(file, 0, MOST_FEEDBACK_BYTES, &text) &&
                   content_read(file,
                                larger(file.size, 2 * MOST_FEEDBACK_BYTES) - MOST_FEEDBACK_BYTES,
                                MOST_FEEDBACK_BYTES, &text)
               ? arena_bytes(hearing->arena, buffer_bytes(&text))
               : (struct bytes){0};
}

static bool hear(struct hearing *hearing, const struct words *case_arguments,
                 const struct exhibits *exhibits, const struct wires *wires,
                 struct examination *examination)
{
    const struct program *program = hearing->examiner->program;
    struct observation *seen = &hearing->worker->observation;
    if (!show_exhibits(hearing, exhibits, wires != NULL))
        return false;
    words_add_all(hearing->arena, &hearing->run.arguments,
                  case_arguments ? case_arguments : &program->arguments);
    observation_forget(seen);
    struct job job = worker_job(&hearing->examiner->entrant, &hearing->run, hearing->arena);
    job.wires = wires;
    job.spills_output = true;
    if (program->convention == CONVENTION_ICPC && !wires)
        job.input = exhibits->output;
    worker_observe(hearing->worker, &hearing->examiner->entrant, &job, 0);
    if (seen->fault.count)
        return error_machine(hearing->error, "the %s could not be run: %s",
                             hearing->examiner->entrant.candidate.name, error_text(&seen->fault));
    *examination = (struct examination){program, .seen = seen};
    if (program->convention == CONVENTION_ICPC)
        *examination = (struct examination){program,
                                            seen,
                                            feedback(hearing, "judgemessage.txt"),
                                            feedback(hearing, "teammessage.txt"),
                                            feedback(hearing, "score.txt"),
                                            feedback(hearing, "score_multiplier.txt")};
    return true;
}

bool examiner_check(struct worker *worker, const struct test_case *test,
                    const struct exhibits *exhibits, struct arena *arena,
                    struct examination *examination, struct error *error)
{
    for (size_t i = 0; i < worker->runner->suite->checkers.count; i++) {
        struct hearing hearing = begin(&worker->runner->checkers[i], worker, arena, error);
        if (!hear(&hearing, test->settings ? &test->settings->checker_arguments[i] : NULL, exhibits,
                  NULL, examination))
            return false;
        if (!examination_is_favourable(examination))
            break;
    }
    return true;
}

static struct content as_line(struct arena *arena, json_t *value)
{
    SCOPED(release_memory) char *text = must_have(json_dumps(must_have(value), JSON_ENCODE_ANY));
    json_decref(value);
    return content_of(bytes_of(arena_printf(arena, "%s\n", text)));
}

bool examiner_check_values(struct worker *worker, const struct test_case *test,
                           const struct value *answers, struct arena *arena,
                           struct examination *examination, struct error *error)
{
    const struct suite *suite = worker->runner->suite;
    const struct exhibits exhibits = {
        as_line(arena, suite->kind->json_of_input(suite, test->input)),
        as_line(arena, suite->kind->json_of_answer(suite_encode(arena, answers))),
        .answer = as_line(arena, suite->kind->json_of_answer(test->expected))};
    return examiner_check(worker, test, &exhibits, arena, examination, error);
}

bool examiner_interact(struct worker *worker, const struct test_case *test,
                       const struct exhibits *exhibits, const struct wires *wires,
                       struct arena *arena, struct examination *examination, struct spool *log,
                       struct error *error)
{
    struct hearing hearing = begin(worker->runner->interactor, worker, arena, error);
    if (!hear(&hearing, test->settings ? test->settings->checker_arguments : NULL, exhibits, wires,
              examination))
        return false;
    log->fd =
        worker->runner->suite->checkers.count ? open_left_file(&hearing, LOG_FILE, &log->size) : -1;
    log->has_file = log->fd >= 0;
    return true;
}
