/* The statistics of eval. The tasks are what is sampled, so each counts once. */
#pragma once

#include "harness/base/basics.h"

/* The chance that k of the samples, drawn without replacement, hold one that passed. */
double pass_at_k(uint32_t count, uint32_t passed, uint32_t k);

/* Of values from 0 to 1, with its 95% interval. */
double pass_at_k_mean(const double *values, size_t count, double *low, double *high);

/* How often gaps of these sizes would add up to as much, if each had gone either way by chance. */
double pass_at_k_chance_of_gap(const double *gaps, size_t count);
