/* Watching one job until it ends. */
#include <errno.h>
#include <poll.h>
#include <signal.h>
#include <sys/resource.h>
#include <sys/signalfd.h>
#include <sys/syscall.h>
#include <sys/wait.h>

#include "harness/sandbox/spawner/spawner.h"

enum {
    LOOK_EVERY_MS = 5,
    IDLE_LOOK_EVERY_MS = 20,
    SLEEP_SPAN_US = 20 * 1000,
    MOST_START_US = 20 * 1000 * 1000,
    PULSE_EVERY_US = 20 * 1000,
    GROWTH_SPAN_US = 25 * 1000,
    FAST_GROWTH_KIB_PER_MS = 32,
    MOST_GRACE_US = 2 * 1000 * 1000,
    MOST_LINGERING_US = 50 * 1000,
};

struct watch {
    struct spawner *spawner;
    enum { STARTING, WORKING, BETWEEN_TURNS, PAST_LAST_TURN } phase;
    struct job_usage turn; /* the usage of the last turn */
    uint64_t base_cpu_us;  /* these two are the runtime's, and not the job's */
    uint64_t base_kib;
    uint64_t base_waiting_us;
    bool is_asleep;
    uint64_t span_start_us; /* the start of the span over which `is_asleep` is judged */
    uint64_t span_start_cpu_us;
    pid_t pid;
    struct processes processes; /* as of the last look */
    bool has_ended;             /* the job's first process has ended */
    uint64_t ended_at_cpu_us;
    uint64_t looked_us;
    uint64_t looked_cpu_us;
    uint64_t idle_us;
    uint64_t next_shares_us;
    uint64_t shares_kib;
    struct job_limits limits;
    uint64_t started_us;
    uint64_t next_look_us;
    uint64_t next_heartbeat_us;
    struct sample earlier[2]; /* the older one is at least GROWTH_SPAN_US of CPU time ago */
    struct job_usage usage;
    struct pulse pulse; /* the latest */
    uint64_t blocked_read;
};

static void stop(struct watch *watch, enum stop_reason reason)
{
    if (watch->usage.stop == STOP_NONE)
        watch->usage.stop = reason;
    if (!watch->spawner->setup.runs_trees)
        call_with_pass(SYS_kill, watch->pid, SIGKILL, 0, 0, 0);
}

/* Waiting for a core is not the job's time. One that wants a core is left to the CPU limit. */
static bool is_past_wall_limit(const struct watch *watch, uint64_t elapsed_us)
{
    if (elapsed_us <= watch->limits.wall_us)
        return false;
    bool runnable = false;
    uint64_t waiting_us = sample_waiting_us(watch->processes, &runnable);
    return !runnable && elapsed_us > watch->limits.wall_us + waiting_us -
                                         smaller(waiting_us, watch->base_waiting_us);
}

/* What a process has waited for a core is lost when it ends, and one that waits to be typed at is
 * waiting for us. So for these jobs, the time in which nothing could run is added up. */
static bool is_idle_too_long(struct watch *watch, uint64_t now_us, uint64_t cpu_us)
{
    uint64_t span_us =
        smaller(now_us - watch->looked_us, 2 * (uint64_t)IDLE_LOOK_EVERY_MS * MILLISECOND_US);
    bool runnable = 2 * (cpu_us - watch->looked_cpu_us) > span_us;
    if (!runnable)
        sample_waiting_us(watch->processes, &runnable);
    watch->idle_us += runnable ? 0 : span_us;
    watch->looked_us = now_us;
    watch->looked_cpu_us = cpu_us;
    return !runnable && watch->idle_us + cpu_us - watch->base_cpu_us > watch->limits.wall_us;
}

/* Shares take time to add up, and can be counted twice while processes come and go. So they are
 * looked at only if they could make a new peak, and a peak has to be seen twice running. */
static struct sample sample_tree(struct watch *watch, uint64_t now_us)
{
    watch->processes = tree_scan();
    struct sample all = {.cpu_us = tree_cpu_us()};
    for (size_t i = 0; i < watch->processes.count; i++) {
        struct sample one = sample_process(watch->processes.pids[i]);
        all.memory_kib = larger(all.memory_kib, one.memory_kib);
        all.stack_kib = larger(all.stack_kib, one.stack_kib);
        all.resident_kib += one.resident_kib;
        all.threads += one.threads;
    }
    if (all.resident_kib <= larger(all.memory_kib, watch->usage.memory_kib)) {
        watch->shares_kib = 0;
    } else if (now_us >= watch->next_shares_us) {
        uint64_t before_kib = watch->shares_kib, started_us = monotonic_us();
        watch->shares_kib = 0;
        for (size_t i = 0; i < watch->processes.count; i++)
            watch->shares_kib += sample_share_kib(watch->processes.pids[i]);
        watch->next_shares_us = 2 * monotonic_us() - started_us;
        all.memory_kib = larger(all.memory_kib, smaller(before_kib, watch->shares_kib));
    }
    all.memory_kib = larger(all.memory_kib, watch->usage.memory_kib);
    return all;
}

