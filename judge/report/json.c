/* The json format. A case at a time, so that a large run is never held twice. */
#include <math.h>

#include "judge/report/audit_view.h"
#include "judge/report/report.h"
#include "judge/results/evaluation.h"
#include "judge/results/json_timing.h"
#include "judge/results/json_values.h"

enum { JSON_FORMAT_VERSION = 1 };

/* Leaves the object open, for one more member. */
static void write_members(FILE *out, json_t *object)
{
    fputc('{', out);
    json_write(out, object, JSON_EMBED);
}

static void write_case(FILE *out, const struct case_info *info, const struct case_result *result)
{
    json_t *object = json_pack("{ss}", "name", info->name);
    json_set_case_result(object, result);
    if (info->is_hidden)
        json_object_set_new(object, "hidden", json_true());
    if (result->explanation && result->verdict != VERDICT_AC && info->input.count)
        json_object_set_new(object, "input", json_of_fields(&info->input));
    json_write(out, object, 0);
}

static json_t *json_of_group_scores(const struct suite_result *suite,
                                    const struct candidate_result *candidate)
{
    SCOPED(release_memory)
    struct group_score *scores = scoring_by_group(suite, candidate);
    json_t *groups = json_array();
    for (size_t i = 0; i < suite->group_count; i++)
        json_array_append_new(groups,
                              json_pack("{ss so so}", "name", suite->groups[i].name, "score",
                                        json_of_number(scores[i + 1].score), "max_score",
                                        json_of_number(scores[i + 1].max_score)));
    return groups;
}

static void set_expectation(json_t *object, const struct suite_result *suite,
                            const struct candidate_result *candidate, const struct summary *summary)
{
    SCOPED_BUFFER(objection);
    summary_add_objection(&objection, suite, candidate, summary);
    json_set_members(object, json_pack("{ss sb ss*}", "expected_verdict",
                                       verdict_code(candidate->expected), "as_expected",
                                       summary->is_as_it_should_be, "objection", objection.data));
}

static void set_marks(json_t *object, const struct candidate_result *candidate,
                      const struct summary *summary)
{
    const struct adjustment *row = candidate->adjustment;
    if (summary->has_score && (!summary->has_raw_score || summary->raw_score != summary->score))
        json_object_set_new(object, "raw_score",
                            summary->has_raw_score ? json_of_number(summary->raw_score)
                                                   : json_null());
    if (row && row->has_late_days)
        json_object_set_new(object, "late_days", json_of_number(row->late_days));
    if (row && row->comment)
        json_object_set_new(object, "comment", json_string(row->comment));
    if (!candidate->copies)
        return;
    json_t *others = json_array();
    for (size_t i = 0; i < candidate->copies->count; i++)
        if (!same_text(candidate->copies->items[i], candidate->name))
            json_array_append_new(others, json_string(candidate->copies->items[i]));
    json_object_set_new(object, "same_as", others);
}

static void write_candidate(FILE *out, const struct suite_result *suite,
                            const struct candidate_result *candidate)
{
    struct summary summary = summary_of(suite, candidate);
    bool faulted_in_case = summary.verdict == VERDICT_JE && candidate->build == VERDICT_AC;
    json_t *object = json_pack(
        "{ss ss ss ss so so ss}", "suite",
        candidate->origin.task ? candidate->origin.task : suite->name, "name", candidate->name,
        "path", candidate->path, "verdict", verdict_code(summary.verdict), "score",
        summary.has_score ? json_of_number(summary.score) : json_null(), "max_score",
        json_of_number(summary.max_score), "message",
        faulted_in_case ? case_message(&candidate->cases[summary.deciding_case])
                        : candidate->build_message);
    if (candidate->expected != VERDICT_SKIP)
        set_expectation(object, suite, candidate, &summary);
    json_object_set_new(object, "time_limit_us", json_integer((json_int_t)suite->cpu_limit_us));
    if (candidate->origin.task)
        json_object_set_new(object, "line", json_integer(candidate->origin.line));
    json_set_remarks(object, candidate);
    set_marks(object, candidate, &summary);
    if (suite->group_count && summary.has_raw_score)
        json_object_set_new(object, "groups", json_of_group_scores(suite, candidate));
    json_set_timings(object, candidate);
    if (candidate->stress)
        json_set_stress_result(object, candidate->stress);
    write_members(out, object);
    fputs(",\n   \"cases\": [", out);
    for (size_t i = 0; i < suite->case_count; i++) {
        fputs(i ? ",\n    " : "\n    ", out);
        write_case(out, &suite->cases[i], &candidate->cases[i]);
    }
    fputs("]}", out);
}

