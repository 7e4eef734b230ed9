/* What a checker says. The first byte is its status, and the second chooses its settings. Then
 * come its standard error and output, the candidate's output, and ICPC's files, parted by |. */
#include <assert.h>
#include <sys/wait.h>

#include "judge/check/judgement.h"

enum { POINTS = 10 };

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

/* It has no data once there are no more. */
static struct bytes take_part(struct bytes *rest)
{
    if (!rest->size)
        return (struct bytes){0};
    const char *bar = memchr(rest->data, '|', rest->size);
    struct bytes part = {rest->data, bar ? (size_t)(bar - rest->data) : rest->size};
    *rest = bytes_after(*rest, smaller(part.size + 1, rest->size));
    return part;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    if (size < 2)
        return 0;
    const int status = data[0];
    const struct program program = {.path = "check.c",
                                    .convention = (enum convention)(data[1] % 4 % 3),
                                    .has_stated_convention = data[1] & 4,
                                    .gives_percentages = data[1] & 8,
                                    .full_score = data[1] & 16 ? 1 : 0,
                                    .sought_words = {(const char *[]){"ok", NULL}, 1}};
    struct checker_result result = {.program = &program, .is_interactor = data[1] & 32};
    struct bytes rest = {(const char *)data + 2, size - 2};
    result.run.outcome.usage.status = W_EXITCODE(status, 0);
    buffer_add_bytes(&result.run.outcome.errors, take_part(&rest));
    spool_add(&result.run.outcome.output, take_part(&rest), NULL);
    result.judged = content_of(take_part(&rest));
    if (program.convention == CONVENTION_ICPC) {
        result.score = take_part(&rest);
        result.judge_message = take_part(&rest);
        result.team_message = take_part(&rest);
        result.multiplier = take_part(&rest);
    }
    SCOPED(judgement_free) struct judgement judgement = {0};
    judge_by_checker(&judgement, &(struct test_case){.points = POINTS}, &result, "checker");
    assert(!judgement.has_score || (judgement.score >= 0 && judgement.score <= POINTS));
    assert(judgement.verdict == VERDICT_AC || judgement.message.size);
    /* With another scale, _pc(1) is full marks. */
    assert(judgement.verdict != VERDICT_AC || checker_may_accept(&result) ||
           program.full_score > 0);
    run_result_free(&result.run);
    return 0;
}
