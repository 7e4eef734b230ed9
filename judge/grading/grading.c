#include "judge/grading/grading.h"

#include "harness/base/paging.h"
#include "harness/run/batch.h"
#include "judge/check/draw.h"

struct grading {
    struct results *results;
    struct suite_result *record;
    const struct suite *suite;
    const struct grading_options *options;
    struct entrant *entrants;
    struct error *error;
    pthread_mutex_t lock; /* for the record's arena, and all below */
    size_t *cases_done;
    size_t *case_ends; /* by what was known at the start */
    size_t work_done;
};

static const struct aggregation *copy_aggregations(struct arena *arena, const struct suite *suite)
{
    struct aggregation *rules =
        arena_copy(arena, suite->terms.aggregations, suite->group_count + 1, sizeof *rules);
    for (size_t i = 0; i <= suite->group_count; i++)
        rules[i].prerequisites =
            arena_copy(arena, rules[i].prerequisites, rules[i].prerequisite_count, sizeof(size_t));
    return rules;
}

struct suite_result *grading_begin(struct results *results, const struct suite *suite,
                                   const struct candidates *candidates)
{
    struct arena *arena = &results->arena;
    struct suite_result *record = results_add_suite(results);
    *record = (struct suite_result){
        .name = visible_text(arena, bytes_of(suite->name), TEXT_ONE_LINE),
        .path = visible_text(arena, bytes_of(suite->path), TEXT_ONE_LINE),
        .cpu_limit_us = suite->limits.cpu_us,
        .memory_limit_bytes = suite->limits.memory_bytes,
        .cases = arena_allocate(arena, suite->case_count, sizeof *record->cases),
        .case_count = suite->case_count,
        .candidates = arena_allocate(arena, candidates->count, sizeof *record->candidates),
        .candidate_count = candidates->count,
    };
    for (size_t i = 0; i < suite->case_count; i++) {
        record->cases[i].name = visible_text(arena, bytes_of(suite->cases[i].name), TEXT_ONE_LINE);
        record->cases[i].is_judged = test_case_is_judged(&suite->cases[i]);
        record->cases[i].is_hidden = suite->cases[i].is_hidden;
        record->cases[i].group = suite->cases[i].group;
        record->cases[i].points = suite->cases[i].points;
    }
    record->group_count = suite->group_count;
    record->groups = arena_allocate(arena, suite->group_count, sizeof *record->groups);
    for (size_t i = 0; i < suite->group_count; i++)
        record->groups[i] =
            (struct group_info){visible_text(arena, bytes_of(suite->groups[i].name), TEXT_ONE_LINE),
                                suite->groups[i].is_all_or_nothing};
    if (suite->terms.aggregations)
        record->aggregations = copy_aggregations(arena, suite);
    for (size_t i = 0; i < candidates->count; i++)
        record->candidates[i] = (struct candidate_result){
            .name = visible_text(arena, bytes_of(candidates->items[i].name), TEXT_ONE_LINE),
            .path = visible_text(arena, bytes_of(candidates->items[i].path), TEXT_ONE_LINE),
            .build_message = "",
        };
    /* Apart from the names, since reading one brings the pages around it into memory. */
    for (size_t i = 0; i < candidates->count; i++)
        record->candidates[i].cases =
            arena_allocate(arena, suite->case_count, sizeof(struct case_result));
    for (size_t i = 0; i < candidates->count && candidates->items[i].submission &&
                       !candidates->items[i].submission->program;
         i++) {
        const struct submission *submission = candidates->items[i].submission;
        record->is_class = true;
        record->candidates[i].student_id =
            submission->id ? visible_text(arena, bytes_of(submission->id), TEXT_ONE_LINE) : NULL;
        record->candidates[i].is_late = submission->is_late;
    }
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
                                         struct judgement *judgement,
                                         const struct observation *seen)
{
    struct explanation *explanation = arena_allocate(arena, 1, sizeof *explanation);
    SCOPED_BUFFER(message);
    if (!seen->fault.count)
        suite->kind->explain(judgement, suite, seen);
    buffer_add_bytes(&message, buffer_bytes(&judgement->where));
    buffer_add_bytes(&message, buffer_bytes(&judgement->message));
    explanation->message = visible_text(arena, buffer_bytes(&message), TEXT_ONE_LINE);
    explanation->has_score = judgement->has_score;
    explanation->score = judgement->score;
    if (judgement->remarks.size)
        fields_add(arena, &explanation->fields, REMARKS_LABEL, buffer_bytes(&judgement->remarks));
    if (seen->fault.count || judgement->verdict == VERDICT_AC)
        return explanation;
    if (judgement->expected.size)
        fields_add(arena, &explanation->fields, "expected", buffer_bytes(&judgement->expected));
    if (judgement->expected.size || judgement->got.size)
        fields_add(arena, &explanation->fields, "got", buffer_bytes(&judgement->got));
    struct content output = spool_content(&seen->outcome.output);
    struct bytes errors = buffer_bytes(&seen->outcome.errors);
    if (!judgement->shows_output)
        add_stream(arena, &explanation->fields, "printed", output);
    if (seen->finding.what.size)
        errors.size = seen->finding.report_start;
    add_stream(arena, &explanation->fields, "stderr", content_of(errors));
    return explanation;
}