/* Touching new memory takes time, much of it in a virtual machine. A job that runs out of time
 * while filling memory fast goes on a little, so that its outcome does not depend on that race. It
 * has failed either way. */
static bool is_past_cpu_limit(struct watch *watch, struct sample now)
{
    if (now.cpu_us >= watch->earlier[1].cpu_us + GROWTH_SPAN_US) {
        watch->earlier[0] = watch->earlier[1];
        watch->earlier[1] = now;
    }
    struct sample then = watch->earlier[0];
    uint64_t fast_kib = (now.cpu_us - then.cpu_us) / MILLISECOND_US * FAST_GROWTH_KIB_PER_MS;
    bool is_filling_memory = now.memory_kib > then.memory_kib + fast_kib;
    return now.cpu_us > watch->limits.cpu_us + (is_filling_memory ? MOST_GRACE_US : 0);
}

static void send_pulse(struct watch *watch, uint64_t cpu_us)
{
    /* A wait must not seem longer than it was, so `now_us` is read before the job is sampled, and
     * `reading_since_us` after. */
    struct pulse pulse = {.now_us = monotonic_us(),
                          .cpu_us = cpu_us,
                          .written_bytes = sample_written_bytes(watch->pid)};
    sample_waiting_us(watch->processes, &pulse.is_runnable);
    uint64_t blocked_read =
        pulse.is_runnable
            ? 0
            : sample_blocked_read(watch->processes, watch->spawner->terminal, &pulse.is_blind);
    if (blocked_read)
        pulse.reading_since_us =
            blocked_read == watch->blocked_read ? watch->pulse.reading_since_us : monotonic_us();
    watch->blocked_read = blocked_read;
    watch->pulse = pulse;
    control_send(&(struct spawner_report){.kind = REPORT_PULSE, .pulse = pulse});
}

/* A job that only waits leaves its core to others, and needs fewer looks. */
static void note_sleep(struct watch *watch, uint64_t now_us, uint64_t cpu_us)
{
    uint64_t span_us = now_us - watch->span_start_us;
    if (!watch->spawner->request.reports_sleep || watch->phase != WORKING ||
        span_us < SLEEP_SPAN_US)
        return;
    bool is_busy = cpu_us - watch->span_start_cpu_us > span_us / 8;
    if (!is_busy && !watch->is_asleep)
        sample_waiting_us(watch->processes, &is_busy);
    if (is_busy == watch->is_asleep)
        control_send(&(struct spawner_report){.kind = is_busy ? REPORT_AWAKE : REPORT_ASLEEP});
    watch->is_asleep = !is_busy;
    watch->span_start_us = now_us;
    watch->span_start_cpu_us = cpu_us;
}

static int look_every_ms(const struct watch *watch)
{
    return (watch->is_asleep && !watch->spawner->terminal) || watch->phase == BETWEEN_TURNS
               ? IDLE_LOOK_EVERY_MS
               : LOOK_EVERY_MS;
}

static struct sample sample_job(struct watch *watch, uint64_t now_us)
{
    return watch->spawner->setup.runs_trees ? sample_tree(watch, now_us)
                                            : sample_process(watch->pid);
}

static void look(struct watch *watch, uint64_t now_us)
{
    const struct spawner *spawner = watch->spawner;
    bool is_tree = spawner->setup.runs_trees;
    struct sample sample = sample_job(watch, now_us);
    struct job_usage *usage = &watch->usage;
    usage->memory_kib = larger(usage->memory_kib, sample.memory_kib);
    usage->stack_kib = larger(usage->stack_kib, sample.stack_kib);
    /* Only a referee can refuse a thread or a fork, so the caps are checked here as well. */
    bool has_too_many_threads = sample.threads > 2 * (uint64_t)most_threads(spawner);
    bool has_too_many_processes =
        is_tree && !spawner->setup.has_referee && watch->processes.count > watch->limits.processes;
    usage->met_thread_cap |= has_too_many_threads && !has_too_many_processes;
    usage->met_process_cap |= has_too_many_processes;
    if (sample.memory_kib > watch->limits.memory_kib)
        stop(watch, STOP_MEMORY);
    else if (has_too_many_threads || has_too_many_processes)
        stop(watch, STOP_FORBIDDEN);
    else if (is_past_cpu_limit(watch, sample))
        stop(watch, STOP_CPU);
    else if (is_tree || spawner->terminal ? is_idle_too_long(watch, now_us, sample.cpu_us)
                                          : is_past_wall_limit(watch, now_us - watch->started_us))
        stop(watch, STOP_WALL);
    note_sleep(watch, now_us, sample.cpu_us);
    if (spawner->terminal ||
        (spawner->request.wants_pulses && now_us >= watch->pulse.now_us + PULSE_EVERY_US))
        send_pulse(watch, sample.cpu_us);
    if (now_us >= watch->next_heartbeat_us && watch->phase != BETWEEN_TURNS) {
        control_send(&(struct spawner_report){.kind = REPORT_ALIVE});
        watch->next_heartbeat_us = now_us + SECOND_US;
    }
    watch->next_look_us = monotonic_us() + (uint64_t)look_every_ms(watch) * MILLISECOND_US;
}

