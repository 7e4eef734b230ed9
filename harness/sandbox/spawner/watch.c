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
    PULSE_EVERY_US = 20 * 1000,
    GROWTH_SPAN_US = 25 * 1000,
    FAST_GROWTH_KIB_PER_MS = 32,
    MOST_GRACE_US = 2 * 1000 * 1000,
};

struct watch {
    pid_t pid;
    struct job_limits limits;
    uint64_t started_us;
    uint64_t next_look_us;
    uint64_t next_heartbeat_us;
    struct sample earlier[2]; /* the older one is at least GROWTH_SPAN_US of CPU time ago */
    struct job_usage usage;
    bool sends_pulses;
    struct pulse pulse; /* the latest */
    uint64_t blocked_read;
};

static void stop(struct watch *watch, enum stop_reason reason)
{
    if (watch->usage.stop == STOP_NONE)
        watch->usage.stop = reason;
    call_with_pass(SYS_kill, watch->pid, SIGKILL, 0, 0, 0);
}

/* Waiting for a core is not the job's time. One that wants a core is left to the CPU limit. */
static bool is_past_wall_limit(const struct watch *watch, uint64_t elapsed_us)
{
    if (elapsed_us <= watch->limits.wall_us)
        return false;
    bool runnable = false;
    uint64_t waiting_us = sample_waiting_us(watch->pid, &runnable);
    return !runnable && elapsed_us > watch->limits.wall_us + waiting_us;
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
    /* The times lie within the wait: its start is taken after a look, and its end before one. */
    struct pulse pulse = {.now_us = monotonic_us(),
                          .cpu_us = cpu_us,
                          .written_bytes = sample_written_bytes(watch->pid)};
    sample_waiting_us(watch->pid, &pulse.is_runnable);
    uint64_t blocked_read = pulse.is_runnable ? 0 : sample_blocked_read(watch->pid);
    if (blocked_read)
        pulse.reading_since_us =
            blocked_read == watch->blocked_read ? watch->pulse.reading_since_us : monotonic_us();
    watch->blocked_read = blocked_read;
    watch->pulse = pulse;
    control_send(&(struct spawner_report){.kind = REPORT_PULSE, .pulse = pulse});
}

static void look(struct watch *watch, uint64_t now_us)
{
    struct sample sample = sample_process(watch->pid);
    watch->usage.memory_kib = larger(watch->usage.memory_kib, sample.memory_kib);
    watch->usage.stack_kib = larger(watch->usage.stack_kib, sample.stack_kib);
    watch->usage.met_thread_cap |= sample.threads > 2 * (uint64_t)SANDBOX_MOST_THREADS;
    if (sample.memory_kib > watch->limits.memory_kib)
        stop(watch, STOP_MEMORY);
    else if (sample.threads > 2 * (uint64_t)SANDBOX_MOST_THREADS) /* no referee held the cap */
        stop(watch, STOP_FORBIDDEN);
    else if (is_past_cpu_limit(watch, sample))
        stop(watch, STOP_CPU);
    else if (is_past_wall_limit(watch, now_us - watch->started_us))
        stop(watch, STOP_WALL);
    if (watch->sends_pulses && now_us >= watch->pulse.now_us + PULSE_EVERY_US)
        send_pulse(watch, sample.cpu_us);
    if (now_us >= watch->next_heartbeat_us) {
        control_send(&(struct spawner_report){.kind = REPORT_ALIVE});
        watch->next_heartbeat_us = now_us + SECOND_US;
    }
    watch->next_look_us = now_us + LOOK_EVERY_MS * MILLISECOND_US;
}

static uint64_t microseconds(struct timeval time)
{
    return (uint64_t)time.tv_sec * SECOND_US + (uint64_t)time.tv_usec;
}

static bool reap(struct watch *watch, int exits_fd)
{
    struct signalfd_siginfo notice;
    require(read(exits_fd, &notice, sizeof notice) > 0 || errno == EAGAIN, "learn of an exit");
    struct rusage used;
    pid_t reaped = wait4(watch->pid, &watch->usage.status, WNOHANG, &used);
    require(reaped >= 0, "wait for the job");
    if (reaped == 0)
        return false;
    watch->usage.wall_us = monotonic_us() - watch->started_us;
    watch->usage.cpu_us = microseconds(used.ru_utime) + microseconds(used.ru_stime);
    watch->usage.memory_kib = larger(watch->usage.memory_kib, (uint64_t)used.ru_maxrss);
    return true;
}

struct job_usage watch_job(const struct spawner *spawner, pid_t pid,
                           const struct spawner_request *request, uint64_t started_us)
{
    enum { EXITS, GRADER, REFEREE, SOURCE_COUNT };
    struct pollfd sources[SOURCE_COUNT] = {
        [EXITS] = {.fd = spawner->exits_fd, .events = POLLIN},
        [GRADER] = {.fd = SPAWNER_CONTROL_FD, .events = POLLIN},
        [REFEREE] = {.fd = spawner->referee_fd, .events = POLLIN},
    };
    struct watch watch = {
        .pid = pid,
        .limits = request->limits,
        .sends_pulses = request->wants_pulses,
        .started_us = started_us,
        .next_look_us = started_us + LOOK_EVERY_MS * MILLISECOND_US,
        .next_heartbeat_us = started_us + SECOND_US,
        .usage.forbidden_call = -1,
    };
    for (;;) {
        require(poll(sources, SOURCE_COUNT, LOOK_EVERY_MS) >= 0, "watch the job");
        if (sources[EXITS].revents && reap(&watch, spawner->exits_fd))
            return watch.usage;
        if (sources[GRADER].revents) {
            control_receive(&(struct spawner_request){0});
            stop(&watch, STOP_OUTPUT);
        }
        if ((sources[REFEREE].revents & POLLIN) && !referee_decide(spawner, pid, &watch.usage))
            stop(&watch, STOP_FORBIDDEN);
        uint64_t now_us = monotonic_us();
        if (now_us >= watch.next_look_us)
            look(&watch, now_us);
    }
}
