/* A C file as browsers and editors leave it, made into what its author meant. */
#pragma once

#include "harness/base/buffer.h"

/* Outside literals, typographic spaces become plain ones and invisible ones go. Every line keeps
 * its number. */
void c_source_clean(struct buffer *out, struct bytes source);

/* Whether it has that name in quotes or angle brackets. */
bool c_source_includes(struct bytes source, const char *file_name);

/* Whether that is its first line, but for comments and spacing. */
bool c_source_starts_with(struct bytes source, const char *line);
