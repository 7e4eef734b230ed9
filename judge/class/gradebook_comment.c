#include "judge/class/gradebook_comment.h"

#include <ctype.h>

#include "harness/base/encoding.h"
#include "harness/base/text.h"
#include "judge/results/marks.h"

#define OPENING "Score: "
#define CLOSING " cases passed."

static bool can_hold(const char *encoding, struct bytes character)
{
    SCOPED_BUFFER(encoded);
    SCOPED_BUFFER(decoded);
    encoding_encode(&encoded, character, encoding);
    return encoding_decode(&decoded, buffer_bytes(&encoded), encoding) &&
           bytes_equal(buffer_bytes(&decoded), character);
}

/* Moodle reads a comment as HTML, in which <stdio.h> would vanish. */
static void add_as_html(struct buffer *out, struct bytes text, const char *encoding)
{
    while (text.size) {
        uint32_t code = 0;
        const struct bytes character = {text.data, larger(text_decode(text, &code), 1)};
        text = bytes_after(text, character.size);
        if (code == '<' && text.size && !isspace(text.data[0] & 0xff) && text.data[0] != '=')
            buffer_add_text(out, "&lt;");
        else if (code > 0x7f && !can_hold(encoding, character))
            buffer_printf(out, "&#%u;", code);
        else
            buffer_add_bytes(out, code == '\n' || code == '\t' ? bytes_of(" ") : character);
    }
}

const char *gradebook_comment(struct arena *arena, const struct summary *summary, double maximum,
                              const struct words *marks, const char *encoding)
{
    SCOPED_BUFFER(text);
    buffer_printf(&text, OPENING "%s", marks_text(arena, summary->score, summary->max_score));
    if (maximum != summary->max_score)
        buffer_printf(&text, ", scaled to a grade out of %g", maximum);
    buffer_add_text(&text, ". ");
    for (size_t i = 0; i < marks->count; i++) {
        add_as_html(&text, bytes_of(marks->items[i]), encoding);
        buffer_add_text(&text, strchr(".!?", text.data[text.size - 1]) ? " " : ". ");
    }
    buffer_printf(&text, "%zu of %zu" CLOSING, summary->passed, summary->judged);
    return arena_text(arena, buffer_bytes(&text));
}

bool gradebook_comment_is_ours(const char *cell)
{
    return bytes_start_with(bytes_of(cell), OPENING) && text_ends_with(cell, CLOSING);
}
