/* What goes in a Moodle worksheet's column of comments. It has no word of a student's own. */
#pragma once

#include "judge/results/summary.h"

/* `maximum` is the worksheet's, and `marks` are from marks_explain. The text can be written in
 * `encoding`. */
const char *gradebook_comment(struct arena *arena, const struct summary *summary, double maximum,
                              const struct words *marks, const char *encoding);

/* Whether an earlier run wrote it, and nobody has edited it. */
bool gradebook_comment_is_ours(const char *cell);
