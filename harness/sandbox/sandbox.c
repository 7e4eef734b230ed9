/* Starts a sandbox's spawner, and runs jobs through it. */
#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/wait.h>

#include "harness/base/files.h"
#include "harness/base/interrupt.h"
#include "harness/base/path.h"
#include "harness/base/text.h"
#include "harness/sandbox/exchange.h"
#include "harness/sandbox/launch.h"
#include "harness/sandbox/machine.h"
#include "harness/sandbox/sandbox_state.h"

struct sandbox *sandbox_create(struct confinement *confinement, const struct sandbox_plan *plan)
{
    struct sandbox *sandbox = must_allocate(1, sizeof *sandbox);
    *sandbox = (struct sandbox){.confinement = confinement, .plan = *plan, .control_fd = -1};
    sandbox->plan.trees = words_copy(&sandbox->arena, &plan->trees);
    sandbox->plan.environment = words_copy(&sandbox->arena, &plan->environment);
    sandbox->plan.host = words_copy(&sandbox->arena, &plan->host);
    sandbox->plan.hosted_word = arena_text(&sandbox->arena, bytes_of(plan->hosted_word));
    sandbox->folder = arena_printf(&sandbox->arena, "%s/%u", confinement->scratch.path,
                                   confinement->sandboxes_made++);
    sandbox->stage = path_join(&sandbox->arena, sandbox->folder, "stage");
    sandbox->work = path_join(&sandbox->arena, sandbox->folder, "work");
    return sandbox;
}

/* The spawner is not reaped until its group is killed, so the group's number cannot have been
 * reused. */
void sandbox_stop_spawner(struct sandbox *sandbox)
{
    if (sandbox->staying.is_there)
        exchange_dismiss(-1, &sandbox->staying, NULL, NULL);
    release_fd(&sandbox->control_fd);
    if (sandbox->spawner <= 0)
        return;
    /* Only the spawner knows a tree's processes. It ends them when its socket closes. */
    siginfo_t ended = {0};
    for (int waits = 0; sandbox->plan.runs_trees && !ended.si_pid && waits < 5000; waits++)
        if (waitid(P_PID, (id_t)sandbox->spawner, &ended, WEXITED | WNOHANG | WNOWAIT) == 0 &&
            !ended.si_pid)
            usleep(500);
    kill(-sandbox->spawner, SIGKILL);
    while (waitpid(sandbox->spawner, NULL, 0) < 0 && errno == EINTR)
        continue;
    sandbox->spawner = 0;
    sandbox->work_is_used = true;
}

void sandbox_dismiss(struct sandbox *sandbox)
{
    SCOPED_ERROR(only_costs_a_spawner);
    struct spawner_report report = {0};
    if (!sandbox->staying.is_there)
        return;
    if (!exchange_dismiss(sandbox->control_fd, &sandbox->staying, &report, &only_costs_a_spawner) ||
        report.has_stragglers)
        sandbox_stop_spawner(sandbox);
    sandbox->work_is_used |= report.used_work;
}

void sandbox_destroy(struct sandbox *sandbox)
{
    if (!sandbox)
        return;
    sandbox_stop_spawner(sandbox);
    if (sandbox->has_folders)
        folder_remove(sandbox->folder);
    buffer_free(&sandbox->staying_command);
    arena_free(&sandbox->arena);
    free(sandbox);
}

static bool describe(const struct sandbox *sandbox, struct spawner_setup *setup,
                     struct error *error)
{
    const struct sandbox_plan *plan = &sandbox->plan;
    setup->layers = sandbox->confinement->layers;
    setup->has_referee = sandbox->confinement->has_referee && !plan->runs_tools;
    setup->runs_tools = plan->runs_tools;
    setup->runs_trees = plan->runs_trees;
    setup->traces = plan->runs_trees && setup->has_referee && !sandbox->confinement->cannot_trace;
    setup->builds = plan->builds;
    setup->memory_bytes = plan->memory_bytes;
    memcpy(setup->refused_calls, sandbox->confinement->refused_calls, sizeof setup->refused_calls);
    snprintf(setup->root, sizeof setup->root, "%s/root", sandbox->folder);
    snprintf(setup->stage, sizeof setup->stage, "%s", sandbox->stage);
    snprintf(setup->work, sizeof setup->work, "%s", sandbox->work);
    size_t used = 0;
    for (size_t i = 0; i < plan->trees.count; i++) {
        size_t size = strlen(plan->trees.items[i]) + 1;
        if (used + size >= sizeof setup->trees)
            return error_machine(error, "the toolchain's paths are too long");
        memcpy(setup->trees + used, plan->trees.items[i], size);
        used += size;
    }
    return folder_make(setup->root) || error_machine_errno(error, "cannot make %s", setup->root);
}