static void take_notice(int exits_fd)
{
    struct signalfd_siginfo notice;
    require(read(exits_fd, &notice, sizeof notice) > 0 || errno == EAGAIN, "learn of an exit");
}

static bool reap(struct watch *watch)
{
    struct rusage used;
    pid_t reaped = wait4(watch->pid, &watch->usage.status, WNOHANG, &used);
    require(reaped >= 0, "wait for the job");
    if (reaped == 0)
        return false;
    watch->usage.wall_us = monotonic_us() - watch->started_us;
    watch->usage.cpu_us = rusage_cpu_us(&used);
    watch->usage.memory_kib = larger(watch->usage.memory_kib, (uint64_t)used.ru_maxrss);
    return true;
}

/* A child that its parent did not wait for may be about to print. It goes on for a moment, as long
 * as it has work to do. */
static bool is_lingering(struct watch *watch)
{
    bool runnable = false;
    sample_waiting_us(tree_scan(), &runnable);
    watch->ended_at_cpu_us = watch->ended_at_cpu_us ? watch->ended_at_cpu_us : tree_cpu_us();
    struct pollfd calls_on_us[] = {{watch->spawner->referee_fd, POLLIN, 0},
                                   {watch->spawner->exits_fd, POLLIN, 0}};
    runnable |= poll(calls_on_us, COUNT_OF(calls_on_us), 0) > 0;
    return runnable &&
           tree_cpu_us() < smaller(watch->ended_at_cpu_us + MOST_LINGERING_US,
                                   watch->limits.cpu_us / 2 + watch->ended_at_cpu_us / 2);
}

static bool end_tree_if_due(struct watch *watch)
{
    bool has_others = tree_reap(watch->spawner, watch->pid, &watch->usage, &watch->has_ended);
    if (has_others && watch->usage.stop == STOP_NONE && (!watch->has_ended || is_lingering(watch)))
        return false;
    tree_end(watch->pid, &watch->usage, watch->has_ended);
    watch->usage.wall_us = monotonic_us() - watch->started_us;
    watch->usage.cpu_us = tree_cpu_us();
    tree_forget();
    return true;
}

static void start_clocks(struct watch *watch, uint64_t cpu_us, uint64_t base_kib)
{
    watch->phase = WORKING;
    watch->base_cpu_us = watch->span_start_cpu_us = watch->looked_cpu_us = cpu_us;
    watch->base_kib = base_kib;
    watch->limits = watch->spawner->request.limits;
    watch->limits.cpu_us += cpu_us;
    watch->limits.memory_kib += base_kib;
    watch->span_start_us = watch->looked_us = watch->started_us;
    watch->next_look_us = watch->started_us + LOOK_EVERY_MS * MILLISECOND_US;
    watch->idle_us = watch->usage.refusals = 0;
    watch->is_asleep = false;
}

static void let_go(const struct watch *watch)
{
    const struct spawner *spawner = watch->spawner;
    ssize_t is_up_to_the_job =
        write(spawner->go_fds[1], &(char){spawner->request.stays ? GO_STAYING : GO_ONCE}, 1);
    (void)is_up_to_the_job;
}

static struct job_usage without_start(const struct watch *watch, struct job_usage usage)
{
    enum { PAGE_KIB = 4 };
    usage.cpu_us -= smaller(usage.cpu_us, watch->base_cpu_us);
    usage.memory_kib = larger(usage.memory_kib, watch->base_kib + PAGE_KIB) - watch->base_kib;
    usage.never_got_ready = watch->phase == STARTING;
    return usage;
}

