#include "judge/check/reading.h"

#include <ctype.h>
#include <math.h>

#include "harness/base/path.h"
#include "judge/check/draw.h"

bool reading_blame(const struct reading *reading, const char *format, ...)
{
    struct judgement *judgement = reading->judgement;
    judgement->verdict = VERDICT_JE;
    judgement->has_score = false;
    buffer_truncate(&judgement->message, 0);
    buffer_printf(&judgement->message, "the %s %s ", reading->role,
                  path_name(reading->result->program->path));
    BUFFER_ADD_FORMATTED(&judgement->message, format);
    struct bytes rest = text_trim(reading->said), line;
    if (text_next_line(&rest, &line)) {
        buffer_add_text(&judgement->message, "; it said: ");
        text_add_clipped(&judgement->message, line, TEXT_ONE_LINE, DRAW_LINE_LENGTH);
    }
    return false;
}

bool reading_take_number(struct bytes *text, double *number)
{
    char digits[128] = "", *end = NULL;
    *text = text_trim(*text);
    if (text->size)
        memcpy(digits, text->data, smaller(text->size, sizeof digits - 1));
    *number = strtod(digits, &end);
    *text = bytes_after(*text, (size_t)(end - digits));
    return end != digits && isfinite(*number);
}

/* A checker that prints six decimals cannot say two thirds any better. */
static bool is_full(double number, double most)
{
    return number == most || fabs(number - most) < fmin(1e-6 * fmax(most, 1), most / 2);
}

bool reading_award(const struct reading *reading, double number, double out_of)
{
    const struct test_case *test = reading->test;
    double most = out_of > 0 ? out_of : test->points;
    if (test->score_use == SCORE_UP_TO_POINTS) {
        number = is_full(number, most) ? most : number;
        if (number < 0 || number > most)
            return reading_blame(reading, "gave %.10g, which is not between 0 and %.10g%s", number,
                                 most,
                                 out_of > 0 || test->settings
                                     ? ""
                                     : ", the case's points (\"out_of\" sets another scale)");
    }
    /* No points is a rejection, even of a case that is worth none. */
    reading->judgement->verdict = number >= most && number > 0 ? VERDICT_AC : VERDICT_WA;
    reading->judgement->has_score = true;
    reading->judgement->score = out_of > 0 ? number / out_of * test->points : number;
    return true;
}

bool reading_may_quote(const struct reading *reading, struct bytes words)
{
    enum { PIECE_SIZE = 64 * 1024 };
    const struct content output = reading->result->judged;
    if (reading->result->is_interactor)
        return true;
    for (uint64_t offset = 0; offset < output.size; offset += PIECE_SIZE) {
        SCOPED_BUFFER(piece);
        if (!content_read(output, offset, PIECE_SIZE + words.size, &piece))
            return true;
        for (size_t at = 0; at + words.size <= piece.size; at++)
            if (tolower((unsigned char)piece.data[at]) == tolower((unsigned char)words.data[0]) &&
                strncasecmp(piece.data + at, words.data, words.size) == 0)
                return true;
    }
    return false;
}
