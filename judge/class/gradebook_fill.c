/* Putting the grades into the rows that their students were joined to. */
#include <math.h>

#include "judge/class/gradebook.h"
#include "judge/results/summary.h"

enum { FEWEST_DECIMALS = 2, MOST_DECIMALS = 5 };

static const char *grade_text(struct gradebook *book, struct sheet_number maximum,
                              const struct summary *summary)
{
    int decimals = (int)smaller(larger((uint64_t)maximum.decimals, FEWEST_DECIMALS), MOST_DECIMALS);
    double full = maximum.value > 0 ? maximum.value : summary->max_score;
    double grade = summary->score * full / summary->max_score;
    /* Scaling may carry a score over the line in either direction. */
    if (summary->score <= summary->max_score)
        grade = summary->score == summary->max_score ? full : fmin(grade, nextafter(full, 0));
    char *text =
        arena_printf(&book->sheet.arena, "%.*f", decimals, scoring_rounded(grade, full, decimals));
    text[strcspn(text, ".")] = book->decimal_mark;
    return text;
}

/* NULL if nothing is. */
static const char *obstacle(const struct gradebook *book, const char *cell,
                            const struct summary *summary)
{
    if (book->is_canvas && text_is_one_of(bytes_of(cell), "EX Excused"))
        return "is excused";
    if (book->is_canvas && text_is_one_of(bytes_of(cell), "N/A"))
        return "was not given this assignment (N/A)";
    if (summary->verdict == VERDICT_JE)
        return "has no score, because the grader failed (JE)";
    if (!summary->has_score)
        return "has no score, because grading did not finish";
    return summary->max_score > 0 ? NULL : "has no score, because no case is worth a point";
}

/* Returns whether a different grade was there before. */
static bool fill_entry(struct gradebook *book, const struct gradebook_entry *entry,
                       const struct suite_result *suite, gradebook_warn *warn)
{
    const char *cell = sheet_text(entry->row, book->grade_column), *why = "handed in nothing";
    const char *name = visible_text(
        &book->sheet.arena, bytes_of(*entry->name ? entry->name : entry->id), TEXT_ONE_LINE);
    struct summary summary = {0};
    if (entry->student < suite->candidate_count) {
        summary = summary_of(suite, &suite->candidates[entry->student]);
        why = obstacle(book, cell, &summary);
    }
    if (why) {
        warn("%s:%u: %s %s; the grade is left as it was", book->sheet.path, entry->row->line, name,
             why);
        return false;
    }
    const char *grade = grade_text(book, entry->maximum, &summary);
    struct sheet_number before, after;
    if (sheet_number(cell, &before) && sheet_number(grade, &after) &&
        fabs(before.value - after.value) < 1e-9)
        return false;
    if (entry->is_locked)
        warn("%s:%u: the grade of %s cannot be changed, so Moodle will skip this row until it is "
             "unlocked",
             book->sheet.path, entry->row->line, name);
    entry->row->new_column = book->grade_column;
    entry->row->new_text = grade;
    return *cell != '\0';
}

void gradebook_fill(struct gradebook *book, const struct suite_result *suite, gradebook_warn *warn,
                    struct buffer *out)
{
    for (size_t i = 0; i < book->warnings.count; i++)
        warn("%s", book->warnings.items[i]);
    size_t replaced = 0;
    for (size_t i = 0; i < book->entry_count; i++)
        replaced += fill_entry(book, &book->entries[i], suite, warn);
    if (replaced)
        warn("%s: the new grades replace %zu earlier one%s, under \"%s\"", book->sheet.path,
             replaced, text_plural(replaced), sheet_text(book->header, book->grade_column));
    if (suite->is_selection || suite->stops_at_failure)
        warn("%s: with %s, the grades rest on only some of the cases", book->sheet.path,
             suite->is_selection ? "--case" : "--fail-fast");
    sheet_write(&book->sheet, out);
}
