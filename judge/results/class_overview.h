/* What a teacher wants to know of a class as a whole. */
#pragma once

#include "judge/results/summary.h"

/* Tenths of the maximum, and then full marks. */
enum { CLASS_BANDS = 11, CLASS_MOST_HARD_CASES = 10 };

struct hard_case {
    size_t index;
    size_t failed;
    size_t tried;         /* students whose code was run on it, and judged */
    enum verdict verdict; /* the commonest failure */
};

struct class_overview {
    size_t scored; /* students; the others have a JE or are unfinished, and count in no figure */
    size_t not_built;
    double max_score;
    double mean;
    double median;
    size_t bands[CLASS_BANDS];
    size_t fullest_band;                          /* its number of students */
    struct hard_case hard[CLASS_MOST_HARD_CASES]; /* the most failed first */
    size_t hard_count;
};

struct class_overview class_overview_of(const struct suite_result *suite);

/* Such as "80-89%". */
const char *class_band_name(size_t band);
