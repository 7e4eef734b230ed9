/* Where a command's results go: standard output and the files of -o, set against any baseline. */
#pragma once

#include "judge/class/roll.h"
#include "judge/cli/command.h"
#include "judge/grading/resume_file.h"

struct outputs {
    const struct options *options;
    struct results results;
    struct results baseline;
    struct store store;
    struct resume_file resuming; /* has a file only with --resume */
    struct roll roll;            /* empty unless there is one suite, and it matters who is in it */
    struct gradebook gradebook;
    struct buffer filled_gradebook;
    uint64_t started_us;
    struct error suite_faults; /* mistakes that do not stop the grading, to be shown after it */
};

/* Before the work, so that none is lost to a mistyped path. Free them even after a failure. */
bool outputs_prepare(struct outputs *outputs, const struct options *options, struct error *error);

bool outputs_have_format(const struct outputs *outputs, void (*write)(const struct report *report));

bool outputs_is_for_stored_results(const char *path);

/* Whether the results are to be stored, and so may be resumed or merged. */
bool outputs_are_stored(const struct outputs *outputs);

/* Opens the files for stored results, unless that is done. Without it they are written at the end,
 * as is a file that is also the baseline.
 */
bool outputs_start_storing(struct outputs *outputs, struct error *error);

/* Writes all that it can, even after a failure, and returns what the results come to. */
enum exit_status outputs_finish(struct outputs *outputs, struct error *error);
void outputs_free(struct outputs *outputs);
