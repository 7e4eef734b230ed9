#include "judge/report/html_record.h"

#include <math.h>

#include "harness/base/map.h"
#include "judge/report/changes.h"
#include "judge/results/class_overview.h"
#include "judge/results/copies.h"
#include "judge/results/json_timing.h"
#include "judge/results/json_values.h"
#include "judge/results/marks.h"
#include "judge/results/summary.h"

/* A class fails in few ways, so each explanation is written once and cases give its position. */
struct explanations {
    struct arena arena;
    struct map positions;
    json_t *list;
};

static int write_escaped(const char *text, size_t size, void *out)
{
    for (size_t i = 0; i < size; i++) {
        if (text[i] == '<')
            fputs("\\u003c", out);
        else
            fputc(text[i], out);
    }
    return 0;
}

/* Releases the value. */
static void write_value(FILE *out, json_t *value, size_t flags)
{
    json_dump_callback(must_have(value), write_escaped, out, flags | JSON_COMPACT);
    json_decref(value);
}

/* Leaves the object open, and in it the list of this name. */
static void open_list(FILE *out, json_t *object, const char *name)
{
    fputc('{', out);
    write_value(out, object, JSON_EMBED);
    fprintf(out, ",\"%s\":[", name);
}

/* JSON has no infinity. */
static json_t *real_of(double number)
{
    return isfinite(number) ? json_of_number(number) : json_null();
}

/* Rounded here, so that the page shows what the terminal does. */
static json_t *points_of(double score, double max_score)
{
    return real_of(scoring_shown(score, max_score));
}

static json_t *count_of(uint64_t count)
{
    return json_integer((json_int_t)count);
}

/* As pairs, since a script's object would put labels that look like numbers first. */
static json_t *pairs_of(const struct fields *fields)
{
    json_t *pairs = json_array();
    for (size_t i = 0; i < fields->count; i++)
        json_array_append_new(pairs,
                              json_pack("[ss]", fields->items[i].label, fields->items[i].text));
    return pairs;
}

static json_t *position_of(struct explanations *known, const struct explanation *explanation)
{
    if (!explanation)
        return json_integer(-1);
    const struct fields *fields = &explanation->fields;
    SCOPED_BUFFER(key);
    buffer_printf(&key, "%s\r%s", explanation->message,
                  explanation->place ? explanation->place : "");
    for (size_t i = 0; i < fields->count; i++)
        buffer_printf(&key, "\r%s\r%s", fields->items[i].label, fields->items[i].text);
    size_t position = 0;
    if (!map_get(&known->positions, buffer_bytes(&key), &position)) {
        position = json_array_size(known->list);
        map_set(&known->positions, arena_bytes(&known->arena, buffer_bytes(&key)), position);
        json_array_append_new(known->list,
                              json_pack("{ss ss* so}", "message", explanation->message, "place",
                                        explanation->place, "fields", pairs_of(fields)));
    }
    return count_of(position);
}

static json_t *runs_of(const struct case_result *cases, size_t count, struct explanations *known)
{
    json_t *runs = json_array();
    for (const struct case_result *run = cases; run < cases + count; run++)
        json_array_append_new(runs, run->has_run
                                        ? json_pack("[soooo]", verdict_code(run->verdict),
                                                    count_of(run->cpu_us), count_of(run->wall_us),
                                                    count_of(run->memory_kib),
                                                    position_of(known, run->explanation))
                                        : json_null());
    return runs;
}

/* Seeds are text, since a script's numbers have 53 bits. */
static json_t *stress_of(const struct stress_result *stress)
{
    if (!stress)
        return NULL;
    return json_pack("{so so so ss* ss* ss* sb}", "inputs", count_of(stress->inputs_tried),
                     "firstSeed", json_sprintf("%ju", (uintmax_t)stress->first_seed), "failingSeed",
                     json_sprintf("%ju", (uintmax_t)stress->failing_seed), "reduction",
                     stress->reduction, "yaml", stress->case_yaml, "savedIn", stress->saved_in,
                     "isForFolder", stress->is_for_folder);
}

static json_t *student_of(const struct suite_result *suite, const struct candidate_result *student,
                          const struct summary *summary)
{
    SCOPED_ARENA(arena);
    const struct words marks = marks_explain(&arena, suite, student, summary);
    json_t *sources = json_array();
    for (size_t i = 0; student->work && i < student->work->sources.count; i++)
        json_array_append_new(sources, json_pack("[ss]", student->work->sources.items[i].name,
                                                 student->work->sources.items[i].content.data));
    return json_pack("{ss* ss* so so}", "id", student->student_id, "note", student->note, "marks",
                     json_of_words(&marks), "sources", sources);
}

static json_t *candidate_of(const struct suite_result *suite,
                            const struct candidate_result *candidate, struct explanations *known)
{
    struct summary summary = summary_of(suite, candidate);
    SCOPED_BUFFER(objection);
    if (candidate->expectations.count)
        summary_add_objection(&objection, suite, candidate, &summary);
    json_t *object =
        json_pack("{ss ss* ss* so so* ss* so* ss sb so so so so so so}", "name", candidate->name,
                  "buildMessage", candidate->build_message, "expected",
                  candidate->expected == VERDICT_SKIP ? NULL : verdict_code(candidate->expected),
                  "runs", runs_of(candidate->cases, suite->case_count, known), "stress",
                  stress_of(candidate->stress), "objection", objection.data, "isExcused",
                  candidate_is_excused(candidate) ? json_true() : NULL, "verdict",
                  verdict_code(summary.verdict), "isAsItShouldBe", summary.is_as_it_should_be,
                  "decidingCase", count_of(summary.deciding_case), "score",
                  summary.has_score ? points_of(summary.score, summary.max_score) : json_null(),
                  "maxScore", points_of(summary.max_score, summary.max_score), "slowestUs",
                  count_of(summary.slowest_cpu_us), "totalUs", count_of(summary.total_cpu_us),
                  "memoryKib", count_of(summary.peak_memory_kib));
    json_set_timings(object, candidate);
    if (suite->is_class)
        json_object_set_new(object, "student", student_of(suite, candidate, &summary));
    return object;
}

