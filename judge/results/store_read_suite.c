/* A "suite" line of stored results, and how it joins what is known already. */
#include "harness/base/digest.h"
#include "judge/results/json_package.h"
#include "judge/results/json_sample.h"
#include "judge/results/json_student.h"
#include "judge/results/json_timing.h"
#include "judge/results/same_student.h"
#include "judge/results/store_reader.h"

#define MOST_RESULTS UINT64_C(200000000)

static bool read_cases(struct store_reader *reader, json_t *line, struct suite_result *suite)
{
    json_t *names = json_object_get(line, "cases"), *unjudged = json_object_get(line, "unjudged");
    suite->case_count = json_array_size(names);
    suite->cases = arena_allocate(&reader->results->arena, suite->case_count, sizeof *suite->cases);
    for (size_t i = 0; i < suite->case_count; i++) {
        suite->cases[i] =
            (struct case_info){.name = store_text(reader, json_array_get(names, i), TEXT_ONE_LINE),
                               .is_judged = true,
                               .points = 1};
        if (!suite->cases[i].name)
            return false;
    }
    for (size_t i = 0; i < json_array_size(unjudged); i++) {
        size_t index = (size_t)json_integer_value(json_array_get(unjudged, i));
        if (index >= suite->case_count)
            return false;
        suite->cases[index].is_judged = false;
    }
    return json_is_array(names);
}

static bool read_scoring(struct store_reader *reader, json_t *scoring, struct suite_result *suite)
{
    json_t *groups = json_object_get(scoring, "groups"), *cases = json_object_get(scoring, "cases");
    suite->groups =
        arena_allocate(&reader->results->arena, json_array_size(groups), sizeof *suite->groups);
    for (; suite->group_count < json_array_size(groups); suite->group_count++) {
        json_t *group = json_array_get(groups, suite->group_count);
        suite->groups[suite->group_count].is_all_or_nothing =
            json_is_true(json_object_get(group, "all"));
        if (!store_read_text(reader, group, "name", TEXT_ONE_LINE,
                             &suite->groups[suite->group_count].name))
            return false;
    }
    for (size_t i = 0; scoring && i < suite->case_count; i++) {
        struct case_info *info = &suite->cases[i];
        json_int_t group = 0;
        int is_hidden = 0;
        if (json_unpack(json_array_get(cases, i), "[FIb]", &info->points, &group, &is_hidden) !=
                0 ||
            (size_t)group > suite->group_count || !(info->points >= -1e9 && info->points <= 1e9))
            return false;
        info->group = (size_t)group;
        info->is_hidden = is_hidden;
    }
    return json_get_aggregations(json_object_get(scoring, "aggregations"), &reader->results->arena,
                                 suite);
}

static bool read_candidate(struct store_reader *reader, json_t *entry,
                           struct candidate_result *candidate)
{
    *candidate = (struct candidate_result){.build_message = ""};
    store_read_text(reader, entry, "fingerprint", TEXT_ONE_LINE, &candidate->fingerprint);
    store_read_text(reader, entry, "id", TEXT_ONE_LINE, &candidate->student_id);
    return store_read_text(reader, entry, "name", TEXT_ONE_LINE, &candidate->name) &&
           store_read_text(reader, entry, "path", TEXT_ONE_LINE, &candidate->path) &&
           store_read_sample_origin(reader, json_object_get(entry, "sample"), &candidate->origin) &&
           json_get_work(json_object_get(entry, "work"), &reader->results->arena,
                         &candidate->work) &&
           json_get_adjustment(json_object_get(entry, "adjustment"), &reader->results->arena,
                               &candidate->adjustment) &&
           json_get_expectations(json_object_get(entry, "expectations"), &reader->results->arena,
                                 &candidate->expectations) &&
           (!json_object_get(entry, "expected_verdict") ||
            store_read_verdict(entry, "expected_verdict", &candidate->expected));
}