/* The socket holds these until the spawner is there to read them. */
static bool send_setup(struct sandbox *sandbox, struct error *error)
{
    struct confinement *confinement = sandbox->confinement;
    struct spawner_setup setup = {0};
    if (!describe(sandbox, &setup, error) ||
        (setup.runs_trees && !confinement_holds_trees(confinement, error)))
        return false;
    struct bytes messages[3] = {{(const char *)&setup, sizeof setup}};
    if (setup.layers & LAYER_SECCOMP) {
        messages[1] = (struct bytes){(const char *)&confinement->pass, sizeof confinement->pass};
        messages[2] = confinement_filter(confinement, &setup, sandbox->plan.probes_sockets, error);
        if (!messages[2].data)
            return false;
    }
    for (size_t i = 0; i < COUNT_OF(messages) && messages[i].data; i++)
        if (send(sandbox->control_fd, messages[i].data, messages[i].size, MSG_NOSIGNAL) < 0)
            return error_machine_errno(error, "cannot reach the spawner");
    return true;
}

static bool start_spawner_in(struct sandbox *sandbox, const char *const *host, struct error *error)
{
    static const char *const no_environment[] = {NULL};
    const struct sandbox_plan *plan = &sandbox->plan;
    int ends[2];
    if (socketpair(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC, 0, ends) != 0)
        return error_machine_errno(error, "cannot make a socket for the spawner");
    sandbox->control_fd = ends[0];
    const struct launch launch = {
        .program_fd = sandbox->confinement->spawner_fd,
        .host = host,
        .control_fd = ends[1],
        .new_namespaces = sandbox->confinement->layers & LAYER_NAMESPACES,
        .stack_bytes = plan->runs_tools ? larger(plan->stack_bytes, 64 * MIB)
                                        : larger(plan->memory_bytes, MIB),
        .environment = plan->environment.count ? plan->environment.items : no_environment,
    };
    if (send_setup(sandbox, error))
        sandbox->spawner = launch_spawner(&launch, error);
    close(ends[1]);
    return sandbox->spawner > 0 && exchange_await_ready(sandbox->control_fd, error);
}

static bool start_spawner(struct sandbox *sandbox, struct error *error)
{
    SCOPED_ARENA(arena);
    SCOPED_ERROR(why_not);
    struct words host = words_copy(&arena, &sandbox->plan.host);
    const char *library = host.count && !sandbox->host_has_failed
                              ? confinement_spawner_library(sandbox->confinement)
                              : NULL;
    if (library)
        words_add(&arena, &host, library);
    sandbox->is_hosted = library && start_spawner_in(sandbox, host.items, &why_not);
    if (sandbox->is_hosted)
        return true;
    if (library) {
        sandbox_stop_spawner(sandbox);
        sandbox->work_is_used = false;
    }
    sandbox->host_has_failed = true;
    return start_spawner_in(sandbox, NULL, error);
}

/* A run gets a new folder, since an emptied one keeps traces. A tool's is mounted, so it stays. */
static bool clear_work(struct sandbox *sandbox, struct error *error)
{
    chmod(sandbox->work, 0700);
    bool cleared = sandbox->plan.runs_tools
                       ? folder_empty(sandbox->work)
                       : folder_remove(sandbox->work) && folder_make(sandbox->work);
    sandbox->work_is_used = !cleared;
    sandbox->work_is_new = !sandbox->plan.runs_tools;
    return cleared || error_machine_errno(error, "cannot clear %s", sandbox->work);
}

