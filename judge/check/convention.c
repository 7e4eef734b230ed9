/* What a checker's or an interactor's ending means, by its convention. */
#include <math.h>
#include <sys/wait.h>

#include "harness/base/path.h"
#include "harness/base/text.h"
#include "harness/base/units.h"
#include "judge/check/draw.h"
#include "judge/check/judgement.h"

enum {
    TESTLIB_ACCEPTS = 0,
    TESTLIB_WRONG = 1,
    TESTLIB_MALFORMED = 2,
    TESTLIB_FAILS = 3,
    TESTLIB_EXTRA = 4,
    TESTLIB_GIVES_POINTS = 7,
    TESTLIB_EARLY_END = 8
};

#define PARTIAL_PREFIX "partially correct ("

struct reading {
    struct judgement *judgement;
    const struct test_case *test;
    const struct checker_result *result;
    const char *role;
    struct bytes said;
};

PRINTF_LIKE(2)
static bool blame_checker(const struct reading *reading, const char *format, ...)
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

bool checker_accepts(const struct checker_result *result)
{
    const struct job_usage *usage = &result->run.outcome.usage;
    return result->program && usage->stop == STOP_NONE &&
           usage->status == W_EXITCODE(result->program->convention == CONVENTION_ICPC
                                           ? ICPC_ACCEPTS
                                           : TESTLIB_ACCEPTS,
                                       0);
}

bool checker_gives_points(const struct checker_result *result)
{
    return result->program && result->program->convention == CONVENTION_TESTLIB &&
           result->run.outcome.usage.status == W_EXITCODE(TESTLIB_GIVES_POINTS, 0);
}

/* Takes a number off the front. */
static bool take_number(struct bytes *text, double *number)
{
    char digits[128] = "", *end = NULL;
    *text = text_trim(*text);
    if (text->size)
        memcpy(digits, text->data, smaller(text->size, sizeof digits - 1));
    *number = strtod(digits, &end);
    *text = bytes_after(*text, (size_t)(end - digits));
    return end != digits && isfinite(*number);
}

static bool award(const struct reading *reading, double number, double out_of)
{
    const struct test_case *test = reading->test;
    double most = out_of > 0 ? out_of : test->points;
    bool is_bounded = test->score_use == SCORE_UP_TO_POINTS;
    if (is_bounded && (number < 0 || number > most * (1 + 1e-9)))
        return blame_checker(reading, "gave %g, which is not between 0 and %g%s", number, most,
                             out_of > 0 || test->settings
                                 ? ""
                                 : ", the case's points (\"out_of\" sets another scale)");
    reading->judgement->has_score = true;
    reading->judgement->score = out_of > 0 ? number / out_of * test->points : number;
    return true;
}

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
        return blame_checker(reading, "wrote no score.txt, which this case needs");
    if (use == SCORE_IGNORED || !text.data)
        return true;
    if (is_multiplier && result->score.data)
        return blame_checker(reading, "wrote both score.txt and score_multiplier.txt");
    if (!is_accepted || use == SCORE_FORBIDDEN)
        return blame_checker(reading, "wrote %s for a case that %s", file,
                             is_accepted ? "can only pass or fail" : "it rejected");
    if (!take_number(&text, &number) || text.size || fabs(number) > 1e15)
        return blame_checker(reading, "wrote a %s that is not one number", file);
    return award(reading, number, is_multiplier ? 1 : result->program->full_score);
}

static bool read_as_icpc(struct reading *reading, int status)
{
    if (status != ICPC_ACCEPTS && status != ICPC_REJECTS)
        return blame_checker(reading, "exited with status %d, and not with 42 or 43%s", status,
                             reading->test->settings ? "" : " (is its convention testlib?)");
    reading->judgement->verdict = status == ICPC_ACCEPTS ? VERDICT_AC : VERDICT_WA;
    if (status == ICPC_ACCEPTS && !reading->result->judge_message.data &&
        !reading->result->team_message.data)
        reading->said.size = 0; /* its standard error is only for debugging */
    return read_icpc_score(reading);
}

/* Less than full marks is a wrong answer that still scores. */
static bool read_as_testlib(struct reading *reading, int status)
{
    struct judgement *judgement = reading->judgement;
    struct bytes rest = text_trim(reading->said);
    bool is_percentage = bytes_start_with(rest, PARTIAL_PREFIX);
    double number = 0;
    if (is_percentage || status == TESTLIB_GIVES_POINTS) {
        rest = bytes_after(rest, is_percentage                      ? strlen(PARTIAL_PREFIX)
                                 : bytes_start_with(rest, "points") ? strlen("points")
                                                                    : 0);
        double out_of = reading->result->program->full_score;
        if (!take_number(&rest, &number))
            return blame_checker(reading, "gave a score that is not a number");
        if (!award(reading, number, is_percentage && out_of <= 0 ? 100 : out_of))
            return false;
        judgement->verdict =
            judgement->score >= reading->test->points * (1 - 1e-9) ? VERDICT_AC : VERDICT_WA;
        return true;
    }
    if (status == TESTLIB_FAILS)
        return blame_checker(reading, "found a fault in itself or in the case");
    struct bytes printed = buffer_bytes(&reading->result->run.outcome.output.head);
    if (status == TESTLIB_ACCEPTS && take_number(&printed, &number) && !printed.size &&
        number >= 0 && number < 1)
        return blame_checker(reading,
                             "printed a score, as in CMS, whose convention is not supported");
    judgement->verdict = status == TESTLIB_ACCEPTS ? VERDICT_AC : VERDICT_WA;
    return status <= TESTLIB_EXTRA || status == TESTLIB_EARLY_END ||
           blame_checker(
               reading, "exited with status %d, which means nothing in testlib's convention%s",
               status,
               status == ICPC_ACCEPTS || status == ICPC_REJECTS ? " (is its convention icpc?)"
                                                                : "");
}

