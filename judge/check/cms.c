/* The convention of CMS: the status is always 0, and standard output has the score, from 0 to 1. */
#include "harness/base/text.h"
#include "judge/check/reading.h"

#define STOCK_PREFIX "translate:"

/* What CMS would translate for a contestant. */
static const struct {
    const char *key, *words;
} stock_messages[] = {
    {STOCK_PREFIX "success", "the output is correct"},
    {STOCK_PREFIX "partial", "the output is partially correct"},
    {STOCK_PREFIX "wrong", "the output is not correct"},
};

static struct bytes first_line(const struct buffer *stream)
{
    struct bytes rest = text_trim(buffer_bytes(stream)), line = rest;
    text_next_line(&rest, &line);
    return text_trim(line);
}

static bool is_number(struct bytes line, double *number)
{
    return reading_take_number(&line, number) && !line.size;
}

/* A line that starts with a fraction from 0 to 1, or a last one that is 0. */
static bool has_score_among_words(const struct reading *reading)
{
    struct bytes rest = text_trim(buffer_bytes(&reading->result->run.outcome.output.head));
    for (struct bytes line, word; text_next_line(&rest, &line);) {
        struct bytes words = line;
        double score = 0;
        if (text_next_word(&words, &word) && is_number(word, &score) && score >= 0 && score <= 1 &&
            (bytes_contain(word, ".") || (!rest.size && bytes_are(line, "0"))) &&
            !reading_may_quote(reading, text_trim(line)))
            return true;
    }
    return false;
}

bool cms_is_likely(const struct reading *reading, int status)
{
    const struct outcome *outcome = &reading->result->run.outcome;
    struct bytes printed = first_line(&outcome->output.head);
    double score = 0;
    if (status != 0 || !is_number(printed, &score))
        return status == 0 && !reading->result->program->has_stated_convention &&
               has_score_among_words(reading);
    if (bytes_start_with(first_line(&outcome->errors), STOCK_PREFIX))
        return true;
    return score >= 0 && score <= 1 &&
           (!reading->result->program->has_stated_convention ||
            (score < 1 && !reading_may_quote(reading, printed)));
}

bool read_as_cms(struct reading *reading, int status)
{
    const struct outcome *outcome = &reading->result->run.outcome;
    double score = 0, out_of = reading->result->program->full_score;
    if (status != 0)
        return reading_blame(
            reading, "exited with status %d, but in CMS's convention it is always 0", status);
    if (!is_number(first_line(&outcome->output.head), &score))
        return reading_blame(reading, "did not print a score, alone on its first line, as CMS's "
                                      "convention asks");
    reading->said = text_trim(buffer_bytes(&outcome->errors));
    for (size_t i = 0; i < COUNT_OF(stock_messages); i++)
        if (bytes_are(reading->said, stock_messages[i].key))
            reading->said = bytes_of(stock_messages[i].words);
    return reading_award(reading, score, out_of > 0 ? out_of : 1);
}
