/* Putting the grades into the rows that their students were joined to. */
#include <math.h>

#include "judge/class/gradebook.h"
#include "judge/class/gradebook_comment.h"
#include "judge/results/marks.h"

enum { FEWEST_DECIMALS = 2, MOST_DECIMALS = 5 };

static const char *grade_text(struct gradebook *book, struct sheet_number maximum,
                              const struct summary *summary)
{
    int decimals = (int)smaller(larger((uint64_t)maximum.decimals, FEWEST_DECIMALS), MOST_DECIMALS);
    double full = maximum.value > 0 ? maximum.value : summary->max_score;
    double grade = summary->score * full / summary->max_score;
    /* Scaling must not give full marks to a lower score, or take them from a full one. */
    if (summary->score <= summary->max_score)
        grade = summary->score == summary->max_score ? full : fmin(grade, nextafter(full, 0));
    char *text =
        arena_printf(&book->sheet.arena, "%.*f", decimals, scoring_rounded(grade, full, decimals));
    text[strcspn(text, ".")] = book->decimal_mark;
    return text;
}

/* Why this student's cell cannot be filled in; or NULL. */
static const char *obstacle(const struct gradebook *book, const char *cell,
                            const struct summary *summary)
{
    if (book->is_canvas && text_is_one_of(bytes_of(cell), "EX Excused"))
        return "is excused";
    if (book->is_canvas && text_is_one_of(bytes_of(cell), "N/A"))
        return "was not given this assignment (N/A)";
    if (summary->verdict == VERDICT_JE && !summary->has_score)
        return "has no score, because the grader failed (JE)";
    if (!summary->has_score)
        return "has no score, because grading did not finish";
    return summary->max_score > 0 ? NULL : "has no score, because no case is worth a point";
}

static bool has_marks_in_points(const struct candidate_result *student)
{
    return student->adjustment &&
           (student->adjustment->has_score || student->adjustment->points != 0);
}

struct tally {
    size_t replaced;
    size_t kept;
};

static void warn_of_row(const struct gradebook *book, const struct gradebook_filling *filling,
                        const struct gradebook_entry *entry, const char *before, const char *after)
{
    SCOPED_ARENA(arena);
    filling->warn("%s:%u: %s%s %s", book->sheet.path, entry->row->line, before,
                  gradebook_entry_name(&arena, entry), after);
}

static void fill_comment(struct gradebook *book, const struct gradebook_filling *filling,
                         const struct gradebook_entry *entry,
                         const struct candidate_result *student, const struct summary *summary)
{
    struct arena *arena = &book->sheet.arena;
    if (book->comment_column == NO_COLUMN)
        return;
    const char *cell = sheet_text(entry->row, book->comment_column);
    const struct words marks = marks_explain(arena, filling->suite, student, summary);
    bool is_ours = gradebook_comment_is_ours(cell);
    if (!marks.count && !filling->comments_on_all && !is_ours)
        return;
    if (*cell && !is_ours)
        warn_of_row(book, filling, entry, "the comment on ",
                    "was written by hand, and is left as it was");
    else if (!*cell || !filling->keeps_grades)
        sheet_set(
            entry->row, book->comment_column,
            gradebook_comment(arena, summary, entry->maximum.value, &marks, book->sheet.encoding));
}

static void fill_entry(struct gradebook *book, const struct gradebook_filling *filling,
                       struct gradebook_entry *entry, struct tally *tally)
{
    const struct suite_result *suite = filling->suite;
    const char *cell = sheet_text(entry->row, book->grade_column), *why = "handed in nothing";
    size_t position =
        entry->student == NO_STUDENT ? NO_STUDENT : filling->positions[entry->student];
    const struct candidate_result *student =
        position == NO_STUDENT ? NULL : &suite->candidates[position];
    if (!student && suite->is_regrade)
        return;
    struct summary summary = {0};
    if (student) {
        summary = summary_of(suite, student);
        why = suite->is_selection && has_marks_in_points(student)
                  ? "has marks in points of the whole suite, but --case chose only part of it"
                  : obstacle(book, cell, &summary);
    }
    if (why) {
        warn_of_row(book, filling, entry, "",
                    arena_printf(&book->sheet.arena, "%s; the grade is left as it was", why));
        return;
    }
    const char *grade = grade_text(book, entry->maximum, &summary);
    struct sheet_number before, after;
    bool is_same = sheet_number(cell, &before) && sheet_number(grade, &after) &&
                   fabs(before.value - after.value) < 1e-9;
    if (*cell && filling->keeps_grades) {
        entry->keeps_other_grade = !is_same;
        tally->kept += !is_same;
        return;
    }
    if (entry->is_late && suite->late.per_day > 0 &&
        !(student->adjustment && student->adjustment->has_late_days))
        warn_of_row(book, filling, entry, "",
                    "was late, but loses nothing until --adjust gives their late_days");
    fill_comment(book, filling, entry, student, &summary);
    if (is_same)
        return;
    if (entry->is_locked)
        warn_of_row(book, filling, entry, "the grade of ",
                    "cannot be changed, so Moodle will skip this row until it is unlocked");
    else if (summary.score < 0 || summary.score > summary.max_score)
        warn_of_row(book, filling, entry, "the grade of ",
                    book->is_canvas ? "is out of range"
                                    : "is out of range, so Moodle will skip this row");
    sheet_set(entry->row, book->grade_column, grade);
    tally->replaced += *cell != '\0';
}

void gradebook_fill(struct gradebook *book, const struct gradebook_filling *filling,
                    struct buffer *out)
{
    const struct suite_result *suite = filling->suite;
    const char *path = book->sheet.path, *header = sheet_text(book->header, book->grade_column);
    struct tally tally = {0};
    for (size_t i = 0; i < book->warnings.count; i++)
        filling->warn("%s", book->warnings.items[i]);
    for (size_t i = 0; i < book->entry_count; i++)
        fill_entry(book, filling, &book->entries[i], &tally);
    if (tally.replaced)
        filling->warn("%s: the new grades replace %zu earlier one%s, under \"%s\"", path,
                      tally.replaced, text_plural(tally.replaced), header);
    if (tally.kept)
        filling->warn("%s: --keep-grades keeps %zu grade%s under \"%s\" that this run would "
                      "change; a feedback zip leaves those students out",
                      path, tally.kept, text_plural(tally.kept), header);
    if (suite->is_selection || suite->stops_at_failure)
        filling->warn("%s: with %s, the grades rest on only some of the cases", path,
                      suite->is_selection ? "--case" : "--fail-fast");
    sheet_write(&book->sheet, out);
}
