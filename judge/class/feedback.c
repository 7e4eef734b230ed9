#include "judge/class/feedback.h"

#include "judge/report/terminal.h"
#include "judge/results/marks.h"
#include "judge/results/student_view.h"

enum { PAGE_WIDTH = 100, MOST_COMPILER_LINES = 200 };

static void write_groups(const struct report *report, const struct suite_result *suite,
                         const struct candidate_result *candidate)
{
    SCOPED(release_memory)
    struct group_score *scores = scoring_by_group(suite, candidate);
    SCOPED(table_free)
    struct table table = table_headed("group|passed|points|", table_columns(1, 2));
    for (size_t turn = 1; turn <= suite->group_count + 1; turn++) {
        size_t i = turn > suite->group_count && suite->aggregations ? 0 : turn;
        const struct group_info *group =
            turn <= suite->group_count ? &suite->groups[turn - 1] : NULL;
        if (scores[i].judged == 0)
            continue;
        table_add(&table, PLAIN, "%s",
                  group                     ? group->name
                  : suite->group_count && i ? "other cases"
                                            : "all cases");
        table_add(&table, PLAIN, "%zu/%zu", scores[i].passed, scores[i].judged);
        int digits = scoring_digits(scores[i].score, scores[i].max_score, SCORE_DIGITS);
        table_add(&table, PLAIN, "%.*g/%.*g", digits, scores[i].score, digits, scores[i].max_score);
        table_add(&table, PLAIN, "%s", group && group->is_all_or_nothing ? "all or nothing" : "");
    }
    fputc('\n', report->out);
    table_print(report, &table);
}

static void write_section(const struct report *report, const char *heading, const char *text)
{
    if (!text || !text[0])
        return;
    fprintf(report->out, "\n%s\n", heading);
    if (terminal_first_lines(report->out, text, 4, MOST_COMPILER_LINES))
        fputs("    ...\n", report->out);
}

/* A test that skipped itself costs its points too. The compiler's words have a section already. */
static bool needs_telling(const struct candidate_result *candidate, const struct case_info *info,
                          const struct case_result *result)
{
    if (result->verdict == VERDICT_SKIP)
        return result->has_run && info->is_judged;
    if (result->verdict == VERDICT_CE)
        return !candidate->warnings || !strstr(candidate->warnings, case_message(result));
    return result->verdict != VERDICT_AC && result->verdict != VERDICT_JE;
}

/* Even a hidden case's verdict stays out: a candidate could spell its input with it. */
static void write_failures(const struct report *report, const struct suite_result *suite,
                           const struct candidate_result *candidate)
{
    size_t hidden = 0;
    for (size_t i = 0; i < suite->case_count; i++) {
        const struct case_result *result = &candidate->cases[i];
        if (!needs_telling(candidate, &suite->cases[i], result))
            continue;
        hidden += suite->cases[i].is_hidden;
        if (!result->explanation)
            continue;
        SCOPED_ARENA(arena);
        const struct student_view view = student_view_of(&arena, &suite->cases[i], result);
        if (suite->cases[i].is_hidden) {
            write_section(report, "A hint for a hidden case:", view.hint);
            continue;
        }
        fprintf(report->out, "\nCase \"%s\": %s\n", suite->cases[i].name,
                verdict_words(result->verdict));
        if (strchr(view.message, '\n'))
            terminal_indented(report, view.message, MOST_COMPILER_LINES);
        else
            terminal_wrapped(report, view.message);
        terminal_fields(report, &view.input, &view.details);
        write_section(report, "Hint:", view.hint);
    }
    if (hidden)
        fprintf(report->out, "\n%zu hidden case%s failed. Hidden cases are not shown.\n", hidden,
                text_plural(hidden));
}

static void write_page(const struct report *report, const struct suite_result *suite,
                       const struct candidate_result *candidate)
{
    SCOPED_ARENA(arena);
    struct summary summary = summary_of(suite, candidate);
    fprintf(report->out, "%s\n%s%s\n\n", suite->name, candidate->name,
            marks_late_days(candidate) > 0 ? " (submitted late)" : "");
    if (summary.has_score)
        fprintf(report->out, "Score: %s\n", marks_text(&arena, summary.score, summary.max_score));
    else
        fputs("Not graded: the grader did not finish, through no fault of this submission.\n",
              report->out);
    const struct words marks = marks_explain(&arena, suite, candidate, &summary);
    for (size_t i = 0; i < marks.count; i++)
        terminal_first_lines(report->out, marks.items[i], 4, SIZE_MAX);
    if (summary.has_raw_score)
        write_groups(report, suite, candidate);
    write_section(report, "About your files:", candidate->note);
    if (candidate->build == VERDICT_CE)
        write_section(report, "It could not be compiled:", student_view_of_build(candidate));
    write_section(report, "The compiler says:", candidate->warnings);
    write_failures(report, suite, candidate);
}

const char *feedback_page(struct arena *arena, const struct suite_result *suite,
                          const struct candidate_result *candidate)
{
    SCOPED(release_memory) char *text = NULL;
    size_t size = 0;
    FILE *page = must_have(open_memstream(&text, &size));
    write_page(&(struct report){.out = page, .width = PAGE_WIDTH}, suite, candidate);
    must_have(fclose(page) == 0 ? text : NULL);
    return arena_text(arena, (struct bytes){text, size});
}