static bool read_description(struct store_reader *reader, json_t *line, struct suite_result *suite)
{
    json_t *candidates = json_object_get(line, "candidates");
    *suite = (struct suite_result){
        .stops_at_failure = json_is_true(json_object_get(line, "fail_fast")),
        .is_selection = json_is_true(json_object_get(line, "selection")),
        .is_class = json_is_true(json_object_get(line, "class")),
        .is_regrade = json_is_true(json_object_get(line, "regrade")),
        .is_adjusted = json_is_true(json_object_get(line, "adjusted")),
        .has_inherited_marks = json_is_true(json_object_get(line, "inherited_marks")),
        .candidate_count = json_array_size(candidates)};
    if (!store_read_text(reader, line, "name", TEXT_ONE_LINE, &suite->name) ||
        !store_read_text(reader, line, "path", TEXT_ONE_LINE, &suite->path) ||
        !store_read_number(line, "time_limit_us", &suite->cpu_limit_us) ||
        !store_read_number(line, "memory_limit_bytes", &suite->memory_limit_bytes) ||
        !read_cases(reader, line, suite) || suite->candidate_count == 0 ||
        suite->case_count * suite->candidate_count > MOST_RESULTS ||
        !read_scoring(reader, json_object_get(line, "scoring"), suite) ||
        !json_get_late_rule(json_object_get(line, "late"), &suite->late) ||
        !store_read_evaluation_plan(reader, json_object_get(line, "evaluation"),
                                    &suite->evaluation) ||
        (suite->evaluation.benchmark && suite->case_count != 1))
        return false;
    store_read_text(reader, line, "time_limit_origin", TEXT_ONE_LINE, &suite->cpu_limit_origin);
    store_read_text(reader, line, "fingerprint", TEXT_ONE_LINE, &suite->fingerprint);
    json_get_comparison(json_object_get(line, "comparison"), &reader->results->arena, suite);
    suite->candidates =
        arena_allocate(&reader->results->arena, suite->candidate_count, sizeof *suite->candidates);
    for (size_t i = 0; i < suite->candidate_count; i++)
        if (!read_candidate(reader, json_array_get(candidates, i), &suite->candidates[i]) ||
            !suite->candidates[i].origin.task != !suite->evaluation.benchmark)
            return false;
    return true;
}

/* All shards of one run agree on this. */
static const char *run_of(struct arena *arena, const struct suite_result *suite)
{
    struct hasher hasher = hasher_start();
    hasher_add(&hasher, bytes_of(suite->fingerprint));
    for (const struct candidate_result *candidate = suite->candidates;
         candidate < suite->candidates + suite->candidate_count; candidate++) {
        hasher_add_text(&hasher, candidate->name);
        hasher_add(&hasher, bytes_of(candidate->fingerprint));
        hasher_add_text(&hasher, verdict_code(candidate->expected));
    }
    return arena_text(arena, bytes_of(hasher_finish(&hasher).hex));
}

/* Adds the line's candidates to those that the suite has. A resumed run keeps only its
 * own, and the results of only those that have not changed. */
static void join_candidates(struct store_reader *reader, struct suite_result *suite,
                            const struct suite_result *listed, bool resumes)
{
    struct arena *arena = &reader->results->arena;
    const struct candidate_result *known = suite->candidates;
    bool replaces_list = resumes && !reader->current.is_shared,
         is_same_suite = results_are_alike(suite->fingerprint, listed->fingerprint);
    size_t count = replaces_list ? 0 : suite->candidate_count;
    struct candidate_result *all =
        arena_allocate(arena, count + listed->candidate_count, sizeof *all);
    SCOPED(candidate_index_free) struct candidate_index index = {0};
    candidate_index_fill(&index, suite);
    for (size_t i = 0; i < count; i++)
        all[i] = known[i];
    reader->candidate_count = listed->candidate_count;
    reader->positions =
        must_resize(reader->positions, listed->candidate_count, sizeof *reader->positions);
    for (size_t i = 0, earlier = 0; i < listed->candidate_count; i++) {
        const struct candidate_result *named = &listed->candidates[i];
        bool is_known = candidate_index_find(&index, named, &earlier);
        bool is_same = is_known && is_same_suite &&
                       results_are_alike(known[earlier].fingerprint, named->fingerprint);
        struct candidate_result *candidate =
            &all[reader->positions[i] = is_known && !replaces_list ? earlier : count++];
        if (is_known && (is_same || !resumes || reader->file->shard.count)) {
            *candidate = known[earlier];
            candidate->fingerprint = is_same ? named->fingerprint : NULL;
        } else {
            *candidate = *named;
            candidate->cases = arena_allocate(arena, suite->case_count, sizeof *candidate->cases);
        }
        candidate->origin = named->origin;
        candidate->work = named->work;
        /* Marks outlast a regrade. The ones that it only copied may since have been changed. */
        bool has_only_copies =
            listed->is_regrade && listed->has_inherited_marks && is_known && suite->is_adjusted;
        if (resumes || (listed->is_adjusted && !has_only_copies))
            candidate->adjustment = named->adjustment;
        if (resumes) {
            candidate->name = named->name;
            candidate->path = named->path;
            candidate->expected = named->expected;
            candidate->expectations = named->expectations;
        }
    }
    suite->evaluation = listed->evaluation;
    suite->late = listed->late;
    suite->is_regrade &= listed->is_regrade;
    suite->has_inherited_marks &= listed->has_inherited_marks || !listed->is_adjusted;
    suite->is_adjusted |= listed->is_adjusted;
    suite->candidates = all;
    suite->candidate_count = count;
    students_name_apart(arena, suite);
    suite->fingerprint = is_same_suite || replaces_list ? listed->fingerprint : NULL;
}

