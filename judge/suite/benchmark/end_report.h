/* An exit status of 0 does not show that the tests ran. So a program is made to report their end,
 * as an empty FRAME_LAST_VALUES. A language goes by its key. */
#pragma once

#include "harness/base/buffer.h"

bool end_report_is_possible(const char *language, struct bytes tests);
void end_report_add_program(struct buffer *out, const char *language, struct bytes solution,
                            struct bytes tests);
