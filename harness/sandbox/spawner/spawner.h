/* What the spawner's files share. protocol.h describes its place in the whole. */
#pragma once

#include <stdnoreturn.h>
#include <sys/resource.h>
#include <sys/stat.h>

#include "harness/sandbox/kernel_abi.h"
#include "harness/sandbox/protocol.h"
#include "harness/sandbox/spawner/system_call.h"

struct spawner {
    struct spawner_setup setup;
    const char *stage; /* as a job sees them */
    const char *work;
    char library[SPAWNER_PATH_SIZE + sizeof STAGED_PROGRAM];
    pid_t pid;
    pid_t *thread_id_slot; /* where libc keeps the main thread's id */
    int exits_fd;
    int referee_fd;
    int gate_fd;       /* at which a job waits until it is traced */
    int signal_fds[2]; /* the pipes of a job that takes turns */
    int go_fds[2];
    uint64_t host_kib; /* what each job inherits of a host's memory */
    int ruleset_fd;
    int work_fd;
    struct stat fresh_work;
    struct spawner_request request; /* of the job that is running */
    dev_t terminal;                 /* that job's; or 0 */
};

/* In all of a job's processes together. */
static inline unsigned most_threads(const struct spawner *spawner)
{
    return spawner->setup.runs_trees ? 2 * SANDBOX_MOST_THREADS + spawner->request.limits.processes
                                     : SANDBOX_MOST_THREADS;
}

/* control.c */

/* Unless `succeeded`, tells the grader "cannot STEP" with errno, and exits. */
noreturn void fail_step(const char *step);

static inline void require(bool succeeded, const char *step)
{
    if (!succeeded)
        fail_step(step);
}

void control_send(const struct spawner_report *report);

/* Leaves a RUN's descriptors at 0 and up. Ends us and our jobs when the grader is gone. */
void control_receive(struct spawner_request *request);

/* Moves a descriptor of our own out of the way of the jobs' numbers. */
int keep_fd(int fd);
void close_fds(unsigned first, unsigned last);

/* filter.c */

void filter_install(struct spawner *spawner);

void erase_pass(void);

/* mounts.c */

void mounts_enter_new_root(const struct spawner_setup *setup, const char *work);
void mounts_renew_private_work(const char *work);

/* landlock.c */

int landlock_prepare(const struct spawner *spawner);

/* work.c */

/* Enters the working folder, which is new, and notes how it looks unused. */
void work_adopt(struct spawner *spawner);

/* After a job. True if it left something there that only the grader can clear. */
bool work_needs_clearing(struct spawner *spawner, struct job_usage *usage);

/* The time of the files that a job is given, by which they are told from its own. */
extern const struct timespec work_long_ago[2];

/* enter.c */

/* Returns only for a JOB_HOSTED. */
void enter_job(const struct spawner *spawner, const struct spawner_request *request);

/* watch.c */

/* Keeps the job within its limits, and returns when it has been reaped. */
void watch_job(struct spawner *spawner, pid_t pid, uint64_t started_us,
               struct spawner_report *report);

/* referee.c */

/* Decides on one referred system call. False if it is forbidden: it then never returns. */
bool referee_decide(const struct spawner *spawner, pid_t pid, struct job_usage *usage);

/* What becomes of a referred call. Anything else is an errno for it to fail with. */
enum { GO_AHEAD = 0, FORBIDDEN = -1, DONE = -2, REFUSED = -3, UNDECIDED = -4 };

/* The decision alone, noted in `usage`. It is never REFUSED or UNDECIDED. */
int referee_rule(const struct spawner *spawner, const struct seccomp_notif *notice, pid_t pid,
                 struct job_usage *usage);

/* trace.c */

void trace_prepare(struct spawner *spawner);
void trace_before_fork(void);
void trace_after_fork(const struct spawner *spawner, pid_t pid);

/* Lets a thread go on from a stop with this status. False if it has made a forbidden call. */
bool trace_resume(const struct spawner *spawner, pid_t first, pid_t thread, int status,
                  struct job_usage *usage);

/* own_files.c */

/* UNDECIDED unless the call is about a file's mode, owner, times, length or locks. */
int own_files_decide(const struct spawner *spawner, const struct seccomp_notif *notice);

/* collect.c */

noreturn void collect_files(char **names, uint64_t most_bytes);

/* sample.c */

struct sample {
    uint64_t cpu_us;
    uint64_t memory_kib;
    uint64_t stack_kib;
    uint64_t threads;
    uint64_t resident_kib;
};

struct processes {
    const pid_t *pids;
    size_t count;
    bool are_all; /* or else their children are looked at too */
};

struct sample sample_process(pid_t pid);

/* The memory that a fork of this process starts with. */
uint64_t sample_own_heap_kib(void);

/* False, with nothing changed, if there is no such process. */
bool sample_cpu_us(pid_t pid, uint64_t *cpu_us);
void sample_children(pid_t pid, void (*visit)(pid_t child));

/* Its share of the pages that it has resident, so that a sum counts each page once. It is slow. */
uint64_t sample_share_kib(pid_t pid);

/* The longest that a thread has waited for a core, and whether one is running or waiting now. */
uint64_t sample_waiting_us(struct processes processes, bool *runnable);

uint64_t sample_written_bytes(pid_t pid);

/* 0 unless a thread is blocked on the terminal, or without one on standard input. The number
 * changes if it wakes in between. */
uint64_t sample_blocked_read(struct processes processes, dev_t terminal, bool *is_blind);

static inline uint64_t rusage_cpu_us(const struct rusage *used)
{
    return (uint64_t)(used->ru_utime.tv_sec + used->ru_stime.tv_sec) * SECOND_US +
           (uint64_t)(used->ru_utime.tv_usec + used->ru_stime.tv_usec);
}

/* tree.c */

/* Finds the job's processes and reads their clocks. The next three answer as of then. */
struct processes tree_scan(void);
bool tree_has(pid_t pid);
bool tree_has_group(pid_t group);
uint64_t tree_cpu_us(void);

/* The last chance to read the clock of a process that nobody will wait for. */
void tree_note_exit(pid_t thread);

/* Shared anonymous memory need not be resident anywhere, so all that is asked for is added up. */
bool tree_may_share(uint64_t bytes, uint64_t most_bytes);

/* Reaps our children, and resumes those in a ptrace stop unless `tracer` is NULL. False if no child
 * is left. */
bool tree_reap(const struct spawner *tracer, pid_t first, struct job_usage *usage,
               bool *has_first_ended);

/* Returns when none is left. */
void tree_end(pid_t first, struct job_usage *usage, bool has_first_ended);
void tree_forget(void);
