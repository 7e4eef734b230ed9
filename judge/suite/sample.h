/* What the rest of the judge knows of a benchmark's samples. */
#pragma once

#include "harness/base/basics.h"

struct sample_rules {
    struct bytes imports;     /* see benchmark/imports.h */
    const char *failing_word; /* these two may be NULL */
    const char *preamble;
};

/* A zeroed one is for a candidate that is no sample. */
struct sample_origin {
    const char *task;
    const char *level; /* or NULL */
    uint32_t line;

    /* A copy is not run. Its original is so many suites back, at this position. */
    bool is_copy;
    uint32_t suites_back;
    uint32_t position;
};

enum { MOST_KS = 8 };

/* What a run scores. A zeroed one is for a run that is no evaluation. */
struct evaluation_plan {
    const char *benchmark;
    uint32_t ks[MOST_KS]; /* any that are left over are 0 */
};