bool sandbox_check_room(const struct sandbox *sandbox, struct error *error)
{
    return machine_has_room(sandbox->work, SANDBOX_FILE_BYTES) ||
           error_machine(error, "the disk that holds %s is full; free some space, or set TMPDIR",
                         sandbox->confinement->scratch.path);
}

static bool was_killed(const struct outcome *outcome)
{
    /* On a terminal, Ctrl-C may have been typed. */
    return is_ending_signal(outcome_signal(outcome)) && !outcome->pauses.size &&
           outcome->usage.stop == STOP_NONE && !outcome->usage.signalled_itself;
}

/* Never the original, which the job could reopen for writing. The copy is on the stage, so that
 * Landlock lets it be reopened as /dev/stdin, and has lost its name before the job starts. */
static bool copy_large_input(struct sandbox *sandbox, struct content input, int *fd,
                             struct error *error)
{
    SCOPED_ARENA(arena);
    const char *name = "large input", *path = path_join(&arena, sandbox->stage, name);
    if (sandbox_stage_content(sandbox, name, input, error) &&
        (chmod(path, 0400) != 0 || (*fd = open(path, O_RDONLY | O_CLOEXEC)) < 0))
        error_machine_errno(error, "cannot read %s", path);
    unlink(path);
    return *fd >= 0;
}

/* A job that could not start a thread or a process may fail in any way, and we do not see that call
 * fail. So the kernel is asked afterwards. After a failure it has to have some room to spare, as
 * the jobs beside this one come and go. */
static bool check_processes(const struct sandbox *sandbox, const struct outcome *outcome,
                            struct error *error)
{
    enum { SPARE = 32 };
    unsigned threads = outcome->usage.most_threads;
    bool is_unwatched = sandbox->plan.runs_tools || !sandbox->confinement->has_referee;
    if (outcome_is_clean(outcome))
        return machine_check_processes(threads, error);
    return machine_check_processes(threads || is_unwatched ? threads + SPARE : 0, error);
}

static bool collect(struct sandbox *sandbox, const struct job *job, struct outcome *outcome,
                    struct spawner_report *report, struct error *error)
{
    SCOPED_ARENA(arena);
    SCOPED(outcome_free) struct outcome files = {0};
    struct job collecting = {
        .kind = JOB_COLLECT,
        .input = content_of(bytes_of("")),
        .most_collected_bytes = job->most_collected_bytes,
        .limits = {.cpu_us = 60 * SECOND_US, .wall_us = 600 * SECOND_US, .memory_kib = GIB / KIB},
        .output_bytes = SANDBOX_BUILD_BYTES};
    bool had_stragglers = report->has_stragglers;
    words_add(&arena, &collecting.arguments, "collect");
    words_add_all(&arena, &collecting.arguments, job->collects);
    if (!exchange_run(&(struct exchange_order){sandbox->control_fd, &collecting, -1,
                                               .spill_folder = sandbox->folder},
                      &files, report, error))
        return false;
    report->has_stragglers |= had_stragglers;
    outcome->collected = files.output.head;
    files.output.head = (struct buffer){0};
    outcome->collected_too_much = files.usage.stop == STOP_OUTPUT;
    return outcome_is_clean(&files) || outcome->collected_too_much ||
           error_machine(error, "cannot read the files that it left");
}

/* The file is written over, which is much quicker than making another. */
static bool prepare_turn(struct sandbox *sandbox, const struct job *job, struct error *error)
{
    SCOPED_ARENA(arena);
    const char *command = job->stays ? words_join(&arena, &job->arguments, "\n") : "";
    if (!job->stays || !same_text(command, buffer_text(&sandbox->staying_command)))
        sandbox_dismiss(sandbox);
    if (!job->stays)
        return true;
    buffer_truncate(&sandbox->staying_command, 0);
    buffer_add_text(&sandbox->staying_command, command);
    const char *path = path_join(&arena, sandbox->stage, STAGED_TURN);
    SCOPED(release_fd) int fd = open(path, O_WRONLY | O_CREAT | O_CLOEXEC, 0600);
    return (fd >= 0 && content_write(job->input, fd) &&
            ftruncate(fd, (off_t)job->input.size) == 0) ||
           error_machine_errno(error, "cannot write %s", path);
}

