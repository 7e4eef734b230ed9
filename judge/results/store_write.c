#include "judge/results/json_package.h"
#include "judge/results/json_sample.h"
#include "judge/results/json_student.h"
#include "judge/results/json_timing.h"
#include "judge/results/json_values.h"
#include "judge/results/store.h"

static void write_line(struct store *store, json_t *object)
{
    SCOPED(release_memory) char *line = must_have(json_dumps(must_have(object), JSON_COMPACT));
    json_decref(object);
    for (size_t i = 0; i < store->file_count; i++) {
        if (!ferror(store->files[i])) /* nothing may follow a torn line */
            fprintf(store->files[i], "%s\n", line);
        fflush(store->files[i]);
    }
}

void store_header(struct store *store, const struct results *results)
{
    const struct shard *shard = &results->shard;
    write_line(store, json_pack("{ss si so so*}", "format", "rookjudge results", "version",
                                STORE_VERSION, "sandbox", json_of_words(&results->sandbox), "shard",
                                shard->count ? json_pack("[II]", (json_int_t)shard->number,
                                                         (json_int_t)shard->count)
                                             : NULL));
}

/* Left out where every case is worth 1, visible and in no group. */
static json_t *json_of_scoring(const struct suite_result *suite)
{
    json_t *groups = json_array(), *cases = json_array();
    bool is_plain = suite->group_count == 0 && !suite->aggregations;
    for (size_t i = 0; i < suite->group_count; i++)
        json_array_append_new(groups, json_pack("{ss sb}", "name", suite->groups[i].name, "all",
                                                suite->groups[i].is_all_or_nothing));
    for (const struct case_info *info = suite->cases; info < suite->cases + suite->case_count;
         info++)
        is_plain &= info->points == 1 && !info->is_hidden;
    for (const struct case_info *info = suite->cases;
         !is_plain && info < suite->cases + suite->case_count; info++)
        json_array_append_new(
            cases, json_pack("[fIb]", info->points, (json_int_t)info->group, info->is_hidden));
    json_t *scoring = json_pack("{so so so*}", "groups", groups, "cases", cases, "aggregations",
                                json_of_aggregations(suite));
    if (is_plain)
        json_decref(scoring);
    return is_plain ? NULL : scoring;
}

void store_suite(struct store *store, const struct suite_result *suite)
{
    if (!store->file_count)
        return;
    json_t *cases = json_array(), *unjudged = json_array(), *candidates = json_array();
    for (size_t i = 0; i < suite->case_count; i++) {
        json_array_append_new(cases, json_string(suite->cases[i].name));
        if (!suite->cases[i].is_judged)
            json_array_append_new(unjudged, json_integer((json_int_t)i));
    }
    for (const struct candidate_result *candidate = suite->candidates;
         candidate < suite->candidates + suite->candidate_count; candidate++)
        json_array_append_new(
            candidates,
            json_pack(
                "{ss* so* so* so* ss* so* ss ss ss*}", "id",
                candidate->work ? candidate->student_id : NULL, "work",
                json_of_work(candidate->work), "adjustment",
                json_of_adjustment(candidate->adjustment), "sample",
                json_of_sample_origin(&candidate->origin), "fingerprint", candidate->fingerprint,
                "expectations", json_of_expectations(candidate->expectations), "name",
                candidate->name, "path", candidate->path, "expected_verdict",
                candidate->expected == VERDICT_SKIP ? NULL : verdict_code(candidate->expected)));
    size_t position = store->suites_written++;
    bool resumes = position < store->resumed_suites;
    write_line(
        store,
        json_pack("{ss so* so* so* so* so* so* so* ss* ss* sb so* so* ss ss sI sI sb sb so so so}",
                  "type", "suite", "late", json_of_late_rule(suite->late), "regrade",
                  suite->is_regrade ? json_true() : NULL, "adjusted",
                  suite->is_adjusted ? json_true() : NULL, "inherited_marks",
                  suite->has_inherited_marks ? json_true() : NULL, "evaluation",
                  json_of_evaluation_plan(&suite->evaluation), "resumes",
                  resumes ? json_integer((json_int_t)position) : NULL, "sandbox",
                  resumes ? json_of_words(store->sandbox) : NULL, "fingerprint", suite->fingerprint,
                  "time_limit_origin", suite->cpu_limit_origin, "class", suite->is_class, "scoring",
                  json_of_scoring(suite), "comparison",
                  suite->is_comparison ? json_of_comparison(suite) : NULL, "name", suite->name,
                  "path", suite->path, "time_limit_us", (json_int_t)suite->cpu_limit_us,
                  "memory_limit_bytes", (json_int_t)suite->memory_limit_bytes, "fail_fast",
                  suite->stops_at_failure, "selection", suite->is_selection, "cases", cases,
                  "unjudged", unjudged, "candidates", candidates));
}

void store_build(struct store *store, const struct suite_result *suite, size_t candidate)
{
    const struct candidate_result *result = &suite->candidates[candidate];
    if (!store->file_count)
        return;
    json_t *line = json_pack(
        "{ss so* sI ss ss ss*}", "type", "build", "grades", json_of_grades(suite, result->grades),
        "candidate", (json_int_t)candidate, "verdict", verdict_code(result->build), "message",
        result->build_message, "for_students", result->students_build_message);
    json_set_remarks(line, result);
    json_set_timings(line, result);
    if (result->stress)
        json_set_stress_result(line, result->stress);
    write_line(store, line);
}

void store_input(struct store *store, const struct suite_result *suite, size_t test)
{
    if (store->file_count)
        write_line(store, json_pack("{ss sI so}", "type", "input", "case", (json_int_t)test,
                                    "input", json_of_fields(&suite->cases[test].input)));
}

void store_case(struct store *store, const struct suite_result *suite, size_t candidate,
                size_t test)
{
    if (!store->file_count)
        return;
    json_t *line = json_pack("{ss sI sI}", "type", "case", "candidate", (json_int_t)candidate,
                             "case", (json_int_t)test);
    json_set_case_result(line, &suite->candidates[candidate].cases[test]);
    write_line(store, line);
}

void store_end(struct store *store, const struct results *results)
{
    write_line(
        store,
        json_pack("{ss so* sI ss*}", "type", "end", "faulty_suites",
                  results->faulty_suites.count ? json_of_words(&results->faulty_suites) : NULL,
                  "elapsed_us", (json_int_t)results->elapsed_us, "suite_faults",
                  results->suite_faults));
}

void store_all(FILE *out, const struct results *results)
{
    struct store store = {&out, .file_count = 1};
    store_header(&store, results);
    for (size_t index = 0; index < results->suite_count; index++) {
        const struct suite_result *suite = results->suites[index];
        store_suite(&store, suite);
        for (size_t test = 0; test < suite->case_count; test++)
            if (suite->cases[test].input.count)
                store_input(&store, suite, test);
        for (size_t i = 0; i < suite->candidate_count; i++) {
            results_note_visit(suite);
            if (!suite->is_shard || suite->candidates[i].build != VERDICT_SKIP ||
                candidate_is_excused(&suite->candidates[i]))
                store_build(&store, suite, i);
            for (size_t test = 0; test < suite->case_count; test++)
                if (suite->candidates[i].cases[test].has_run)
                    store_case(&store, suite, i, test);
        }
    }
    store_end(&store, results);
}
