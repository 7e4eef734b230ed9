#include "judge/grading/grading.h"

#include "harness/base/interrupt.h"
#include "harness/base/paging.h"
#include "harness/run/batch.h"
#include "judge/check/draw.h"
#include "judge/grading/case.h"
#include "judge/grading/record.h"
#include "judge/grading/shortcuts.h"

struct grading {
    struct task *task;
    struct suite_result *record;
    const struct recording *recording;
    struct error *error;
    pthread_mutex_t lock; /* for the record's arena, and all below */
    size_t *cases_done;
    size_t *case_ends; /* by what was known at the start */
    size_t *twins;
    size_t *late_cases; /* each candidate's latest TLE, from 1 */
    size_t work_done;
};

static void advance(struct grading *grading, size_t work)
{
    const struct suite_result *record = grading->record;
    grading->work_done += work;
    if (grading->task->options->on_progress)
        grading->task->options->on_progress(grading->work_done,
                                            record->candidate_count * (record->case_count + 1));
}

static bool build(void *context, struct worker *worker, size_t index)
{
    struct grading *grading = context;
    struct candidate *candidate = &grading->task->candidates.items[index];
    const struct error *fault = &candidate->build.fault;
    task_build(grading->task, worker, candidate);
    if (interrupt_is_pending())
        return false;
    pthread_mutex_lock(&grading->lock);
    record_build(&grading->recording->results->arena, &grading->record->candidates[index],
                 grading->task->suite, candidate);
    store_build(grading->recording->store, grading->record, index);
    if (fault->kind == ERROR_INPUT && !grading->error->count)
        error_input(grading->error, "%s: %s", grading->task->suite->path, error_text(fault));
    advance(grading, 1);
    pthread_mutex_unlock(&grading->lock);
    return candidate->build.status == BUILD_DONE;
}

/* A contest may have offered libraries that this machine lacks. */
static bool excuse_for_module(struct grading *grading, size_t index, const struct case_run *seen)
{
    struct candidate_result *candidate = &grading->record->candidates[index];
    if (!grading->task->candidates.items[index].jury || !seen->run.reply.lacks_module)
        return false;
    pthread_mutex_lock(&grading->lock);
    struct arena *arena = &grading->recording->results->arena;
    candidate->build = VERDICT_SKIP;
    candidate->build_message = arena_printf(
        arena, "not graded: %s", visible_text(arena, seen->run.reply.words, TEXT_ONE_LINE));
    store_build(grading->recording->store, grading->record, index);
    pthread_mutex_unlock(&grading->lock);
    return true;
}

/* Under the lock. Returns whether the candidate goes on. */
static bool record_case(struct grading *grading, size_t index, size_t test,
                        struct case_result result)
{
    const struct task *task = grading->task;
    struct case_info *info = &grading->record->cases[test];
    if (result.verdict != VERDICT_AC && !info->input.count) {
        info->input =
            draw_input(&grading->recording->results->arena, task->suite, &task->cases[test]);
        store_input(grading->recording->store, grading->record, test);
    }
    grading->record->candidates[index].cases[test] = result;
    store_case(grading->recording->store, grading->record, index, test);
    paging_note_use(sizeof(struct case_result) * larger(task->options->shard.count, 1));
    if (result.verdict == VERDICT_TLE)
        grading->late_cases[index] = larger(grading->late_cases[index], test + 1);
    grading->cases_done[index]++;
    advance(grading, 1);
    return !grading->record->stops_at_failure || !verdict_is_failure(result.verdict);
}

static const struct case_result left_out = {.has_run = true};

static bool take_shortcut(struct grading *grading, size_t index, size_t test, bool *goes_on)
{
    if (!grading->twins)
        return false;
    pthread_mutex_lock(&grading->lock);
    const struct case_result *results = grading->record->candidates[index].cases;
    if (test && results[test - 1].verdict == VERDICT_TLE) /* it may be from before a resume */
        grading->late_cases[index] = larger(grading->late_cases[index], test);
    size_t late = grading->late_cases[index];
    const struct case_result *known =
        late && late <= test &&
                shortcuts_leave_out(grading->task, &grading->record->candidates[index], late - 1,
                                    test)
            ? &left_out
            : shortcuts_result(grading->task, grading->record, grading->twins, index, test);
    *goes_on = known && record_case(grading, index, test, *known);
    pthread_mutex_unlock(&grading->lock);
    return known;
}

