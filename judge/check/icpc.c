/* ICPC's convention: the status is the verdict, and a score is in a file. */
#include <math.h>

#include "judge/check/reading.h"

static bool read_icpc_score(const struct reading *reading)
{
    const struct checker_result *result = reading->result;
    enum score_use use = reading->test->score_use;
    bool is_multiplier = result->multiplier.data,
         is_accepted = reading->judgement->verdict == VERDICT_AC;
    struct bytes text = is_multiplier ? result->multiplier : result->score;
    const char *file = is_multiplier ? "score_multiplier.txt" : "score.txt";
    double number = 0;
    if (use == SCORE_REQUIRED && is_accepted && (is_multiplier || !text.data))
        return reading_blame(reading, "wrote no score.txt, which this case needs");
    if (use == SCORE_IGNORED || !text.data || (!is_accepted && result->program->scores_as_legacy))
        return true;
    if (is_multiplier && result->score.data)
        return reading_blame(reading, "wrote both score.txt and score_multiplier.txt");
    if (!is_accepted || use == SCORE_FORBIDDEN)
        return reading_blame(
            reading, "wrote %s for a case that %s", file,
            !is_accepted ? "it rejected"
            : result->program->scores_as_legacy
                ? "can only pass or fail, as problem.yaml lacks \"validation: custom score\""
                : "can only pass or fail");
    if (!reading_take_number(&text, &number) || text.size || fabs(number) > 1e15)
        return reading_blame(reading, "wrote a %s that is not one number", file);
    if (number < 0 && use == SCORE_REQUIRED && !result->program->scores_as_legacy)
        return reading_blame(reading, "wrote a %s that is below zero", file);
    if (!reading_award(reading, number, is_multiplier ? 1 : result->program->full_score))
        return false;
    reading->judgement->verdict = VERDICT_AC; /* here the status decides, whatever the score */
    return true;
}

bool read_as_icpc(struct reading *reading, int status)
{
    if (status != ICPC_ACCEPTS && status != ICPC_REJECTS)
        return reading_blame(reading, "exited with status %d, and not with 42 or 43%s", status,
                             reading->test->settings ? "" : " (is its convention testlib?)");
    reading->judgement->verdict = status == ICPC_ACCEPTS ? VERDICT_AC : VERDICT_WA;
    if (status == ICPC_ACCEPTS && !reading->result->judge_message.data &&
        !reading->result->team_message.data)
        reading->said.size = 0; /* its standard error is only for debugging */
    return read_icpc_score(reading);
}
