/* Which students handed in the same work. */
#pragma once

#include "judge/results/results.h"

/* Sets each candidate's `copies`, by their likenesses. */
void copies_find(struct arena *arena, struct suite_result *suite);

/* So that a report lists each set of copies once: whether no earlier candidate is in this one's. */
bool copies_start_at(const struct suite_result *suite, size_t candidate);
