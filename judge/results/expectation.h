/* Whether a package's solution fared as its folder and submissions.yaml say. */
#pragma once

#include "judge/results/summary.h"

/* If not, adds the reason to `why`. `summary` needs only its verdict and its scores. */
bool expectations_are_met(const struct suite_result *suite,
                          const struct candidate_result *candidate, const struct summary *summary,
                          struct buffer *why);

/* The one verdict that comes nearest to saying them. */
enum verdict expectations_verdict(struct expectations expectations);

/* Short, such as "WA", "TLE/RE" or "partial". */
void expectations_describe(struct buffer *out, const struct candidate_result *candidate);
