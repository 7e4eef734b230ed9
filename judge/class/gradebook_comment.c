#include "judge/class/gradebook_comment.h"

#include <ctype.h>

#include "harness/base/digest.h"
#include "harness/base/encoding.h"
#include "harness/base/text.h"
#include "judge/results/marks.h"

enum { SEAL_DIGITS = 4, SEAL_SIZE = sizeof " #" - 1 + SEAL_DIGITS };

/* A short hash that ends a comment, so that a later run can tell whether anyone has edited it. */
static const char *seal_of(struct arena *arena, struct bytes comment)
{
    SCOPED_BUFFER(plain); /* as a sheet's cell is read */
    struct hasher hasher = hasher_start();
    text_add_normalised(&plain, comment, TEXT_PLAIN_FORMS);
    hasher_add(&hasher, buffer_bytes(&plain));
    return arena_printf(arena, " #%.*s", SEAL_DIGITS, hasher_finish(&hasher).hex);
}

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
    buffer_printf(&text, "Score: %s", marks_text(arena, summary->score, summary->max_score));
    if (maximum != summary->max_score)
        buffer_printf(&text, ", scaled to a grade out of %g", maximum);
    buffer_add_text(&text, ". ");
    for (size_t i = 0; i < marks->count; i++) {
        add_as_html(&text, bytes_of(marks->items[i]), encoding);
        buffer_add_text(&text, strchr(".!?", text.data[text.size - 1]) ? " " : ". ");
    }
    buffer_printf(&text, "%zu of %zu cases passed.", summary->passed, summary->judged);
    return arena_printf(arena, "%s%s", text.data, seal_of(arena, buffer_bytes(&text)));
}

bool gradebook_comment_is_ours(const char *cell)
{
    SCOPED_ARENA(arena);
    size_t size = strlen(cell);
    return size > SEAL_SIZE &&
           text_ends_with(cell, seal_of(&arena, (struct bytes){cell, size - SEAL_SIZE}));
}