struct case_result grading_result(struct arena *arena, const struct suite *suite,
                                  struct judgement *judgement, const struct observation *seen)
{
    const struct job_usage usage = seen->fault.count ? (struct job_usage){0} : seen->outcome.usage;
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

static bool is_jurys(const struct entrant *entrant)
{
    return entrant->candidate.submission && entrant->candidate.submission->program;
}

void grading_note_build(struct arena *arena, struct candidate_result *record,
                        const struct entrant *entrant)
{
    const struct submission *submission = entrant->candidate.submission;
    bool is_python_2 = bytes_contain(buffer_bytes(&entrant->artifact.messages),
                                     "Missing parentheses in call to 'print'");
    bool is_excused = is_jurys(entrant) && (submission->excuse || is_python_2 ||
                                            (entrant->kit && entrant->kit->lacks_toolchain));
    record->build = is_excused                   ? VERDICT_SKIP
                    : entrant->fault.count       ? VERDICT_JE
                    : entrant->artifact.is_built ? VERDICT_AC
                                                 : VERDICT_CE;
    const struct buffer *message =
        entrant->fault.count ? &entrant->fault.text : &entrant->artifact.messages;
    const char *said = visible_text(arena, text_trim_end(buffer_bytes(message)), TEXT_LINES);
    if (record->build != VERDICT_AC)
        record->build_message = is_excused
                                    ? arena_printf(arena, "not graded: %s",
                                                   is_python_2 ? "Python 2 is not supported" : said)
                                    : said;
    else if (said[0])
        record->warnings = said;
    SCOPED_BUFFER(notes);
    buffer_add_bytes(&notes, text_trim(bytes_of(submission ? submission->note : NULL)));
    buffer_printf(&notes, "\n%s", buffer_text(&entrant->notes));
    if (text_trim(buffer_bytes(&notes)).size)
        record->note = visible_text(arena, text_trim(buffer_bytes(&notes)), TEXT_LINES);
}

static void advance(struct grading *grading, size_t work)
{
    const struct suite_result *record = grading->record;
    grading->work_done += work;
    if (grading->options->on_progress)
        grading->options->on_progress(grading->work_done,
                                      record->candidate_count * (record->case_count + 1));
}

static void on_built(void *context, size_t index)
{
    struct grading *grading = context;
    const struct entrant *entrant = &grading->entrants[index];
    pthread_mutex_lock(&grading->lock);
    grading_note_build(&grading->results->arena, &grading->record->candidates[index], entrant);
    store_build(grading->options->store, grading->record, index);
    if (entrant->fault.kind == ERROR_INPUT && !grading->error->count)
        error_input(grading->error, "%s", error_text(&entrant->fault));
    advance(grading, 1);
    pthread_mutex_unlock(&grading->lock);
}

/* A contest may have offered libraries that this machine lacks. */
static bool excuse_for_module(struct grading *grading, size_t index, const struct observation *seen)
{
    struct candidate_result *candidate = &grading->record->candidates[index];
    if (!is_jurys(&grading->entrants[index]) || seen->fault.count ||
        seen->reply.state != REPLY_EXCEPTION ||
        !bytes_contain(seen->reply.words, ": ModuleNotFoundError: "))
        return false;
    pthread_mutex_lock(&grading->lock);
    struct arena *arena = &grading->results->arena;
    candidate->build = VERDICT_SKIP;
    candidate->build_message = arena_printf(arena, "not graded: %s",
                                            visible_text(arena, seen->reply.words, TEXT_ONE_LINE));
    store_build(grading->options->store, grading->record, index);
    pthread_mutex_unlock(&grading->lock);
    return true;
}

static bool on_ran(void *context, size_t index, size_t test, const struct observation *seen)
{
    struct grading *grading = context;
    const struct suite *suite = grading->suite;
    struct arena *arena = &grading->results->arena;
    struct case_info *info = &grading->record->cases[test];
    if (excuse_for_module(grading, index, seen))
        return false;
    SCOPED(judgement_free) struct judgement judgement = {0};
    judge_case(&judgement, suite, &suite->cases[test], seen,
               grading->entrants[index].candidate.path);
    pthread_mutex_lock(&grading->lock);
    if (judgement.verdict != VERDICT_AC && !info->input.count) {
        info->input = draw_input(arena, suite, &suite->cases[test]);
        store_input(grading->options->store, grading->record, test);
    }
    grading->record->candidates[index].cases[test] = grading_result(arena, suite, &judgement, seen);
    store_case(grading->options->store, grading->record, index, test);
    paging_note_use(sizeof(struct case_result) * larger(grading->options->shard.count, 1));
    grading->cases_done[index]++;
    advance(grading, 1);
    pthread_mutex_unlock(&grading->lock);
    return !grading->record->stops_at_failure || !verdict_is_failure(judgement.verdict);
}

static void on_finished(void *context, size_t index)
{
    struct grading *grading = context;
    if (!grading->options->kept)
        entrant_free(&grading->entrants[index]);
    pthread_mutex_lock(&grading->lock);
    results_note_visit(grading->record);
    advance(grading, grading->record->case_count - grading->cases_done[index]);
    pthread_mutex_unlock(&grading->lock);
}

static bool wants(void *context, size_t index, size_t test)
{
    const struct grading *grading = context;
    const struct suite_result *record = grading->record;
    return test < grading->case_ends[index] &&
           shard_has(grading->options->shard, index, record->candidate_count, test,
                     record->case_count) &&
           !record->candidates[index].cases[test].has_run;
}

static size_t end_of_cases(const struct suite_result *record,
                           const struct candidate_result *candidate)
{
    size_t end = 0;
    if (candidate->build != VERDICT_AC || !record->stops_at_failure)
        return candidate->build == VERDICT_CE ? 0 : record->case_count;
    while (end < record->case_count && !verdict_is_failure(candidate->cases[end].verdict))
        end++;
    results_note_visit(record);
    return end;
}

bool grading_run(struct results *results, struct suite_result *record, struct runner *runner,
                 const struct candidates *candidates, const struct grading_options *options,
                 struct error *error)
{
    SCOPED(release_memory) struct entrant *own = must_allocate(candidates->count, sizeof *own);
    struct entrant *entrants = options->kept ? options->kept : own;
    SCOPED(release_memory)
    size_t *cases_done = must_allocate(candidates->count, sizeof *cases_done);
    SCOPED(release_memory) size_t *case_ends = must_allocate(candidates->count, sizeof *case_ends);
    for (size_t i = 0; i < candidates->count; i++) {
        entrants[i].candidate = candidates->items[i];
        case_ends[i] = end_of_cases(record, &record->candidates[i]);
    }
    struct grading grading = {results,
                              record,
                              runner->suite,
                              options,
                              entrants,
                              error,
                              PTHREAD_MUTEX_INITIALIZER,
                              cases_done,
                              case_ends,
                              0};
    store_suite(options->store, record);
    batch_run(runner, &(struct batch){entrants, candidates->count, runner->suite->cases,
                                      runner->suite->case_count, &grading, on_built, on_ran,
                                      on_finished, wants});
    for (size_t i = 0; i < candidates->count; i++)
        entrant_free(&own[i]);
    results_settle(record);
    return error->count == 0;
}
