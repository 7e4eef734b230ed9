/* A code benchmark: tasks, each with tests that are put together with a sample into one program. */
#pragma once

#include "harness/base/map.h"
#include "judge/suite/benchmark/records.h"
#include "judge/suite/suite.h"

struct benchmark_task {
    const char *id;
    size_t line;
    const char *level; /* or NULL */
    struct bytes prompt;
    struct bytes tests;
    struct bytes reference; /* as a sample would have it; no data if there is none */
    bool may_go_unsampled;  /* it is outside the split that people are scored on */
    bool is_left_out;       /* by --case */
};

/* What a sample says. */
struct completion {
    struct bytes code;
    struct bytes prompt; /* in place of the task's; or no data */
    enum completion_form {
        COMPLETION_OF_PROMPT,
        COMPLETION_WHOLE, /* it needs no prompt */
        COMPLETION_CHAT,  /* the code is somewhere in it */
    } form;
};

/* How one benchmark has one language built and run. */
struct benchmark_language {
    const char *label; /* in the benchmark's own files */
    const char *key;
    const char *entry;
    const char *flags;
    const char *preamble; /* C++ has it precompiled; or NULL */
};

struct benchmark;

/* Adding one is a file here, and a row in benchmark.c. */
struct benchmark_format {
    const char *name;
    const char *fields; /* that each of its tasks has, separated by spaces */
    uint64_t cpu_us;
    const char *failing_word; /* the tests have failed if it is printed; or NULL */
    const struct benchmark_language *languages; /* until one has no key */
    enum results_layout {
        RESULTS_OF_HUMANEVAL,
        RESULTS_OF_HUMANEVAL_X,
        RESULTS_OF_MULTIPL_E
    } layout;

    /* Of a task's record or a sample's; NULL if it has none. Without this, it is `task_id`. */
    const char *(*id_of)(struct arena *arena, json_t *object);
    /* The label of a task's language. Without this, there is only one. */
    struct bytes (*language_of)(json_t *object);
    /* The task may borrow from the record. */
    void (*read_task)(struct arena *arena, json_t *object, struct benchmark_task *task);
    /* Adds all that comes before the tests. Without this, it is the prompt and the code. */
    void (*add_solution)(struct buffer *out, const struct benchmark_task *task,
                         struct completion completion);
};

/* For the formats that descend from HumanEval. */
struct bytes benchmark_prefix_of_id(json_t *object);
void benchmark_read_usual_task(struct arena *arena, json_t *object, struct benchmark_task *task);

extern const struct benchmark_format format_decompile;
extern const struct benchmark_format format_humaneval;
extern const struct benchmark_format format_humaneval_x;
extern const struct benchmark_format format_mbpp;
extern const struct benchmark_format format_mceval;
extern const struct benchmark_format format_multipl_e;

struct benchmark {
    struct arena arena;
    const char *path;
    const struct benchmark_format *format;
    const struct benchmark_language *language;
    struct benchmark_task *tasks;
    size_t task_count;
    struct map by_id;
    struct map by_prompt;
    struct buffer imports; /* see imports.h */
    bool is_evalplus;      /* it has its original's fields, but a hundred times the tests */
};

/* Free it even after a failure. */
bool benchmark_load(struct benchmark *benchmark, const char *path, struct error *error);
void benchmark_free(struct benchmark *benchmark);

/* NULL if the record has none. */
const char *benchmark_id_of(const struct benchmark *benchmark, struct arena *arena, json_t *object);

/* The program as the benchmark's own harness has it, or else one that also reports its end. */
void benchmark_add_program(struct buffer *out, const struct benchmark *benchmark,
                           const struct benchmark_task *task, struct completion completion,
                           bool reports_end);

/* Fills in all of a fresh suite but its name and its kind. It borrows from the benchmark. */
void benchmark_describe(const struct benchmark *benchmark, struct suite *suite);
