#include "judge/grading/graders.h"

#include <math.h>

#include "harness/base/interrupt.h"
#include "harness/base/path.h"
#include "harness/run/batch.h"
#include "judge/check/draw.h"
#include "judge/check/reading.h"
#include "judge/grading/case.h"
#include "judge/results/summary.h"

struct graders {
    struct task *task;
    struct suite_result *record;
    const struct recording *recording;
    pthread_mutex_t lock;
};

struct asking {
    struct task *task;
    struct worker *worker;
    struct buffer fault;
};

static bool read_grade(struct bytes said, struct grade *grade)
{
    struct bytes code = {0};
    text_next_word(&said, &code);
    grade->verdict = bytes_are(code, "AC")    ? VERDICT_AC
                     : bytes_are(code, "WA")  ? VERDICT_WA
                     : bytes_are(code, "TLE") ? VERDICT_TLE
                     : bytes_are(code, "RTE") ? VERDICT_RE
                                              : VERDICT_SKIP;
    return grade->verdict != VERDICT_SKIP && reading_take_number(&said, &grade->score) &&
           !text_trim(said).size && fabs(grade->score) <= 1e15;
}

static struct grade ask(void *context, size_t group, struct bytes results)
{
    struct asking *asking = context;
    struct task *task = asking->task;
    struct grade grade = {0};
    if (asking->fault.size)
        return grade;
    const struct test_case call = {.input = results, .arguments = task->suite->grader_flags[group]};
    const struct run_result *run = &case_run(task, asking->worker, &task->grader, &call)->run;
    SCOPED(judgement_free) struct judgement ending = {.verdict = VERDICT_AC};
    const struct bytes said = text_trim(buffer_bytes(&run->outcome.output.head));
    if (run->fault.count)
        buffer_add_text(&ending.message, error_text(&run->fault));
    else
        judge_ending(&ending, run, 0, task->grader.submission.path);
    if (!ending.message.size && read_grade(said, &grade))
        return grade;
    buffer_printf(&asking->fault,
                  "the grader %s fails on %s: ", path_name(task->grader.submission.path),
                  group ? task->suite->groups[group - 1].name : "data");
    buffer_add_text(&asking->fault, ending.message.size
                                        ? ending.message.data
                                        : "it should print such as \"AC 10\", not ");
    if (!ending.message.size)
        text_add_clipped(&asking->fault, said, TEXT_QUOTED, DRAW_LINE_LENGTH);
    return (struct grade){0};
}

static bool grade_candidate(void *context, struct worker *worker, size_t index)
{
    struct graders *graders = context;
    struct suite_result *record = graders->record;
    struct candidate_result *candidate = &record->candidates[index];
    struct arena *arena = &graders->recording->results->arena;
    struct asking asking = {graders->task, worker, .fault = {0}};
    SCOPED(release_memory)
    struct grade *grades = must_allocate(record->group_count + 1, sizeof *grades);
    bool is_judged = candidate->build == VERDICT_AC;
    for (size_t i = 0; i < record->case_count; i++)
        is_judged &= candidate->cases[i].verdict != VERDICT_JE;
    if (is_judged)
        scoring_ask(record, candidate, ask, &asking, grades);
    pthread_mutex_lock(&graders->lock);
    if (is_judged && !interrupt_is_pending()) {
        candidate->grades = arena_copy(arena, grades, record->group_count + 1, sizeof *grades);
        if (asking.fault.size) {
            candidate->build = VERDICT_JE;
            candidate->build_message =
                visible_text(arena, buffer_bytes(&asking.fault), TEXT_ONE_LINE);
        }
        const struct summary summary = summary_of(record, candidate);
        if (!asking.fault.size && summary.deciding_case == record->case_count &&
            verdict_is_failure(summary.verdict))
            candidate->build_message = "it passes every case, but the package's grader rejects it";
        store_build(graders->recording->store, record, index);
    }
    pthread_mutex_unlock(&graders->lock);
    buffer_free(&asking.fault);
    return false;
}

void graders_run(struct task *task, struct suite_result *record, const struct recording *recording)
{
    struct graders graders = {task, record, recording, PTHREAD_MUTEX_INITIALIZER};
    if (!task->suite->grader || !record->aggregations)
        return;
    batch_run(task->pool, &(struct batch){.program_count = record->candidate_count,
                                          .width = task->width,
                                          .context = &graders,
                                          .build = grade_candidate});
    results_settle(record);
}
