#include "judge/grading/crashes.h"

#include "harness/base/interrupt.h"
#include "harness/run/batch.h"
#include "judge/grading/case.h"

enum { MOST_CASES_EACH = 5 };

struct locating {
    struct task task; /* the same, but sanitized */
    struct suite_result *record;
    const struct recording *recording;
    pthread_mutex_t lock;
};

static bool is_unlocated(const struct case_result *result)
{
    return result->explanation && result->explanation->wants_sanitizer;
}

static void note_place(struct locating *locating, size_t index, size_t test,
                       const struct sanitizer_report *report)
{
    pthread_mutex_lock(&locating->lock);
    struct arena *arena = &locating->recording->results->arena;
    struct case_result *result = &locating->record->candidates[index].cases[test];
    struct explanation *located = arena_copy(arena, result->explanation, 1, sizeof *located);
    located->place = arena_printf(arena, "%s:%u", visible_line(arena, report->file), report->line);
    result->explanation = located;
    store_case(locating->recording->store, locating->record, index, test);
    pthread_mutex_unlock(&locating->lock);
}

static bool locate(void *context, struct worker *worker, size_t index)
{
    struct locating *locating = context;
    struct task *task = &locating->task;
    const struct case_result *results = locating->record->candidates[index].cases;
    SCOPED(candidate_free)
    struct candidate again = {.submission = task->candidates.items[index].submission,
                              .is_only_timed = true,
                              .is_known_to_be_slow = true};
    for (size_t test = 0, tried = 0; test < task->case_count && tried < MOST_CASES_EACH; test++) {
        if (!is_unlocated(&results[test]) || interrupt_is_pending())
            continue;
        tried++;
        task_build(task, worker, &again);
        if (again.build.status != BUILD_DONE)
            break;
        const struct case_run *seen = case_run(task, worker, &again, &task->cases[test]);
        if (!seen->run.fault.count && seen->run.report.line)
            note_place(locating, index, test, &seen->run.report);
    }
    return false;
}

void crashes_locate(const struct task *task, struct suite_result *record,
                    const struct recording *recording)
{
    struct locating locating = {*task, record, recording, PTHREAD_MUTEX_INITIALIZER};
    locating.task.specs[ROLE_SOLUTION].sanitize = true;
    locating.task.specs[ROLE_SOLUTION].is_one_of_many = false;
    if (!task->suite->is_project)
        batch_run(task->pool, &(struct batch){.program_count = task->candidates.count,
                                              .width = task->width,
                                              .context = &locating,
                                              .build = locate});
}
