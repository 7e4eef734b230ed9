#include "judge/grading/shortcuts.h"

#include <sys/stat.h>

#include "harness/base/map.h"
#include "judge/suite/fingerprint.h"

static bool add_identity(struct hasher *hasher, const char *path)
{
    struct stat status;
    if (!path || stat(path, &status) != 0)
        return false;
    const uint64_t identity[] = {status.st_dev, status.st_ino};
    hasher_add(hasher, (struct bytes){(const char *)identity, sizeof identity});
    return true;
}

static bool add_test(struct hasher *hasher, const struct suite *suite, const struct test_case *test)
{
    if (!test->settings || !add_identity(hasher, test->input_path) ||
        !add_identity(hasher, test->expected_path))
        return false;
    const struct text_rules *rules = &test->settings->rules;
    HASHER_ADD_NUMBERS(hasher, rules->check, rules->ignores_case, rules->has_tolerance,
                       rules->absolute_tolerance, rules->relative_tolerance, test->score_use);
    hasher_add_words(hasher, &test->arguments);
    hasher_add_files(hasher, test->files);
    for (size_t i = 0; test->settings->checker_arguments && i < larger(suite->checkers.count, 1);
         i++)
        hasher_add_words(hasher, &test->settings->checker_arguments[i]);
    return true;
}

size_t *shortcuts_find_twins(struct arena *arena, const struct suite *suite,
                             const struct test_case *cases, size_t count)
{
    if (!suite->is_package)
        return NULL;
    SCOPED_MAP(latest);
    SCOPED_ARENA(keys);
    size_t *twins = arena_allocate(arena, count, sizeof *twins);
    for (size_t i = 0; i < count; i++) {
        struct hasher hasher = hasher_start();
        twins[i] = i;
        if (!add_test(&hasher, suite, &cases[i]))
            continue;
        const struct bytes key = arena_bytes(&keys, bytes_of(hasher_finish(&hasher).hex));
        map_get(&latest, key, &twins[i]);
        map_set(&latest, key, i);
    }
    return twins;
}

/* A checker's score may be a share of the case's points. */
static bool stands_for(const struct case_result *result, const struct test_case *own,
                       const struct test_case *other)
{
    return verdict_is_known(result->verdict) &&
           (own->points == other->points || !result->explanation ||
            !result->explanation->has_score);
}

const struct case_result *shortcuts_result(const struct task *task,
                                           const struct suite_result *record, const size_t *twins,
                                           size_t candidate, size_t test)
{
    const struct case_result *results = record->candidates[candidate].cases,
                             *timed = task->candidates.items[candidate].timed_passes;
    if (timed && timed[test].has_run && timed[test].cpu_us <= task->limits.cpu_us &&
        timed[test].wall_us <= limits_wall_us(&task->limits))
        return &timed[test];
    /* Answers that are handed in go by the case's name. */
    bool has_answers = task->candidates.items[candidate].answers.count;
    for (size_t twin = test; !has_answers && twins[twin] != twin;) {
        twin = twins[twin];
        if (stands_for(&results[twin], &task->cases[twin], &task->cases[test]))
            return &results[twin];
    }
    return NULL;
}

/* The legacy format itself stops there, so no score changes. A solution that has yet to show some
 * other verdict goes on. */
bool shortcuts_leave_out(const struct task *task, const struct candidate_result *candidate,
                         size_t failed, size_t test)
{
    const struct suite *suite = task->suite;
    size_t group = task->cases[failed].group;
    bool may = candidate->cases[failed].verdict == VERDICT_TLE && task->options->verifies &&
               !task->options->shard.count && group && suite->groups[group - 1].stops_at_failure &&
               task->cases[test].group == group && candidate->expected != VERDICT_MLE &&
               candidate->expectations.count;
    for (size_t i = 0; may && i < candidate->expectations.count; i++) {
        const struct expectation *rule = &candidate->expectations.items[i];
        may = !rule->cases && ((rule->required & OUTCOME_TLE) || rule->permitted == OUTCOME_AC);
    }
    return may;
}
