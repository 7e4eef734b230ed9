/* What a checker's or an interactor's ending means, by its convention. */
#include <sys/wait.h>

#include "harness/base/text.h"
#include "harness/base/units.h"
#include "judge/check/draw.h"
#include "judge/check/reading.h"

static bool icpc_accepts(int status)
{
    return status == ICPC_ACCEPTS;
}

static bool cms_may_accept(int status)
{
    return status == 0;
}

static const struct {
    const char *name;
    bool (*read)(struct reading *reading, int status);
    bool (*may_accept)(int status);
} conventions[] = {
    [CONVENTION_TESTLIB] = {"testlib", read_as_testlib, testlib_may_accept},
    [CONVENTION_ICPC] = {"ICPC", read_as_icpc, icpc_accepts},
    [CONVENTION_CMS] = {"CMS", read_as_cms, cms_may_accept},
};

bool checker_may_accept(const struct checker_result *result)
{
    const struct job_usage *usage = &result->run.outcome.usage;
    return result->program && usage->stop == STOP_NONE && WIFEXITED(usage->status) &&
           conventions[result->program->convention].may_accept(WEXITSTATUS(usage->status));
}

/* Standard error is put together in `errors`, since the verdict is at its end. */
static struct bytes words_of(const struct checker_result *result, struct buffer *errors)
{
    const struct outcome *outcome = &result->run.outcome;
    buffer_add_bytes(errors, buffer_bytes(&outcome->errors));
    buffer_add_bytes(errors, buffer_bytes(&outcome->last_errors));
    const struct bytes choices[] = {result->judge_message, result->team_message,
                                    buffer_bytes(errors), buffer_bytes(&outcome->output.head)};
    for (size_t i = 0; i < COUNT_OF(choices); i++)
        if (text_trim(choices[i]).size)
            return text_trim(choices[i]);
    return bytes_of("");
}

/* Of a long log, both ends, and any line that a package's rules look for. The last one says why. */
static void quote(const struct reading *reading)
{
    struct judgement *judgement = reading->judgement;
    const struct words *sought = &reading->result->program->sought_words;
    struct bytes said = reading->said;
    enum { FIRST_LINES = 4, LAST_LINES = 5 };
    size_t count = text_count(said, '\n') + 1, number = 0;
    bool is_long = count > FIRST_LINES + LAST_LINES + 1, has_gap = false;
    struct buffer *remarks = &judgement->remarks;
    for (struct bytes line; text_next_line(&said, &line); number++) {
        bool is_shown =
            count > 1 && (!is_long || number < FIRST_LINES || number >= count - LAST_LINES);
        if (reading->headline.size ? line.data == reading->headline.data
                                   : number == (is_long ? count - 1 : 0))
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

/* In ICPC's convention, all but teammessage.txt may give the answer away. */
static void address_students(const struct reading *reading)
{
    struct judgement *judgement = reading->judgement;
    struct bytes for_team = text_trim(reading->result->team_message);
    judgement->is_private = reading->result->program->convention == CONVENTION_ICPC &&
                            reading->said.size && !bytes_equal(for_team, reading->said);
    if (judgement->is_private && for_team.size)
        draw_text(&judgement->for_students, for_team);
    else if (judgement->is_private && judgement->verdict != VERDICT_AC)
        buffer_printf(&judgement->for_students, "the %s rejects it", reading->role);
}

void judge_by_checker(struct judgement *judgement, const struct test_case *test,
                      const struct checker_result *result, const char *role)
{
    SCOPED_BUFFER(errors);
    SCOPED_BUFFER(why);
    struct reading reading = {judgement, test, result, role, .said = words_of(result, &errors)};
    enum convention convention = result->program->convention;
    if (!judge_helper_ending(&why, &result->run, result->program->path)) {
        if (test->settings)
            reading_blame(&reading, "failed: %s", buffer_text(&why));
        else
            reading_blame(&reading, "failed (called by %s's convention): %s",
                          conventions[convention].name, buffer_text(&why));
        return;
    }
    if (!conventions[convention].read(&reading, WEXITSTATUS(result->run.outcome.usage.status)))
        return;
    buffer_truncate(&judgement->message, 0);
    quote(&reading);
    if (!reading.said.size && judgement->verdict != VERDICT_AC)
        buffer_printf(&judgement->message, "the %s %s", role,
                      judgement->score > 0 ? "gives it part of the marks" : "rejects it");
    if (reading.remark)
        buffer_printf(&judgement->message, "; %s", reading.remark);
    address_students(&reading);
}

void judge_interaction(struct judgement *judgement, const struct test_case *test,
                       const struct case_run *seen, const char *path)
{
    struct reading reading = {judgement, test, &seen->interactor, .role = "interactor"};
    if (seen->interaction.stall == STALL_OF_INTERACTOR) {
        reading_blame(&reading, "hangs: it neither read nor wrote for %s",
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
         !checker_may_accept(&seen->interactor)))
        return;
    struct judgement ending = {.verdict = VERDICT_AC, .call = SIZE_MAX};
    judge_ending(&ending, &seen->run, test->exit_status, path);
    judgement_free(ending.verdict == VERDICT_AC ? &ending : judgement);
    if (ending.verdict != VERDICT_AC)
        *judgement = ending;
}
