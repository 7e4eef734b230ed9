/* The text that a browser shows of a statement in HTML. */
#pragma once

#include "harness/base/arena.h"
#include "harness/base/error.h"

struct shown_text {
    const char *text;
    uint32_t
        *source_lines; /* for each of its lines, from the first: where that starts in the HTML */
    size_t line_count;
};

/* `html` is UTF-8. The source's own line ends are kept, as in <pre>, and 10<sup>9</sup> becomes
 * 10^9. It fails only if libxml2 cannot be loaded. */
bool html_to_text(struct arena *arena, const char *html, struct shown_text *shown,
                  struct error *error);
