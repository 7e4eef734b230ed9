#include "judge/grading/due_verdict.h"

#include "harness/base/text.h"
#include "judge/results/expectation.h"

/* The nearest folder above it that names a verdict, up to the suite's `solutions` itself. */
static enum verdict verdict_by_folder(struct arena *arena, const struct suite *suite,
                                      const struct submission *submission)
{
    const char *top = submission->is_on_disk ? suite->solutions : "";
    size_t top_size = strlen(top) - text_ends_with(top, "/");
    /* A project's own folder may be the one. */
    enum verdict own =
        suite_takes_projects(suite) ? verdict_of_folder(path_name(submission->path)) : VERDICT_SKIP;
    if (own != VERDICT_SKIP && !strchr(submission->name, '/'))
        return own;
    for (const char *path = submission->path; strchr(path, '/');) {
        path = path_folder(arena, path);
        enum verdict verdict = verdict_of_folder(path_name(path));
        if (verdict != VERDICT_SKIP || strlen(path) <= larger(top_size, 1))
            return verdict;
    }
    return VERDICT_SKIP;
}

enum verdict due_verdict_of(struct arena *arena, const struct suite *suite,
                            const struct candidate *candidate)
{
    const struct jury_solution *jury = candidate->jury;
    if (!jury)
        return verdict_by_folder(arena, suite, &candidate->submission);
    return jury->verdict != VERDICT_SKIP ? jury->verdict
           : jury->expectations.count    ? expectations_verdict(jury->expectations)
                                         : VERDICT_SKIP;
}
