/* A program's output against an answer. The first byte chooses the rules, and a | parts the two
 * texts. Without a tolerance, the verdict by tokens has to be that of a plain comparison. */
#include <assert.h>

#include "harness/base/text.h"
#include "judge/check/judgement.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static bool have_same_words(struct bytes expected, struct bytes got)
{
    for (struct bytes due, given;;) {
        bool has_due = text_next_word(&expected, &due), has_given = text_next_word(&got, &given);
        if (!has_due || !has_given)
            return has_due == has_given;
        if (!bytes_equal(due, given))
            return false;
    }
}

static bool have_same_lines(struct bytes expected, struct bytes got)
{
    while (expected.size || got.size) {
        struct bytes due = bytes_of(""), given = bytes_of("");
        text_next_line(&expected, &due);
        text_next_line(&got, &given);
        if (!bytes_equal(text_trim_end(due), text_trim_end(given)))
            return false;
    }
    return true;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    const char *text = (const char *)data, *bar = size ? memchr(text + 1, '|', size - 1) : NULL;
    if (!bar)
        return 0;
    const struct bytes expected = {text + 1, (size_t)(bar - text - 1)},
                       got = {bar + 1, (size_t)(text + size - bar - 1)};
    const struct text_rules rules = {.check = (enum check)(data[0] % 4),
                                     .ignores_case = data[0] & 4,
                                     .has_tolerance = data[0] & 8,
                                     .absolute_tolerance = 1e-3,
                                     .relative_tolerance = 1e-3};
    SCOPED(judgement_free) struct judgement judgement = {.verdict = VERDICT_AC};
    SCOPED_BUFFER(integer);
    judge_output(&judgement, &rules, content_of(expected), content_of(got));
    output_find_loose_integer(&rules, content_of(expected), &integer);
    bool is_accepted = judgement.verdict == VERDICT_AC;
    assert(is_accepted == (judgement.message.size == 0));
    bool is_same = rules.check == CHECK_TOKENS  ? have_same_words(expected, got)
                   : rules.check == CHECK_LINES ? have_same_lines(expected, got)
                                                : bytes_equal(expected, got);
    assert(is_accepted == is_same || (is_accepted && (rules.ignores_case || rules.has_tolerance)));
    return 0;
}
