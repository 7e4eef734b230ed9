#include "judge/cli/hints.h"

#include "judge/cli/console.h"
#include "judge/results/summary.h"

static void hint_at_include(const struct candidates *candidates)
{
    for (const struct candidate *candidate = candidates->items;
         candidate < candidates->items + candidates->count; candidate++) {
        if (candidate->lacks_header && !candidate->is_student && !candidate->jury &&
            !candidate->origin.task) {
            console_note(
                "hint: %s includes a file that the compiler cannot see; --include DIR opens a "
                "library to it, and --submission DIR takes a folder as one candidate",
                candidate->submission.name);
            return;
        }
    }
}

/* A folder's candidates lie together. */
static void hint_at_submission(const struct candidates *candidates,
                               const struct suite_result *record)
{
    for (size_t start = 0, end = 0; start < candidates->count; start = end) {
        const char *folder = candidates->items[start].found_in;
        bool has_accepted = false, has_unbuilt = false;
        for (; end < candidates->count && candidates->items[end].found_in == folder; end++) {
            has_unbuilt |= record->candidates[end].build == VERDICT_CE;
            has_accepted |= summary_of(record, &record->candidates[end]).verdict == VERDICT_AC;
        }
        if (folder && has_unbuilt && !has_accepted)
            console_note("hint: each source file in %s was a candidate of its own; if they belong "
                         "together, use --submission %s",
                         folder, folder);
    }
}

void hints_give(const struct task *task, const struct suite_result *record)
{
    const struct candidates *candidates = &task->candidates;
    hint_at_include(candidates);
    /* stress has a record for each candidate. */
    if (!task->options->verifies && !record->is_class && !record->is_shard &&
        record->candidate_count == candidates->count)
        hint_at_submission(candidates, record);
}
