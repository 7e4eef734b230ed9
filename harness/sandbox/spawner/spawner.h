/* What the spawner's files share. protocol.h describes its place in the whole. */
#pragma once

#include <stdnoreturn.h>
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
    int ruleset_fd;
    int work_fd;
    struct stat fresh_work;
    bool work_is_sealed; /* for the job that is running */
};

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

noreturn void enter_job(const struct spawner *spawner, const struct spawner_request *request);

/* watch.c */

/* Keeps the job within its limits, and returns when it has been reaped. */
struct job_usage watch_job(const struct spawner *spawner, pid_t pid,
                           const struct spawner_request *request, uint64_t started_us);

/* referee.c */

/* Decides on one referred system call. False if it is forbidden: it then never returns. */
bool referee_decide(const struct spawner *spawner, pid_t pid, struct job_usage *usage);

/* What becomes of a referred call. Anything else is an errno for it to fail with. */
enum { GO_AHEAD = 0, FORBIDDEN = -1, DONE = -2, REFUSED = -3, UNDECIDED = -4 };

/* own_files.c */

/* UNDECIDED unless the call is about a file's mode, owner, times, length or locks. */
int own_files_decide(const struct spawner *spawner, const struct seccomp_notif *notice);

/* sample.c */

struct sample {
    uint64_t cpu_us;
    uint64_t memory_kib;
    uint64_t stack_kib;
    uint64_t threads;
};

struct sample sample_process(pid_t pid);

/* The longest that a thread of it or its children has waited for a core, and whether one is running
 * or waiting now. */
uint64_t sample_waiting_us(pid_t pid, bool *runnable);

uint64_t sample_written_bytes(pid_t pid);

/* 0 unless a thread is blocked on standard input. The number changes if it wakes in between. */
uint64_t sample_blocked_read(pid_t pid);
