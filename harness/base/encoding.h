/* Text files as editors save them, turned into one form. */
#pragma once

#include "harness/base/buffer.h"

/* Rewrites `text` without a byte order mark and with \n for CRLF and CR. UTF-16 and UTF-32, marked
 * or not, become UTF-8. Other bytes stay as they are. */
void encoding_normalise(struct buffer *text);
