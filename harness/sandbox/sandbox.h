/* The one way to run a process: a sandbox runs jobs one at a time, each in a fresh process. */
#pragma once

#include "harness/sandbox/confinement.h"
#include "harness/sandbox/outcome.h"

struct sandbox_plan {
    bool runs_tools;          /* see struct spawner_setup */
    uint64_t memory_bytes;    /* for a tool, of each process; for a candidate, of its stack */
    struct words trees;       /* the files and folders that jobs may read */
    struct words environment; /* NAME=VALUE; there is nothing else but HOME and TMPDIR */
    bool probes_sockets;
    uint64_t stack_bytes; /* of a tool; 0 for the usual */
    bool runs_trees;      /* these two are as in struct spawner_setup */
    bool builds;

    /* A command that starts an interpreter as the spawner's host, when the library's path is added.
     * A job with the argument `hosted_word` is then forked from it. If it does not start, or is
     * empty, such a job is executed like any other. */
    struct words host;
    const char *hosted_word;
};

/* Is told when a job begins to do nothing but wait, and when that is over. */
struct sleep_listener {
    void (*hear)(void *context, bool is_asleep);
    void *context;
};

/* Pipes to another job, in place of a job's input and output. Such a job is tried only once, and
 * has no wall-clock limit: `hear` gets a pulse every few hundredths of a second, and ends the job
 * as STOP_WALL by returning true. */
struct wires {
    int input_fd;
    int output_fd;
    bool (*hear)(void *context, const struct pulse *pulse);
    void *context;
};

/* A terminal in place of a job's three streams. Each line is typed when the job waits for input.
 * When it waits after the last, it is given the end of its input once, or else it is ended. */
struct typing {
    struct words lines; /* each shorter than TYPING_MOST_BYTES, without its line feed */
    bool ends_input;
};

enum { TYPING_MOST_BYTES = 4000 };

struct job {
    enum job_kind kind;
    struct words arguments;
    struct content input;
    const struct wires *wires;     /* or NULL */
    const struct typing *typing;   /* or NULL */
    const struct words *collects;  /* as for a JOB_COLLECT, which follows it; or NULL */
    uint64_t most_collected_bytes; /* of each */
    struct named_files files; /* for its working folder; a name that ends in a slash is a folder */
    bool seals_work;          /* it may then change nothing there */
    bool spills_output;       /* to a file, when there is much of it */
    bool errors_are_free;     /* they do not count towards `output_bytes` */
    bool takes_turns;         /* see protocol.h */
    bool stays; /* for a later job with the same arguments, until the sandbox is wanted otherwise */
    bool watches_heap;     /* see struct spawner_request */
    unsigned failing_turn; /* see FAILING_TURN_VARIABLE; 0 for none */
    struct job_limits limits;
    uint64_t output_bytes; /* for all that it writes to the grader */
};

/* From a job's working folder, at every level of confinement. */
#define STAGE_FROM_WORK "../stage/"

/* Starts nothing yet. */
struct sandbox *sandbox_create(struct confinement *confinement, const struct sandbox_plan *plan);
void sandbox_destroy(struct sandbox *sandbox);

/* One thread's sandboxes, each kept for whatever has the same plan. Only `confinement` needs
 * setting. */
struct sandbox_set {
    struct confinement *confinement;
    struct sleep_listener listener; /* may be zero */
    struct sandbox *items[16];      /* the latest used first */
};

/* The sandbox stays valid until fifteen others have been asked for. */
struct sandbox *sandbox_for(struct sandbox_set *set, const struct sandbox_plan *plan);
void sandbox_set_free(struct sandbox_set *set);

/* The next jobs get new spawners, which inherit the cores of the thread that runs them. */
void sandbox_set_restart(struct sandbox_set *set);

/* Ends the job that stays there, if any. */
void sandbox_dismiss(struct sandbox *sandbox);

/* The stage holds the files that the next jobs may read, and nothing else. */
bool sandbox_clear_stage(struct sandbox *sandbox, struct error *error);
bool sandbox_stage(struct sandbox *sandbox, const char *name, struct bytes content,
                   struct error *error);

bool sandbox_stage_files(struct sandbox *sandbox, struct named_files files, struct error *error);

/* A number of the caller's for what is on the stage. Clearing the stage makes it 0. */
uint64_t *sandbox_stage_mark(struct sandbox *sandbox);

bool sandbox_stage_content(struct sandbox *sandbox, const char *name, struct content content,
                           struct error *error);

/* Stages a file of the run's scratch folder without copying it. */
bool sandbox_stage_link(struct sandbox *sandbox, const char *name, const char *path,
                        struct error *error);

bool sandbox_has_staged(const struct sandbox *sandbox, const char *name);

/* Where a tool's files are, until the next job. */
const char *sandbox_work_folder(const struct sandbox *sandbox);

/* Where a tool itself finds the stage and its working folder. */
const char *sandbox_stage_inside(const struct sandbox *sandbox);
const char *sandbox_work_inside(const struct sandbox *sandbox);

/* False if the disk under the working folder could not take the largest file that a job may write.
 */
bool sandbox_check_room(const struct sandbox *sandbox, struct error *error);

/* False only for a fault of the grader or the machine, and then after a second try with a new
 * spawner. Whatever the job itself does is an outcome. */
bool sandbox_run(struct sandbox *sandbox, const struct job *job, struct outcome *outcome,
                 struct error *error);
bool sandbox_run_once(struct sandbox *sandbox, const struct job *job, struct outcome *outcome,
                      struct error *error);
