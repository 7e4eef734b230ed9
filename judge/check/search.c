/* The checks `contains` and `regex`, which look for something anywhere in an output. */
#include <errno.h>

#include "judge/check/draw.h"
#include "judge/check/judgement.h"
#include "judge/suite/pattern.h"

enum { SHOWN_LENGTH = 80 };

static void fold_letters(struct buffer *text)
{
    for (size_t i = 0; i < text->size; i++)
        if (text->data[i] >= 'A' && text->data[i] <= 'Z')
            text->data[i] += 'a' - 'A';
}

static enum pattern_result find(const struct text_rules *rules, struct buffer *sought,
                                struct buffer *text)
{
    if (rules->check == CHECK_REGEX)
        return pattern_find(buffer_bytes(sought), rules->ignores_case, buffer_bytes(text));
    if (rules->ignores_case) {
        fold_letters(sought);
        fold_letters(text);
    }
    return memmem(buffer_text(text), text->size, buffer_text(sought), sought->size)
               ? PATTERN_FOUND
               : PATTERN_ABSENT;
}

void judge_search(struct judgement *judgement, const struct text_rules *rules,
                  struct content expected, struct content got)
{
    SCOPED_BUFFER(sought);
    SCOPED_BUFFER(text);
    struct buffer *message = &judgement->message;
    if (!content_read(expected, 0, expected.size, &sought) ||
        !content_read(got, 0, got.size, &text)) {
        judgement->verdict = VERDICT_JE;
        buffer_printf(message, "cannot read the answer or the output: %s", strerror(errno));
        return;
    }
    enum pattern_result result = find(rules, &sought, &text);
    if (result == PATTERN_FOUND)
        return;
    judgement->verdict = result == PATTERN_FAULT ? VERDICT_JE : VERDICT_WA;
    buffer_add_text(&judgement->expected,
                    rules->check == CHECK_REGEX ? "a match for " : "text that contains ");
    text_add_clipped(&judgement->expected, expected.head, TEXT_QUOTED, SHOWN_LENGTH);
    if (got.size)
        text_add_clipped(&judgement->got, got.head, TEXT_QUOTED, SHOWN_LENGTH);
    else
        buffer_add_text(&judgement->got, "no output");
    if (result == PATTERN_ABSENT)
        buffer_printf(message, "expected %s, got %s", buffer_text(&judgement->expected),
                      buffer_text(&judgement->got));
    else
        buffer_printf(message, "the search for %s %s", buffer_text(&judgement->expected),
                      result == PATTERN_FAULT
                          ? "could not be made"
                          : "was given up, as it takes too many steps on this output");
}
