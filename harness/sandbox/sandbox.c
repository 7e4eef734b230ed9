#include "harness/sandbox/sandbox.h"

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

struct sandbox {
    struct confinement *confinement;
    struct sandbox_plan plan;
    uint64_t stage_mark;
    struct arena arena;
    const char *folder;
    const char *stage;
    const char *work;
    bool has_folders;
    bool work_is_used;
    bool work_is_new; /* to the spawner */
    pid_t spawner;
    int control_fd;
    bool is_hosted;
    bool host_has_failed;
    const struct sleep_listener *listener;
    struct staying_job staying;
    struct buffer staying_command;
};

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

/* Kills the spawner's process group, which holds its jobs. The spawner is not reaped until then, so
 * the group's number cannot have been reused. */
static void stop_spawner(struct sandbox *sandbox)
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
        stop_spawner(sandbox);
    sandbox->work_is_used |= report.used_work;
}

void sandbox_set_restart(struct sandbox_set *set)
{
    for (size_t i = 0; i < COUNT_OF(set->items) && set->items[i]; i++)
        stop_spawner(set->items[i]);
}

void sandbox_destroy(struct sandbox *sandbox)
{
    if (!sandbox)
        return;
    stop_spawner(sandbox);
    if (sandbox->has_folders)
        folder_remove(sandbox->folder);
    buffer_free(&sandbox->staying_command);
    arena_free(&sandbox->arena);
    free(sandbox);
}

static bool are_same_words(const struct words *a, const struct words *b)
{
    bool same = a->count == b->count;
    for (size_t i = 0; same && i < a->count; i++)
        same = same_text(a->items[i], b->items[i]);
    return same;
}

static bool are_same_plans(const struct sandbox_plan *a, const struct sandbox_plan *b)
{
    return a->runs_tools == b->runs_tools && a->runs_trees == b->runs_trees &&
           a->builds == b->builds && a->memory_bytes == b->memory_bytes &&
           a->stack_bytes == b->stack_bytes && a->probes_sockets == b->probes_sockets &&
           are_same_words(&a->environment, &b->environment) &&
           are_same_words(&a->trees, &b->trees) && are_same_words(&a->host, &b->host);
}

struct sandbox *sandbox_for(struct sandbox_set *set, const struct sandbox_plan *plan)
{
    size_t at = 0;
    while (at + 1 < COUNT_OF(set->items) && set->items[at] &&
           !are_same_plans(&set->items[at]->plan, plan))
        at++;
    struct sandbox *sandbox = set->items[at];
    if (!sandbox || !are_same_plans(&sandbox->plan, plan)) {
        sandbox_destroy(sandbox);
        sandbox = sandbox_create(set->confinement, plan);
    }
    sandbox->listener = plan->runs_tools ? NULL : &set->listener;
    memmove(&set->items[1], &set->items[0], at * sizeof(struct sandbox *));
    return set->items[0] = sandbox;
}

void sandbox_set_free(struct sandbox_set *set)
{
    for (size_t i = 0; i < COUNT_OF(set->items); i++)
        sandbox_destroy(set->items[i]);
    memset(set->items, 0, sizeof set->items);
}

static bool make_folders(struct sandbox *sandbox, struct error *error)
{
    if (!sandbox->has_folders)
        sandbox->has_folders = folder_make(sandbox->stage) && folder_make(sandbox->work);
    return sandbox->has_folders || error_machine_errno(error, "cannot make %s", sandbox->folder);
}

bool sandbox_clear_stage(struct sandbox *sandbox, struct error *error)
{
    /* A resident compiler serves one stage after another, but a candidate ends with its stage. */
    if (!sandbox->plan.runs_tools)
        sandbox_dismiss(sandbox);
    sandbox->stage_mark = 0;
    return make_folders(sandbox, error) &&
           (folder_empty(sandbox->stage) ||
            error_machine_errno(error, "cannot empty %s", sandbox->stage));
}

bool sandbox_stage_content(struct sandbox *sandbox, const char *name, struct content content,
                           struct error *error)
{
    SCOPED_ARENA(arena);
    const char *path = path_join(&arena, sandbox->stage, name);
    if (!make_folders(sandbox, error))
        return false;
    if (text_ends_with(name, "/"))
        return folder_make(path) || error_machine_errno(error, "cannot make %s", path);
    if (strchr(name, '/'))
        folder_make(path_folder(&arena, path));
    SCOPED(release_fd) int fd = file_create_empty(path);
    return (fd >= 0 && content_write(content, fd)) ||
           error_machine_errno(error, "cannot write %s", path);
}

bool sandbox_stage(struct sandbox *sandbox, const char *name, struct bytes content,
                   struct error *error)
{
    return sandbox_stage_content(sandbox, name, content_of(content), error);
}

bool sandbox_stage_files(struct sandbox *sandbox, struct named_files files, struct error *error)
{
    for (size_t i = 0; i < files.count; i++)
        if (!sandbox_stage(sandbox, files.items[i].name, files.items[i].content, error))
            return false;
    return true;
}

uint64_t *sandbox_stage_mark(struct sandbox *sandbox)
{
    return &sandbox->stage_mark;
}

bool sandbox_stage_link(struct sandbox *sandbox, const char *name, const char *path,
                        struct error *error)
{
    SCOPED_ARENA(arena);
    SCOPED_BUFFER(content);
    if (link(path, path_join(&arena, sandbox->stage, name)) == 0)
        return true;
    return file_read(path, GIB, &content)
               ? sandbox_stage(sandbox, name, buffer_bytes(&content), error)
               : error_machine_errno(error, "cannot read %s", path);
}

const char *sandbox_work_folder(const struct sandbox *sandbox)
{
    return sandbox->work;
}

const char *sandbox_stage_inside(const struct sandbox *sandbox)
{
    return sandbox->confinement->layers & LAYER_NAMESPACES ? INSIDE_STAGE : sandbox->stage;
}

const char *sandbox_work_inside(const struct sandbox *sandbox)
{
    return sandbox->confinement->layers & LAYER_NAMESPACES ? INSIDE_SHARED_WORK : sandbox->work;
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
        stop_spawner(sandbox);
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
    bool ran = prepare_turn(sandbox, job, error) && make_folders(sandbox, error) &&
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
        stop_spawner(sandbox);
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