static struct bytes words_of(const struct checker_result *result)
{
    const struct outcome *outcome = &result->run.outcome;
    const struct bytes choices[] = {result->judge_message, result->team_message,
                                    buffer_bytes(&outcome->errors),
                                    buffer_bytes(&outcome->output.head)};
    for (size_t i = 0; i < COUNT_OF(choices); i++)
        if (text_trim(choices[i]).size)
            return text_trim(choices[i]);
    return bytes_of("");
}

/* Of a long log, both ends, and any line that a package's rules look for. The last one says why. */
static void quote(struct judgement *judgement, struct bytes said, const struct words *sought)
{
    enum { FIRST_LINES = 4, LAST_LINES = 5 };
    size_t count = text_count(said, '\n') + 1, number = 0;
    bool is_long = count > FIRST_LINES + LAST_LINES + 1, has_gap = false;
    struct buffer *remarks = &judgement->remarks;
    for (struct bytes line; text_next_line(&said, &line); number++) {
        bool is_shown =
            count > 1 && (!is_long || number < FIRST_LINES || number >= count - LAST_LINES);
        if (number == (is_long ? count - 1 : 0))
            text_add_clipped(&judgement->message, text_trim(line), TEXT_ONE_LINE,
                             2 * (size_t)DRAW_LINE_LENGTH);
        if (remarks->size && (is_shown || !has_gap))
            buffer_add_text(remarks, "\n");
        if (is_shown)
            text_add_clipped(remarks, line, TEXT_LINES, DRAW_LINE_LENGTH);
        if (is_long && !is_shown && !has_gap)
            buffer_add_text(remarks, "...");
        has_gap = !is_shown;
        for (size_t i = 0; i < sought->count; i++)
            if (bytes_contain(line, sought->items[i]) &&
                !bytes_contain(buffer_bytes(remarks), sought->items[i]) &&
                !bytes_contain(buffer_bytes(&judgement->message), sought->items[i]))
                buffer_printf(remarks, " ... %s ...", sought->items[i]);
    }
}

void judge_by_checker(struct judgement *judgement, const struct test_case *test,
                      const struct checker_result *result, const char *role)
{
    struct reading reading = {judgement, test, result, role, words_of(result)};
    SCOPED_BUFFER(why);
    int status = WEXITSTATUS(result->run.outcome.usage.status);
    if (!judge_helper_ending(&why, &result->run, result->program->path)) {
        blame_checker(&reading, "failed%s: %s",
                      test->settings ? ""
                      : result->program->convention == CONVENTION_ICPC
                          ? " (called by ICPC's convention)"
                          : " (called by testlib's convention)",
                      buffer_text(&why));
        return;
    }
    if (!(result->program->convention == CONVENTION_ICPC ? read_as_icpc : read_as_testlib)(&reading,
                                                                                           status))
        return;
    buffer_truncate(&judgement->message, 0);
    quote(judgement, reading.said, &result->program->sought_words);
    if (!reading.said.size && judgement->verdict != VERDICT_AC)
        buffer_printf(&judgement->message, "the %s rejects it", role);
    struct bytes for_team = text_trim(result->team_message);
    if (for_team.size && !bytes_equal(for_team, reading.said)) {
        if (judgement->remarks.size > 0)
            buffer_add_text(&judgement->remarks, "\n");
        draw_text(&judgement->remarks, for_team);
    }
}

void judge_interaction(struct judgement *judgement, const struct test_case *test,
                       const struct case_run *seen, const char *path)
{
    struct reading reading = {judgement, test, &seen->interactor, "interactor", {0}};
    if (seen->interaction.stall == STALL_OF_INTERACTOR) {
        blame_checker(&reading, "hangs: it neither read nor wrote for %s",
                      units_time(seen->run.limits.wall_us).text);
        return;
    }
    if (seen->interaction.stall == STALL_FLOOD) {
        judgement->verdict = VERDICT_OLE;
        buffer_printf(&judgement->message, "wrote more than %s to the interactor",
                      units_size(INTERACTION_MOST_BYTES).text);
        return;
    }
    if (seen->interaction.stall) {
        judgement->verdict = VERDICT_TLE;
        if (seen->interaction.stall == STALL_DEADLOCK)
            buffer_add_text(&judgement->message,
                            "deadlock: it and the interactor were each waiting for the other");
        else
            buffer_printf(&judgement->message,
                          "was asleep or blocked when the wall-clock limit of %s ran out",
                          units_time(seen->run.limits.wall_us).text);
        buffer_add_text(&judgement->message,
                        "; does it end each line and flush its output before it reads?");
        return;
    }
    judge_by_checker(judgement, test, &seen->interactor, "interactor");
    if (judgement->verdict == VERDICT_JE ||
        (judgement->verdict == VERDICT_WA && seen->interaction.interactor_ended_first &&
         !checker_gives_points(&seen->interactor)))
        return;
    struct judgement ending = {.verdict = VERDICT_AC, .call = SIZE_MAX};
    judge_ending(&ending, &seen->run, test->exit_status, path);
    judgement_free(ending.verdict == VERDICT_AC ? &ending : judgement);
    if (ending.verdict != VERDICT_AC)
        *judgement = ending;
}