static bool run_case(void *context, struct worker *worker, size_t index, size_t test)
{
    struct grading *grading = context;
    struct task *task = grading->task;
    const struct suite *suite = task->suite;
    struct candidate *candidate = &task->candidates.items[index];
    bool goes_on = false;
    if (take_shortcut(grading, index, test, &goes_on))
        return goes_on;
    const struct case_run *seen = case_run(task, worker, candidate, &task->cases[test]);
    if (interrupt_is_pending() || excuse_for_module(grading, index, seen))
        return false;
    SCOPED(judgement_free) struct judgement judgement = {0};
    judge_case(&judgement, suite, &task->cases[test], seen, candidate->submission.path);
    pthread_mutex_lock(&grading->lock);
    goes_on =
        record_case(grading, index, test,
                    record_of_case(&grading->recording->results->arena, suite, &judgement, seen));
    pthread_mutex_unlock(&grading->lock);
    return goes_on;
}

/* Other workers may have begun later cases, and the record must not depend on that. */
static void forget_overtaken(struct grading *grading, size_t index)
{
    struct candidate_result *candidate = &grading->record->candidates[index];
    for (size_t late = 0, test = 1; test < grading->record->case_count; test++) {
        if (!shortcuts_leave_out(grading->task, candidate, late, test)) {
            late = test;
        } else if (candidate->cases[test].verdict != VERDICT_SKIP) {
            candidate->cases[test] = left_out;
            store_case(grading->recording->store, grading->record, index, test);
        }
    }
}

static void on_finished(void *context, size_t index)
{
    struct grading *grading = context;
    if (!grading->recording->keeps_builds)
        candidate_free(&grading->task->candidates.items[index]);
    pthread_mutex_lock(&grading->lock);
    if (grading->twins && grading->late_cases[index])
        forget_overtaken(grading, index);
    results_note_visit(grading->record);
    advance(grading, grading->record->case_count - grading->cases_done[index]);
    pthread_mutex_unlock(&grading->lock);
}

static bool wants(void *context, size_t index, size_t test)
{
    const struct grading *grading = context;
    const struct suite_result *record = grading->record;
    return test < grading->case_ends[index] && !record->candidates[index].origin.is_copy &&
           shard_has(grading->task->options->shard, index, record->candidate_count, test,
                     record->case_count) &&
           !record->candidates[index].cases[test].has_run;
}

static size_t end_of_cases(const struct suite_result *record,
                           const struct candidate_result *candidate)
{
    size_t end = 0;
    if (candidate->build != VERDICT_AC || !record->stops_at_failure)
        return candidate->build == VERDICT_CE ? 0 : record->case_count;
    while (end < record->case_count && !verdict_is_failure(candidate->cases[end].verdict))
        end++;
    results_note_visit(record);
    return end;
}

bool grading_run(struct task *task, struct suite_result *record, const struct recording *recording,
                 struct error *error)
{
    size_t count = task->candidates.count;
    SCOPED_ARENA(arena);
    size_t *case_ends = arena_allocate(&arena, count, sizeof *case_ends);
    for (size_t i = 0; i < count; i++)
        case_ends[i] = end_of_cases(record, &record->candidates[i]);
    struct grading grading = {
        .task = task,
        .record = record,
        .recording = recording,
        .error = error,
        .lock = PTHREAD_MUTEX_INITIALIZER,
        .cases_done = arena_allocate(&arena, count, sizeof(size_t)),
        .twins = shortcuts_find_twins(&arena, task->suite, task->cases, task->case_count),
        .late_cases = arena_allocate(&arena, count, sizeof(size_t)),
        .case_ends = case_ends};
    store_suite(recording->store, record);
    batch_run(task->pool, &(struct batch){.program_count = count,
                                          .run_count = task->case_count,
                                          .width = task->width,
                                          .context = &grading,
                                          .build = build,
                                          .run = run_case,
                                          .finished = on_finished,
                                          .wants = wants});
    results_settle(record);
    return error->count == 0;
}
