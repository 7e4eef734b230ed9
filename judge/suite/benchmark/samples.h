/* What models wrote for a benchmark's tasks. */
#pragma once

#include "judge/suite/benchmark/benchmark.h"

struct sample {
    const struct benchmark_task *task;
    struct completion completion;
    struct bytes record; /* its JSON; empty where it shares that of the sample before it */
    uint32_t line;
    uint32_t number;   /* among those of its task and its set, from 0 */
    uint32_t original; /* the first sample that makes the same program; perhaps itself */
};

/* The samples of one file or folder. They are scored together. */
struct sample_set {
    const char *path;
    size_t start;
    size_t count;
};

struct samples {
    struct arena arena; /* paged */
    struct sample *items;
    size_t count;
    struct sample_set *sets;
    size_t set_count;
};

/* With no paths, it takes the benchmark's own references. Free them even after a failure. */
bool samples_load(struct samples *samples, const struct benchmark *benchmark,
                  const struct words *paths, struct error *error);
void samples_free(struct samples *samples);

/* Returns a sample and notes the use for paging.h, so that a million are never all in memory. */
const struct sample *samples_visit(const struct samples *samples, size_t index);
