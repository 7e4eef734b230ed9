/* One run of an artifact, in a fresh sandboxed process. */
#pragma once

#include "harness/run/pool.h"
#include "harness/value/heap_report.h"
#include "harness/value/reply.h"

struct run_spec {
    const struct artifact *artifact;
    struct words arguments;
    struct content input;
    struct named_files files; /* for its working folder, over the artifact's own data */
    const char *command; /* for a project: the line of sh that starts it, before the arguments */
    const struct typing *typing; /* or NULL */
    /* Files to read from the working folder afterwards, each within `output_bytes`. */
    struct words collects;
    size_t reply_values;      /* how many results its calls give; 0 to start it as a program */
    struct job_limits limits; /* a sanitizer's cost, and a runtime's, are added to these */
    uint64_t output_bytes;
    uint64_t heap_bytes;  /* what its stack, and a runtime's heap, are sized by */
    bool runs_tools;      /* it may start processes, and leave files to be collected */
    bool shares_process;  /* with the artifact's other such runs; only if its language `can_stay` */
    bool forbids_sockets; /* even to a tree of processes, whose sockets otherwise only fail */
    bool seals_work;      /* these three are as in struct job */
    bool spills_output;
    bool errors_are_free;
    unsigned failing_turn; /* as in struct job */
};

/* A zeroed one is empty. Each run that fills it reuses its memory. */
struct run_result {
    struct error fault;              /* if there is one, nothing else is known */
    const struct artifact *artifact; /* if this was not built, nothing was run */
    struct job_limits limits;
    uint64_t output_bytes;
    size_t reply_values;
    struct outcome outcome;
    struct reply reply;
    struct heap_report heap;
    struct sanitizer_report report;
    struct arena arena;
};

void run_result_reset(struct run_result *result);
void run_result_free(struct run_result *result);

void run_artifact(struct worker *worker, const struct run_spec *spec, struct run_result *result);

/* The steps of run_artifact, for a caller who has more to stage or to collect. run_stage resets the
 * result, and returns the sandbox with the artifact staged, or NULL if there is nothing to run.
 * Another thread may call run_staged. */
struct sandbox *run_stage(struct worker *worker, const struct run_spec *spec,
                          struct run_result *result);
void run_staged(struct sandbox *sandbox, const struct run_spec *spec, const struct wires *wires,
                struct run_result *result);
void run_explain(struct worker *worker, const struct run_spec *spec, struct run_result *result);

/* A file that the last run left in its working folder. -1 unless it is a plain one that is really
 * there. */
int run_collect(const struct sandbox *sandbox, const char *name, uint64_t *size);
