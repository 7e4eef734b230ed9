/* What each case is worth. */
#pragma once

#include "judge/suite/suite.h"

/* After all the cases. What a group's cases do not claim for themselves is split evenly among the
 * rest. False with a mistake in a group, and its place. */
bool points_share(struct suite *suite, struct place *place, struct buffer *cause);
