/* A benchmark's samples as tasks. Each is a part of some thousands, so that the programs of only
 * one are in memory at a time. */
#pragma once

#include "judge/grading/task.h"
#include "judge/suite/benchmark/samples.h"

struct sample_part {
    const struct sample_set *set;
    size_t start;
    size_t count;
};

struct sample_parts {
    const struct benchmark *benchmark;
    const struct samples *samples;
    struct arena arena;
    struct sample_part *items;
    struct task *tasks; /* one for each part */
    size_t count;
    struct arena candidates; /* of the part that was last filled */
};

/* Free them even after a failure. */
bool sample_parts_plan(struct sample_parts *parts, const struct benchmark *benchmark,
                       const struct samples *samples, const struct evaluation_plan *plan,
                       const struct task_options *options, struct error *error);
void sample_parts_free(struct sample_parts *parts);

/* Gives the task its candidates. Those of the task before it are gone. */
void sample_parts_fill(struct sample_parts *parts, struct task *task);
