/* What the samples of a benchmark add up to: pass@k, and whether two sets of them differ. */
#pragma once

#include "judge/results/results.h"

/* One set's samples of one task. */
struct task_tally {
    uint32_t count;
    uint32_t passed;
    uint32_t compiled;
    const struct candidate_result *first_failure; /* or NULL */
};

struct pass_rate {
    uint32_t k;
    double value, low, high; /* with its 95% interval */

    /* Against the first set, on the tasks of both, if both have a score. */
    bool is_compared;
    double difference;
    double p_value;
    bool is_beyond_chance;
};

struct set_score {
    const char *path;
    struct task_tally *tallies; /* by task */
    size_t task_count;          /* that it has samples of */
    size_t sample_count;
    size_t by_verdict[VERDICT_COUNT];
    const struct candidate_result *first_fault; /* or NULL */
    bool has_score;                  /* not with a JE, or a sample that has not been run */
    struct pass_rate rates[MOST_KS]; /* for each k that every task has samples enough for */
    size_t rate_count;
};

struct evaluation {
    struct arena arena;
    const struct suite_result *first; /* NULL if the results are of no benchmark */
    struct sample_origin *tasks;      /* each by its first sample */
    size_t task_count;
    struct set_score *sets;
    size_t set_count;
    size_t run_count;
};

/* Gives each copy the result of its original. */
void evaluation_fill_copies(struct results *results);

bool results_are_evaluation(const struct results *results);
struct evaluation evaluation_of(const struct results *results);
void evaluation_free(struct evaluation *evaluation);

enum verdict sample_verdict(const struct candidate_result *sample);

/* Why it failed, on one line. */
struct bytes sample_reason(const struct candidate_result *sample);
