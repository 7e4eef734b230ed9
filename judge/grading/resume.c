#include "judge/grading/resume.h"

#include "harness/base/map.h"
#include "judge/suite/fingerprint.h"

static const char *finish(struct arena *arena, struct hasher *hasher)
{
    enum { KEPT_DIGITS = 32 };
    return arena_text(arena, (struct bytes){hasher_finish(hasher).hex, KEPT_DIGITS});
}

static const char *fingerprint_of(struct arena *arena, const struct candidate *candidate)
{
    const struct submission *submission = &candidate->submission;
    struct hasher hasher = hasher_start();
    if (submission->is_on_disk) {
        fingerprint_add_file(&hasher, submission->path);
    } else {
        hasher_add_files(&hasher, submission->files);
        hasher_add_text(&hasher, candidate->jury ? NULL : submission->refusal);
        hasher_add_text(&hasher, candidate->note);
        hasher_add_text(&hasher, candidate->id);
        hasher_add_text(&hasher, candidate->is_late ? "late" : "");
        hasher_add_text(&hasher, submission->entry);
        if (candidate->answers.count)
            hasher_add_files(&hasher, candidate->answers);
    }
    return finish(arena, &hasher);
}

void resume_fingerprint(struct arena *arena, struct suite_result *record, const struct task *task)
{
    const struct task_options *options = task->options;
    const struct candidates *candidates = &task->candidates;
    struct hasher hasher = hasher_start();
    hasher_add_text(
        &hasher, suite_fingerprint(task->suite, &task->limits, task->cases, task->case_count).hex);
    hasher_add_text(&hasher, record->name);
    hasher_add_text(&hasher, options->sanitize ? "sanitize" : "");
    if (options->reuses_processes)
        hasher_add_text(&hasher, "reuse");
    hasher_add_text(&hasher, record->stops_at_failure ? "fail fast" : "");
    hasher_add_words(&hasher, &options->compilers);
    hasher_add_words(&hasher, &options->flags);
    if (options->include_folders.count)
        hasher_add_words(&hasher, &options->include_folders);
    record->fingerprint = finish(arena, &hasher);
    for (size_t i = 0; i < candidates->count; i++)
        record->candidates[i].fingerprint = fingerprint_of(arena, &candidates->items[i]);
}

static bool has_results(const struct suite_result *suite)
{
    for (size_t i = 0; i < suite->candidate_count; i++)
        if (suite->candidates[i].build != VERDICT_JE && suite->candidates[i].build != VERDICT_SKIP)
            return true;
    return false;
}

static void carry_candidate(const struct suite_result *record, struct candidate_result *candidate,
                            const struct candidate_result *earlier)
{
    if (earlier->build != VERDICT_AC && earlier->build != VERDICT_CE)
        return;
    struct candidate_result now = *candidate;
    *candidate = *earlier;
    candidate->path = now.path;
    candidate->origin = now.origin;
    candidate->work = now.work;
    candidate->adjustment = now.adjustment;
    candidate->copies = now.copies;
    candidate->expected = now.expected;
    candidate->expectations = now.expectations;
    for (size_t i = 0; i < record->case_count; i++)
        /* A SKIP without a reason is one that verify left out. */
        if (candidate->cases[i].verdict == VERDICT_JE ||
            (candidate->cases[i].verdict == VERDICT_SKIP && !candidate->cases[i].explanation))
            candidate->cases[i] = (struct case_result){0};
    results_note_visit(record);
}

bool resume_carry_over(struct suite_result *record, const struct suite_result *earlier,
                       const char *path, void (*warn)(const char *format, ...), struct error *error)
{
    bool has_same_cases = results_have_same_cases(record, earlier);
    if (!earlier->fingerprint && has_results(earlier))
        return error_input(
            error,
            "cannot resume %s: it does not say what exactly was graded; delete it to start afresh",
            path);
    if (!same_text(record->name, earlier->name))
        return error_input(error,
                           "cannot resume %s: it has the suite \"%s\" where this run has \"%s\"; "
                           "delete it to start afresh",
                           path, earlier->name, record->name);
    if (!has_same_cases ||
        (has_results(earlier) && !same_text(record->fingerprint, earlier->fingerprint)))
        return error_input(error,
                           "cannot resume %s: the suite %s, or the options, have changed since; "
                           "delete it to start afresh",
                           path, record->path);
    if (!has_results(earlier))
        return true;
    SCOPED_MAP(positions);
    size_t kept = 0;
    for (size_t i = 0; i < earlier->candidate_count; i++)
        map_set(&positions, bytes_of(earlier->candidates[i].name), i);
    for (size_t i = 0, position = 0; i < record->candidate_count; i++) {
        struct candidate_result *candidate = &record->candidates[i];
        bool is_known = map_get(&positions, bytes_of(candidate->name), &position);
        bool is_same = is_known && results_are_alike(earlier->candidates[position].fingerprint,
                                                     candidate->fingerprint);
        if (record->is_shard && (!is_same || position != i))
            return error_input(
                error,
                "cannot resume %s: the candidate %s %s, so all the shards have to start afresh",
                path, candidate->name,
                !is_known ? "is new"
                : is_same ? "has another place among the others"
                          : "has changed since");
        if (is_known && !is_same)
            warn("%s has changed, so it is graded afresh", candidate->name);
        if (is_same)
            carry_candidate(record, candidate, &earlier->candidates[position]);
        kept += is_known;
    }
    size_t gone = earlier->candidate_count - kept;
    if (gone && (record->is_shard || !kept))
        return error_input(error, "cannot resume %s: %zu of its candidates %s not in this run",
                           path, gone, gone == 1 ? "is" : "are");
    if (gone)
        warn("%zu candidate%s of %s %s no longer graded", gone, text_plural(gone), path,
             gone == 1 ? "is" : "are");
    for (size_t i = 0; i < record->case_count; i++)
        record->cases[i].input = earlier->cases[i].input;
    return true;
}