static void write_changes(FILE *out, const struct changes *changes)
{
    fputs(",\n \"baseline\": ", out);
    write_members(
        out, json_pack("{ss sb}", "path", changes->baseline, "worse", changes->has_regression));
    for (enum change_kind kind = 0; kind < CHANGE_KIND_COUNT; kind++) {
        const char *separator = "\n   ";
        fprintf(out, ",\n  \"%s\": [", change_kind_name(kind));
        for (size_t index = 0; index < changes->count; index++) {
            const struct change *change = &changes->items[index];
            if (change->kind != kind)
                continue;
            fputs(separator, out);
            separator = ",\n   ";
            json_write(out,
                       json_pack("{ss ss ss ss? ss? ss}", "suite", change->suite, "candidate",
                                 change->candidate, "case", change->test, "before",
                                 kind != CHANGE_NEW ? verdict_code(change->before) : NULL, "after",
                                 kind != CHANGE_GONE ? verdict_code(change->after) : NULL,
                                 "message", change->message),
                       0);
        }
        fputc(']', out);
    }
    for (size_t i = 0; i < changes->score_count; i++) {
        const struct score_change *change = &changes->scores[i];
        fputs(i ? ",\n   " : ",\n  \"scores\": [\n   ", out);
        json_write(out,
                   json_pack("{ss so so so}", "candidate", change->student, "before",
                             json_of_number(change->before), "after", json_of_number(change->after),
                             "change",
                             json_of_number(round((change->after - change->before) * 1e6) / 1e6)),
                   0);
    }
    fputs(changes->score_count ? "]}" : "}", out);
}

static json_t *json_of_rate(const struct set_score *set, const struct pass_rate *rate)
{
    json_t *object = json_pack("{ss sI sI}", "samples", set->path, "k", (json_int_t)rate->k,
                               "tasks", (json_int_t)set->task_count);
    json_set_members(object, set->has_score ? json_pack("{sf sf sf}", "value", rate->value, "low",
                                                        rate->low, "high", rate->high)
                                            : json_pack("{sn sn sn}", "value", "low", "high"));
    if (rate->is_compared)
        json_set_members(object,
                         json_pack("{sf sf sb}", "difference", rate->difference, "p_value",
                                   rate->p_value, "more_than_chance", rate->is_beyond_chance));
    return object;
}

static void write_pass_rates(FILE *out, const struct results *results)
{
    SCOPED(evaluation_free) struct evaluation all = evaluation_of(results);
    json_t *rates = json_array();
    for (const struct set_score *set = all.sets; set < all.sets + all.set_count; set++)
        for (size_t i = 0; i < set->rate_count; i++)
            json_array_append_new(rates, json_of_rate(set, &set->rates[i]));
    fputs(",\n \"pass_at_k\": ", out);
    json_write(out, rates, 0);
}

void report_json(const struct report *report)
{
    const struct results *results = report->results;
    const char *separator = "\n  ";
    write_members(report->out, json_pack("{si so}", "version", JSON_FORMAT_VERSION, "sandbox",
                                         json_of_words(&results->sandbox)));
    fputs(",\n \"candidates\": [", report->out);
    for (size_t i = 0; i < results->suite_count; i++) {
        for (size_t j = 0; j < results->suites[i]->candidate_count; j++, separator = ",\n  ") {
            fputs(separator, report->out);
            write_candidate(report->out, results->suites[i], &results->suites[i]->candidates[j]);
        }
    }
    fputc(']', report->out);
    if (results->suite_count && results->suites[0]->is_comparison) {
        fputs(",\n \"comparison\": ", report->out);
        json_write(report->out, json_of_comparison(results->suites[0]), 0);
    }
    if (results->suite_faults) {
        fputs(",\n \"suite_faults\": ", report->out);
        json_write(report->out, json_string(results->suite_faults), 0);
    }
    if (results->audit) {
        fputs(",\n \"audit\": ", report->out);
        json_write_audit(report->out, results->audit);
    }
    if (results_are_evaluation(results))
        write_pass_rates(report->out, results);
    if (results->changes.baseline)
        write_changes(report->out, &results->changes);
    fputs("}\n", report->out);
}
