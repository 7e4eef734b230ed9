/* The results file that a benchmark's own harness writes, for the scripts that read those. */
#pragma once

#include "judge/results/results.h"
#include "judge/suite/benchmark/samples.h"

/* `results` has one candidate for each sample, in order. For MultiPL-E, `path` is a folder. */
bool harness_results_write(const char *path, const struct benchmark *benchmark,
                           const struct samples *samples, const struct sample_set *set,
                           const struct results *results, struct error *error);