static void end_turn(struct watch *watch, struct sample now, int status)
{
    const struct spawner *spawner = watch->spawner;
    watch->turn = watch->usage;
    watch->turn.status = W_EXITCODE(status, 0);
    watch->turn.cpu_us = now.cpu_us;
    watch->turn.wall_us = monotonic_us() - watch->started_us;
    watch->turn.memory_kib = larger(watch->turn.memory_kib, now.memory_kib);
    watch->turn = without_start(watch, watch->turn);
    if (!spawner->request.stays) {
        watch->phase = PAST_LAST_TURN;
        call_with_pass(SYS_kill, watch->pid, SIGKILL, 0, 0, 0);
        return;
    }
    control_send(&(struct spawner_report){.kind = REPORT_ENDED,
                                          .stays = true,
                                          .used_work = spawner->setup.runs_tools,
                                          .usage = watch->turn});
    start_clocks(watch, now.cpu_us, watch->base_kib);
    watch->phase = BETWEEN_TURNS;
    watch->limits.wall_us = UINT64_MAX;
}

/* A tree's other processes may still be at work, so it is left to end by itself. */
static void hear_signal(struct watch *watch)
{
    unsigned char status = 0;
    if (read(watch->spawner->signal_fds[0], &status, 1) != 1 || watch->usage.stop != STOP_NONE)
        return;
    struct sample now = sample_job(watch, monotonic_us());
    if (watch->phase == STARTING) {
        watch->base_waiting_us = sample_waiting_us(watch->processes, &(bool){false});
        watch->started_us = monotonic_us();
        start_clocks(watch, now.cpu_us, now.resident_kib);
        watch->usage.memory_kib = 0;
        let_go(watch);
    } else if (watch->spawner->setup.runs_trees) {
        let_go(watch);
    } else if (watch->phase == WORKING) {
        end_turn(watch, now, status);
    }
}

/* What a job uses between two turns is charged to the second. */
static void hear_grader(struct watch *watch)
{
    struct spawner_request request = {0};
    control_receive(&request);
    if (request.kind != REQUEST_RESUME || watch->phase != BETWEEN_TURNS) {
        stop(watch, STOP_OUTPUT);
    } else if (watch->usage.stop == STOP_NONE) {
        watch->spawner->request.limits = request.limits;
        watch->started_us = monotonic_us();
        start_clocks(watch, watch->base_cpu_us, watch->base_kib);
        let_go(watch);
    }
}

static void watch_until_end(struct watch *watch)
{
    enum { EXITS, GRADER, REFEREE, SIGNALS, SOURCE_COUNT };
    const struct spawner *spawner = watch->spawner;
    struct pollfd sources[SOURCE_COUNT] = {
        [EXITS] = {.fd = spawner->exits_fd, .events = POLLIN},
        [GRADER] = {.fd = SPAWNER_CONTROL_FD, .events = POLLIN},
        [REFEREE] = {.fd = spawner->referee_fd, .events = POLLIN},
        [SIGNALS] = {.fd = spawner->request.takes_turns ? spawner->signal_fds[0] : -1,
                     .events = POLLIN},
    };
    for (;;) {
        require(poll(sources, SOURCE_COUNT, look_every_ms(watch)) >= 0, "watch the job");
        if (sources[EXITS].revents)
            take_notice(spawner->exits_fd);
        if (sources[EXITS].revents && !spawner->setup.runs_trees && reap(watch))
            return;
        if (sources[GRADER].revents)
            hear_grader(watch);
        if ((sources[REFEREE].revents & POLLIN) &&
            !referee_decide(spawner, watch->pid, &watch->usage))
            stop(watch, STOP_FORBIDDEN);
        if (sources[SIGNALS].revents)
            hear_signal(watch);
        uint64_t now_us = monotonic_us();
        if (now_us >= watch->next_look_us && watch->phase != PAST_LAST_TURN)
            look(watch, now_us);
        if (spawner->setup.runs_trees && end_tree_if_due(watch))
            return;
    }
}

void watch_job(struct spawner *spawner, pid_t pid, uint64_t started_us,
               struct spawner_report *report)
{
    struct watch watch = {
        .spawner = spawner,
        .pid = pid,
        .processes = {&pid, 1, .are_all = false},
        .started_us = started_us,
        .next_heartbeat_us = started_us + SECOND_US,
        .usage = {.forbidden_call = -1, .was_forked = spawner->request.job == JOB_HOSTED},
    };
    start_clocks(&watch, 0, watch.usage.was_forked ? spawner->host_kib : 0);
    if (spawner->request.takes_turns) {
        watch.phase = STARTING;
        watch.limits.cpu_us = watch.limits.wall_us = MOST_START_US;
        watch.limits.memory_kib += GIB / KIB;
    }
    watch_until_end(&watch);
    report->usage = watch.phase == PAST_LAST_TURN ? watch.turn : without_start(&watch, watch.usage);
    report->ended_between_turns = watch.phase == BETWEEN_TURNS;
}
