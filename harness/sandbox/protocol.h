/* How the grader and a spawner work together.
 *
 *   rookjudge        holds the answers; runs no candidate code
 *     spawner        small, freshly executed, confined once; pid 1 where there are namespaces
 *       run          forked for one job: finishes confining itself, runs it, dies
 *
 * They talk over one SOCK_SEQPACKET pair. The grader sends the set-up, the pass and the seccomp
 * filter, and gets READY or FAULT. Then each job is one RUN with descriptors attached, answered
 * by one ENDED. The spawner hands those descriptors to its child and never reads them, so nothing
 * of one run is in its memory when it forks the next. Output flows straight to the grader.
 *
 * A child whose confinement fails sends FAULT on the same socket. It closes that socket before
 * the candidate's first instruction, so a candidate cannot pass its own failure off as ours.
 *
 * The spawner and its children live under one seccomp filter, because installing a filter costs
 * more than all the rest of a run. The few calls that only the spawner may make (fork, kill,
 * mount) are allowed when their unused sixth argument is the pass: 64 random bits, which a child
 * erases before it runs anything untrusted.
 *
 * A runtime is slow to start, and two things make up for that. An interpreter may be the spawner's
 * host: it loads the spawner as a library, whose loop returns only in a forked child. And a driver
 * may work in turns. It writes a byte to JOB_SIGNAL_FD when the runtime is ready, before any of the
 * candidate's code, and its clocks start when it reads the answer from JOB_GO_FD. A later byte is
 * an exit status, and ends the turn. The spawner then kills the job, or if it stays, reports the
 * turn as ENDED and gives no answer until a RESUME. So a forged byte gains a candidate nothing. */
#pragma once

#include <linux/limits.h>
#include <signal.h>

#include "harness/base/basics.h"

enum sandbox_layer {
    LAYER_NAMESPACES = 1,
    LAYER_LANDLOCK = 2,
    LAYER_SECCOMP = 4,
};

/* The descriptors of a job, as its process finds them. */
enum {
    JOB_INPUT_FD,
    JOB_OUTPUT_FD,
    JOB_ERRORS_FD,
    JOB_REPLY_FD,
    JOB_ARGUMENTS_FD, /* optional, and gone before the job starts: files, then NUL-terminated
                         strings */
    JOB_FD_COUNT,
};

enum {
    SPAWNER_CONTROL_FD = JOB_FD_COUNT,
    SPAWNER_PATH_SIZE = 1024,
    SANDBOX_MOST_THREADS = 64,
    SANDBOX_MOST_FILES = 1024,
    SANDBOX_MOST_DESCRIPTORS = 64,
    /* A copy of the reply's descriptor, out of a command's way. */
    JOB_HEAP_FD = SANDBOX_MOST_DESCRIPTORS - 1,
    JOB_GO_FD = JOB_HEAP_FD - 1,
    JOB_SIGNAL_FD = JOB_GO_FD - 1,
    SANDBOX_CALL_NUMBERS = 512,
    SANDBOX_MOST_PROCESSES = 256,
    /* Replaces SANDBOX_MOST_FILES for a job that may start processes. */
    SANDBOX_MOST_TREE_FILES = 4096,
};

/* Where the stage and the working folder are mounted, with namespaces. */
#define INSIDE_STAGE "/stage"
#define INSIDE_PRIVATE_WORK "/tmp"
#define INSIDE_SHARED_WORK "/rookjudge-work" /* not /work, where people keep libraries */

/* For one file, and with namespaces for a private working folder as a whole. */
#define SANDBOX_FILE_BYTES (64 * MIB)
#define SANDBOX_TOOL_FILE_BYTES (192 * MIB) /* precompiled C++ headers need the room */
#define SANDBOX_BUILD_BYTES (256 * MIB)     /* for the private folder of a submission's own build */

struct spawner_setup {
    unsigned layers;
    bool has_referee; /* the filter refers some calls to the spawner */
    bool runs_tools;  /* jobs may start processes, and the grader reads their working folder */
    bool runs_trees;  /* jobs may start processes, which are all counted, measured and ended */
    bool traces;      /* their calls are referred by ptrace, and not by notification */
    bool builds;      /* the jobs are builds, which need more room */
    uint64_t memory_bytes;
    char root[SPAWNER_PATH_SIZE];  /* an empty folder to build the new root on */
    char stage[SPAWNER_PATH_SIZE]; /* what the job runs; read-only */
    char work[SPAWNER_PATH_SIZE];
    bool refused_calls[SANDBOX_CALL_NUMBERS]; /* of those referred, these only fail */
    char trees[8 * KIB]; /* readable files and folders: NUL-terminated, then an empty one */
};