/* Ranks and ratios hold only within the run that measured them. */
static struct suite_result *earlier_like(const struct store_reader *reader,
                                         const struct suite_result *listed)
{
    for (size_t i = reader->file->shard.count ? reader->suite_count : 0; i < reader->earlier_suites;
         i++) {
        struct suite_result *earlier = reader->results->suites[i];
        if (!listed->is_comparison && !earlier->is_comparison &&
            bytes_equal(bytes_of(listed->evaluation.benchmark),
                        bytes_of(earlier->evaluation.benchmark)) &&
            !listed->evaluation.benchmark == !earlier->evaluation.benchmark &&
            results_have_same_cases(earlier, listed))
            return earlier;
    }
    return NULL;
}

static void begin_suite(struct store_reader *reader, const struct suite_result *listed)
{
    struct suite_result *suite = earlier_like(reader, listed);
    reader->current = (struct stored_suite){suite, .is_shared = suite};
    if (!suite) {
        *(suite = reader->current.suite = results_add_suite(reader->results)) = *listed;
        suite->candidate_count = 0;
    }
    if (reader->file->shard.number == 1) { /* so that the order of the files does not show */
        suite->path = listed->path;
        suite->cpu_limit_origin = listed->cpu_limit_origin;
    }
    suite->stops_at_failure &= listed->stops_at_failure;
    join_candidates(reader, suite, listed, false);
    if (reader->file->shard.count)
        reader->current.before = arena_copy(&reader->arena, suite->candidates,
                                            suite->candidate_count, sizeof *suite->candidates);
    reader->suites =
        arena_grow(&reader->arena, reader->suites, reader->suite_count, sizeof *reader->suites);
    reader->suites[reader->suite_count++] = reader->current;
    words_add(&reader->results->arena, &reader->file->runs, "");
}

bool store_read_suite(struct store_reader *reader, json_t *line)
{
    struct suite_result listed;
    uint64_t position = reader->suite_count;
    if (!read_description(reader, line, &listed))
        return false;
    reader->file->has_ended = false;
    if (!json_object_get(line, "resumes")) {
        begin_suite(reader, &listed);
    } else {
        if (!store_read_number(line, "resumes", &position) || position >= reader->suite_count ||
            !results_have_same_cases(reader->suites[position].suite, &listed) ||
            !listed.evaluation.benchmark != !reader->suites[position].suite->evaluation.benchmark)
            return false;
        reader->current = reader->suites[position];
        size_t before = reader->current.suite->candidate_count;
        store_read_layers(reader, json_object_get(line, "sandbox"), false);
        join_candidates(reader, reader->current.suite, &listed, true);
        if (reader->file->shard.count && reader->current.suite->candidate_count > before)
            return false;
    }
    reader->file->runs.items[position] = run_of(&reader->results->arena, &listed);
    return true;
}
