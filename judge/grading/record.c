#include "judge/grading/record.h"

#include "judge/check/conceal.h"
#include "judge/check/draw.h"
#include "judge/suite/benchmark/imports.h"

static const struct aggregation *copy_aggregations(struct arena *arena, const struct suite *suite)
{
    struct aggregation *rules =
        arena_copy(arena, suite->aggregations, suite->group_count + 1, sizeof *rules);
    for (size_t i = 0; i <= suite->group_count; i++)
        rules[i].prerequisites =
            arena_copy(arena, rules[i].prerequisites, rules[i].prerequisite_count, sizeof(size_t));
    return rules;
}

struct suite_result *record_begin(struct results *results, const struct task *task,
                                  const struct test_case *cases, size_t count,
                                  struct candidates candidates)
{
    const struct suite *suite = task->suite;
    struct arena *arena = &results->arena;
    struct suite_result *record = results_add_suite(results);
    *record = (struct suite_result){
        .name = visible_line(arena, suite->name),
        .path = visible_line(arena, suite->path),
        .cpu_limit_us = task->limits.cpu_us,
        .memory_limit_bytes = task->limits.memory_bytes,
        .late = suite->late,
        .cases = arena_allocate(arena, count, sizeof *record->cases),
        .case_count = count,
        .candidates = arena_allocate(arena, candidates.count, sizeof *record->candidates),
        .candidate_count = candidates.count,
    };
    record->evaluation = task->evaluation;
    record->evaluation.benchmark = visible_line(arena, task->evaluation.benchmark);
    for (size_t i = 0; i < count; i++) {
        record->cases[i].name = visible_line(arena, cases[i].name);
        record->cases[i].is_judged = test_case_is_judged(&cases[i]);
        record->cases[i].is_hidden = cases[i].is_hidden;
        record->cases[i].group = cases[i].group;
        record->cases[i].points = cases[i].points;
    }
    record->group_count = suite->group_count;
    record->groups = arena_allocate(arena, suite->group_count, sizeof *record->groups);
    for (size_t i = 0; i < suite->group_count; i++)
        record->groups[i] = (struct group_info){visible_line(arena, suite->groups[i].name),
                                                suite->groups[i].is_all_or_nothing};
    if (suite->aggregations && cases == task->cases)
        record->aggregations = copy_aggregations(arena, suite);
    for (size_t i = 0; i < candidates.count; i++) {
        const struct candidate *candidate = &candidates.items[i];
        record->is_class |= candidate->is_student;
        record->candidates[i] = (struct candidate_result){
            .name = visible_line(arena, candidate->submission.name),
            .path = visible_line(arena, candidate->submission.path),
            .build_message = "",
            .student_id = visible_line(arena, candidate->id),
            .origin = candidate->origin,
            .is_late = candidate->is_late,
            .expected = candidate->expected,
        };
        record->candidates[i].origin.task = visible_line(arena, candidate->origin.task);
        record->candidates[i].origin.level = visible_line(arena, candidate->origin.level);
        if (candidate->jury && task->options->verifies)
            record->candidates[i].expectations =
                results_expectations(arena, candidate->jury->expectations);
    }
    /* Apart from the names, since reading one brings the pages around it into memory. */
    for (size_t i = 0; i < candidates.count; i++)
        record->candidates[i].cases = arena_allocate(arena, count, sizeof(struct case_result));
    return record;
}

static void add_stream(struct arena *arena, struct fields *fields, const char *label,
                       struct content text)
{
    SCOPED_BUFFER(drawn);
    draw_content(&drawn, text);
    if (text.size)
        fields_add(arena, fields, label, buffer_bytes(&drawn));
}