enum job_kind {
    JOB_CALL,    /* load the stage's library and call its functions */
    JOB_MAIN,    /* load the stage's library and call its main */
    JOB_PROGRAM, /* execute the stage's program */
    JOB_EXECUTE, /* execute the first argument */
    JOB_COMMAND, /* the same, but it has no use for the reply's descriptor */
    JOB_HOSTED,  /* return into the host, which reads the arguments */
    JOB_COLLECT, /* print the files that the arguments name, or else all, as the last job left them
                  */
    JOB_PROBE,   /* exit 0 only if the confinement is seen to work */
};

/* Files travel as a NUL-terminated name, a uint64_t and that many bytes. A folder's name ends in a
 * slash. These stand in place of the size of a file that could not be collected. */
#define COLLECTED_NOT_PLAIN UINT64_MAX
#define COLLECTED_TOO_LARGE (UINT64_MAX - 1)
#define COLLECTED_UNREADABLE (UINT64_MAX - 2)

/* One of these comes before each name that a JOB_COLLECT is given. */
enum { COLLECT_ANYWAY = '+', COLLECT_IF_WRITTEN = '?' };

/* What a driver reads from JOB_GO_FD. */
enum { GO_ONCE = 'o', GO_STAYING = 's' };

/* On the stage. A job that stays has each turn's input there, and nothing on its standard input. */
#define STAGED_TURN "rookjudge-turn"

#define STEP_TRACE "trace the job"

/* Tells the driver which of the candidate's allocations is to fail, from 1. */
#define FAILING_TURN_VARIABLE "ROOKJUDGE_FAILING_TURN"

#define STAGED_PROGRAM "candidate.so"

struct job_limits {
    uint64_t cpu_us;
    uint64_t wall_us;
    uint64_t memory_kib;
    unsigned processes; /* at one time; 0 means 1 */
};

struct spawner_request {
    enum { REQUEST_RUN, REQUEST_RESUME, REQUEST_STOP } kind;
    enum job_kind job;
    bool work_was_replaced;
    bool seals_work;
    bool watches_heap; /* the job then has JOB_HEAP_FD */
    bool takes_turns;
    bool stays;
    bool reports_sleep;
    bool wants_pulses;
    bool is_on_terminal;
    bool keeps_work;       /* for a JOB_COLLECT, which has to come next */
    unsigned failing_turn; /* for FAILING_TURN_VARIABLE; or 0 */
    uint64_t files_size;
    uint64_t most_collected_bytes; /* of each file */
    struct job_limits limits;
};

/* Why a job was ended from outside. */
enum stop_reason {
    STOP_NONE,
    STOP_CPU,
    STOP_WALL,
    STOP_MEMORY,
    STOP_OUTPUT,
    STOP_FORBIDDEN,
};

/* What people, batch systems and the kernel send to end a process that has done no wrong. */
static inline bool is_ending_signal(int number)
{
    return number == SIGKILL || number == SIGTERM || number == SIGINT || number == SIGHUP;
}

/* All from the kernel, none from the job. Times and memory count from when its runtime was ready.
 */
struct job_usage {
    int status; /* as from wait */
    enum stop_reason stop;
    int forbidden_call;
    int refused_call; /* the latest that failed by the sandbox's doing, if there were any */
    unsigned refusals;
    unsigned most_threads; /* that it asked to have at once; 0 if it started none */
    bool signalled_itself;
    bool met_thread_cap;
    bool met_process_cap;
    bool was_forked; /* from a host */
    bool never_got_ready;
    uint64_t cpu_us;
    uint64_t wall_us;
    uint64_t memory_kib;
    uint64_t stack_kib;     /* at the last look */
    uint64_t refused_bytes; /* a single mapping larger than the machine's memory */
    char left_file[64];     /* the name, which the job chose, of a file that it wrote; or "" */
};

/* How a running job is doing. The times are by the monotonic clock. */
struct pulse {
    uint64_t now_us;
    uint64_t cpu_us;
    uint64_t written_bytes; /* 0 if the kernel does not count them */
    bool is_runnable;
    bool is_blind;             /* the kernel does not say what a thread waits for */
    uint64_t reading_since_us; /* when it began to wait for its input, without a break; or 0 */
};

struct spawner_report {
    enum {
        REPORT_READY,
        REPORT_FAULT,
        REPORT_ALIVE,
        REPORT_PULSE,
        REPORT_ASLEEP,
        REPORT_AWAKE,
        REPORT_ENDED
    } kind;
    struct pulse pulse;
    int fault_errno;
    char fault_step[64];
    bool stays; /* only its turn has ended */
    bool ended_between_turns;
    bool used_work;      /* the grader has to clear the working folder */
    bool has_stragglers; /* the grader has to end this spawner, and them with it */
    struct job_usage usage;
};