static bool exchange(struct sandbox *sandbox, const struct job *job, int input_fd,
                     struct outcome *outcome, struct spawner_report *report, struct error *error)
{
    const struct sleep_listener *listener = sandbox->listener;
    const struct exchange_order order = {
        .control_fd = sandbox->control_fd,
        .job = job,
        .input_fd = input_fd,
        .spill_folder = sandbox->folder,
        .work_was_replaced = sandbox->work_is_new,
        .is_hosted = sandbox->is_hosted && job->kind == JOB_EXECUTE &&
                     words_contain(&job->arguments, sandbox->plan.hosted_word),
        /* Each side of an interaction waits for the other, which does not count as sleep. */
        .listener = listener && listener->hear && !job->wires ? listener : NULL,
        .staying = job->stays ? &sandbox->staying : NULL};
    return exchange_run(&order, outcome, report, error);
}

bool sandbox_run_once(struct sandbox *sandbox, const struct job *job, struct outcome *outcome,
                      struct error *error)
{
    struct spawner_report report = {0};
    SCOPED(release_fd) int input_fd = -1;
    outcome_reset(outcome);
    bool ran = prepare_turn(sandbox, job, error) && sandbox_make_folders(sandbox, error) &&
               (!sandbox->work_is_used || clear_work(sandbox, error)) &&
               (sandbox->spawner > 0 || start_spawner(sandbox, error)) &&
               (content_is_held(job->input) || job->stays ||
                copy_large_input(sandbox, job->input, &input_fd, error)) &&
               exchange(sandbox, job, input_fd, outcome, &report, error) &&
               (!job->collects || collect(sandbox, job, outcome, &report, error));
    sandbox->work_is_new = false;
    sandbox->work_is_used |= report.used_work;
    if (!ran && report.kind == REPORT_FAULT && same_text(report.fault_step, STEP_TRACE))
        sandbox->confinement->cannot_trace = true; /* the second try does without */
    if (!ran)
        machine_check_processes(2, error);
    if (!ran || report.has_stragglers)
        sandbox_stop_spawner(sandbox);
    if (ran && report.ended_between_turns && outcome->was_resumed)
        return sandbox_run_once(sandbox, job, outcome, error);
    if (ran && !check_processes(sandbox, outcome, error))
        return false;
    /* Only a referee sees every signal that a job sends itself. */
    if (ran && sandbox->confinement->has_referee && was_killed(outcome))
        return error_machine(error, "it was killed from outside, perhaps for lack of memory");
    /* The run wrote to the host's disk. If that is full even without its files, writes may have
     * failed through no fault of its own. */
    if (ran && report.used_work && !sandbox->plan.runs_tools)
        return clear_work(sandbox, error) && sandbox_check_room(sandbox, error);
    return ran;
}

/* Whether the job met its wall-clock limit while the grader was stalled, as after Ctrl-Z or on a
 * machine that is swapping. */
static bool waited_for_us(const struct job *job, const struct outcome *outcome, unsigned share)
{
    return outcome->usage.stop == STOP_WALL && outcome->stalled_us > job->limits.wall_us / share;
}

bool sandbox_run(struct sandbox *sandbox, const struct job *job, struct outcome *outcome,
                 struct error *error)
{
    SCOPED_ERROR(first);
    if (job->wires)
        return sandbox_run_once(sandbox, job, outcome, error);
    if (sandbox_run_once(sandbox, job, outcome, &first) && !was_killed(outcome) &&
        !waited_for_us(job, outcome, 10))
        return true;
    if (interrupt_is_pending())
        return error_machine(error, "interrupted");
    return sandbox_run_once(sandbox, job, outcome, error) &&
           (!waited_for_us(job, outcome, 2) ||
            error_machine(
                error, "the grader itself was stalled, twice, while the wall-clock limit ran out"));
}