static const struct explanation *explain(struct arena *arena, const struct suite *suite,
                                         struct judgement *judgement, const struct case_run *seen)
{
    struct explanation *explanation = arena_allocate(arena, 1, sizeof *explanation);
    SCOPED_BUFFER(message);
    if (suite->kind->explain && !seen->run.fault.count)
        suite->kind->explain(judgement, suite, seen);
    buffer_add_bytes(&message, buffer_bytes(&judgement->where));
    buffer_add_bytes(&message, buffer_bytes(&judgement->message));
    explanation->message = visible_text(arena, buffer_bytes(&message), TEXT_ONE_LINE);
    explanation->wants_sanitizer = judgement->wants_sanitizer;
    explanation->has_score = judgement->has_score;
    explanation->score = judgement->score;
    if (judgement->remarks.size)
        fields_add(arena, &explanation->fields, REMARKS_LABEL, buffer_bytes(&judgement->remarks));
    if (judgement->is_private)
        fields_add(arena, &explanation->fields, STUDENTS_MESSAGE_LABEL,
                   buffer_bytes(&judgement->for_students));
    if (seen->run.fault.count || judgement->verdict == VERDICT_AC)
        return explanation;
    if (seen->round.pass)
        add_stream(arena, &explanation->fields, "pass input", seen->standard_input);
    if (judgement->details.size)
        fields_add(arena, &explanation->fields, "details", buffer_bytes(&judgement->details));
    if (judgement->expected.size)
        fields_add(arena, &explanation->fields, "expected", buffer_bytes(&judgement->expected));
    if (judgement->expected.size || judgement->got.size)
        fields_add(arena, &explanation->fields, "got", buffer_bytes(&judgement->got));
    struct content output = spool_content(&seen->run.outcome.output);
    struct bytes errors = buffer_bytes(&seen->run.outcome.errors);
    if (judgement->dialogue.size)
        fields_add(arena, &explanation->fields, "dialogue",
                   text_trim_end(buffer_bytes(&judgement->dialogue)));
    else if (!judgement->shows_output)
        add_stream(arena, &explanation->fields,
                   judgement->output_label ? judgement->output_label : "printed", output);
    if (seen->run.report.what.size)
        errors.size = seen->run.report.report_start;
    if (!judgement->dialogue.size) /* which has the errors in it */
        add_stream(arena, &explanation->fields, "stderr", content_of(errors));
    return explanation;
}

struct case_result record_of_case(struct arena *arena, const struct suite *suite,
                                  struct judgement *judgement, const struct case_run *seen)
{
    const struct job_usage usage =
        seen->run.fault.count ? (struct job_usage){0} : seen->run.outcome.usage;
    bool is_plain = judgement->verdict == VERDICT_AC &&
                    (!arena || (!judgement->message.size && !judgement->has_score));
    return (struct case_result){
        .verdict = judgement->verdict,
        .has_run = true,
        .cpu_us = usage.cpu_us,
        .wall_us = usage.wall_us,
        .memory_kib = usage.memory_kib,
        .explanation = is_plain ? NULL : explain(arena, suite, judgement, seen),
    };
}

void record_build(struct arena *arena, struct candidate_result *record, const struct suite *suite,
                  const struct candidate *candidate)
{
    const struct build *build = &candidate->build;
    const char *said = visible_text(
        arena,
        text_trim_end(bytes_of(build->fault.count ? error_text(&build->fault) : build->messages)),
        TEXT_LINES);
    record->build = build->fault.count            ? VERDICT_JE
                    : build->status == BUILD_DONE ? VERDICT_AC
                                                  : VERDICT_CE;
    SCOPED_BUFFER(concealed);
    conceal_hidden_tests(&concealed, suite, bytes_of(said));
    const struct bytes shown = text_trim_end(buffer_bytes(&concealed));
    if (record->build != VERDICT_AC)
        record->build_message = said;
    else if (shown.size)
        record->warnings = arena_text(arena, shown);
    if (record->build == VERDICT_CE && !bytes_are(shown, said))
        record->students_build_message = arena_text(arena, shown);
    SCOPED_BUFFER(lack);
    if (suite->samples && record->build == VERDICT_CE &&
        imports_explain_lack(suite->samples->imports, bytes_of(said), &lack)) {
        record->build = VERDICT_JE;
        record->build_message = visible_text(arena, buffer_bytes(&lack), TEXT_ONE_LINE);
    }
    /* A contest may have offered languages that this machine lacks. */
    if (candidate->jury && (candidate->submission.refusal || build->status == BUILD_OLD_DIALECT ||
                            build->status == BUILD_NO_TOOLCHAIN)) {
        record->build = VERDICT_SKIP;
        record->build_message = build->status == BUILD_OLD_DIALECT
                                    ? arena_printf(arena, "not graded: %s is not supported",
                                                   build->artifacts->kit->language->old_dialect)
                                    : arena_printf(arena, "not graded: %s", said);
    }
    SCOPED_BUFFER(notes);
    buffer_add_bytes(&notes, text_trim(bytes_of(candidate->note)));
    buffer_add_char(&notes, '\n');
    buffer_add_bytes(&notes, bytes_of(build->notes));
    if (text_trim(buffer_bytes(&notes)).size)
        record->note = visible_text(arena, text_trim(buffer_bytes(&notes)), TEXT_LINES);
}