static json_t *overview_of(const struct suite_result *suite)
{
    if (!suite->is_class)
        return NULL;
    struct class_overview overview = class_overview_of(suite);
    json_t *bands = json_array(), *hard_cases = json_array();
    json_t *late = json_array(), *notes = json_array(), *copies = json_array();
    for (size_t band = 0; band < CLASS_BANDS; band++)
        json_array_append_new(bands, json_pack("{ss so}", "name", class_band_name(band), "count",
                                               count_of(overview.bands[band])));
    for (size_t i = 0; i < overview.hard_count; i++) {
        const struct hard_case *hard = &overview.hard[i];
        const struct case_info *info = &suite->cases[hard->index];
        json_array_append_new(
            hard_cases, json_pack("{ss sb so so ss}", "name", info->name, "isHidden",
                                  info->is_hidden, "failed", count_of(hard->failed), "tried",
                                  count_of(hard->tried), "verdict", verdict_code(hard->verdict)));
    }
    for (size_t i = 0; i < suite->candidate_count; i++) {
        const struct candidate_result *student = &suite->candidates[i];
        if (copies_start_at(suite, i))
            json_array_append_new(copies, json_of_words(student->copies));
        if (marks_late_days(student) > 0)
            json_array_append_new(late, json_string(student->name));
        if (student->note && *student->note)
            json_array_append_new(notes, json_pack("[ss]", student->name, student->note));
    }
    return json_pack("{so sb so so so so so so so so so}", "copies", copies, "lateCosts",
                     suite->late.per_day > 0, "bands", bands, "mean",
                     points_of(overview.mean, overview.max_score), "median",
                     points_of(overview.median, overview.max_score), "maxScore",
                     points_of(overview.max_score, overview.max_score), "scored",
                     count_of(overview.scored), "notBuilt", count_of(overview.not_built),
                     "hardCases", hard_cases, "late", late, "notes", notes);
}

/* A candidate at a time, so that a large run is never held twice. */
static void write_suite(FILE *out, const struct suite_result *suite, struct explanations *known)
{
    json_t *cases = json_array();
    for (const struct case_info *info = suite->cases; info < suite->cases + suite->case_count;
         info++)
        json_array_append_new(
            cases, json_pack("{ss so}", "name", info->name, "input", pairs_of(&info->input)));
    open_list(out,
              json_pack("{ss so* so so so so so}", "name", suite->name, "overview",
                        overview_of(suite), "cpuLimitUs", count_of(suite->cpu_limit_us),
                        "memoryLimitBytes", count_of(suite->memory_limit_bytes), "floorNs",
                        real_of(suite->floor_ns), "advice", json_of_words(&suite->advice), "cases",
                        cases),
              "candidates");
    for (size_t i = 0; i < suite->candidate_count; i++) {
        fputs(i ? ",\n" : "\n", out);
        write_value(out, candidate_of(suite, &suite->candidates[i], known), 0);
    }
    fputs("]}", out);
}

static json_t *baseline_of(const struct changes *changes)
{
    if (!changes->baseline)
        return NULL;
    json_t *list = json_array();
    for (size_t i = 0; i < changes->count; i++) {
        const struct change *change = &changes->items[i];
        json_array_append_new(
            list,
            json_pack("{ss ss ss ss* ss* ss* ss}", "kind", change_kind_name(change->kind), "suite",
                      change->suite, "candidate", change->candidate, "test", change->test, "before",
                      change->before == VERDICT_SKIP ? NULL : verdict_code(change->before), "after",
                      change->after == VERDICT_SKIP ? NULL : verdict_code(change->after), "message",
                      change->message));
    }
    json_t *scores = json_array();
    for (size_t i = 0; i < changes->score_count; i++)
        json_array_append_new(scores, json_pack("[soo]", changes->scores[i].student,
                                                real_of(changes->scores[i].before),
                                                real_of(changes->scores[i].after)));
    return json_pack("{so ss ss sb so}", "scores", scores, "path", changes->baseline, "conclusion",
                     changes_conclusion(changes), "isWorse", changes->has_regression, "changes",
                     list);
}

void html_record_write(FILE *out, const struct results *results)
{
    struct explanations known = {.list = json_array()};
    json_t *words = json_object();
    for (enum verdict verdict = 0; verdict < VERDICT_COUNT; verdict++)
        json_object_set_new(words, verdict_code(verdict), json_string(verdict_words(verdict)));
    open_list(out,
              json_pack("{ss* so so so so*}", "suiteFaults", results->suite_faults, "verdictWords",
                        words, "sandbox", json_of_words(&results->sandbox), "elapsedUs",
                        count_of(results->elapsed_us), "baseline", baseline_of(&results->changes)),
              "suites");
    for (size_t i = 0; i < results->suite_count; i++) {
        fputs(i ? ",\n" : "\n", out);
        write_suite(out, results->suites[i], &known);
    }
    fputs("],\n\"explanations\":", out);
    write_value(out, known.list, 0);
    fputc('}', out);
    map_free(&known.positions);
    arena_free(&known.arena);
}
