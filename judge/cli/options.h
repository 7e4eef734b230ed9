/* The command line. */
#pragma once

#include "judge/analysis/sizes.h"
#include "judge/grading/task.h"
#include "judge/report/report.h"

/* A command takes the options of some of these groups. */
enum option_group {
    OPTIONS_REPORTING = 1 << 0,
    OPTIONS_RUNNING = 1 << 1,
    OPTIONS_SELECTING = 1 << 2,
    OPTIONS_DRAFTING = 1 << 3,
    OPTIONS_BASELINE = 1 << 4,
    OPTIONS_BUDGET = 1 << 5,
    OPTIONS_STRESS = 1 << 6,
    OPTIONS_COMPARE = 1 << 7,
    OPTIONS_FEEDBACK = 1 << 8,
    OPTIONS_CLASS = 1 << 9,
    OPTIONS_GRADEBOOK = 1 << 10,
    OPTIONS_AUTOGRADER = 1 << 11,
    OPTIONS_LONG_RUN = 1 << 12,
    OPTIONS_EVAL = 1 << 13,
    OPTIONS_CANDIDATES = 1 << 14,
    OPTIONS_HANDOUT = 1 << 15,
    OPTIONS_WATCH = 1 << 16,
};

struct options {
    struct arena arena;
    struct words operands;
    struct words submissions;
    const struct report_format *format;
    struct words output_paths;
    struct pool_options pool;
    struct task_options task;
    struct words prototypes;
    struct words baselines;
    struct words results_paths;
    uint32_t ks[MOST_KS]; /* any that are left over are 0 */

    struct words feedback_paths;
    struct words students;

    const char *resumed_path; /* these seven may be NULL */
    const char *gradebook;
    const char *grade_column;
    const char *adjustments;
    const char *unpack_folder;
    const char *handout_folder;
    const char *zip_path;
    uint64_t budget_us;                /* 0: the command's own */
    uint64_t sizes[GROWTH_MOST_SIZES]; /* ascending */
    size_t size_count;
    uint64_t seed;
    bool has_seed;
    bool saves;
    bool keeps_grades;
    bool watches;
    bool wants_help;
};

/* Options and operands may come in any order, until "--". */
bool options_parse(struct options *options, const char *command, unsigned groups, char **arguments,
                   struct error *error);
void options_free(struct options *options);
const char *options_sandbox_name(enum sandbox_mode mode);
void options_print_help(FILE *out, unsigned groups);

/* The format that a file's name asks for, or NULL. */
const struct report_format *options_format_of(const char *path);
