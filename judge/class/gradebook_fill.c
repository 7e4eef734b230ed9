/* Joining students to a gradebook's rows. A grade goes only where there is no doubt whose it is. */
#include <math.h>
#include <strings.h>

#include "harness/base/path.h"
#include "harness/language/table.h"
#include "judge/class/gradebook.h"
#include "judge/class/sheet_words.h"
#include "judge/results/summary.h"

enum { FEWEST_DECIMALS = 2, MOST_DECIMALS = 5, MOST_NAME_WORDS = 12 };

struct claim {
    const struct candidate_result *student;
    const struct candidate_result *rival;
    bool is_in_doubt; /* a student's name fits this row and another */
};

struct join {
    struct arena arena;
    struct gradebook *book;
    gradebook_warn *warn;
    struct claim *claims; /* by entry */
    struct words *keys;   /* by entry: each way to write its name */
};

static struct words keys_of(struct arena *arena, const struct gradebook_entry *entry)
{
    struct words keys = {0}, name = sheet_words(arena, entry->name);
    for (size_t i = 0; i < smaller(name.count, MOST_NAME_WORDS); i++)
        words_add(arena, &keys, sheet_words_joined(arena, &name, i));
    for (size_t i = 0; i < entry->logins.count; i++)
        words_add(arena, &keys, sheet_key(arena, entry->logins.items[i]));
    return keys;
}

/* Without --class, a student is called by a file's name. */
static const char *key_of(struct arena *arena, const struct candidate_result *student)
{
    struct bytes name = language_of(student->name) ? path_without_extension(student->name)
                                                   : bytes_of(student->name);
    return sheet_key(arena, arena_text(arena, name));
}

static void claim(struct claim *row, const struct candidate_result *student)
{
    *(row->student ? &row->rival : &row->student) = student;
}

/* A Moodle team's number is not a participant's, though it may equal one. */
static bool join_team(struct join *join, const struct candidate_result *student)
{
    const char *key = key_of(&join->arena, student);
    bool is_joined = false;
    for (size_t i = 0; *key && i < join->book->entry_count; i++) {
        if (same_text(join->book->entries[i].team, key)) {
            claim(&join->claims[i], student);
            is_joined = true;
        }
    }
    return is_joined;
}

static bool join_by_id(struct join *join, const struct candidate_result *student)
{
    bool is_joined = false;
    for (size_t i = 0; student->student_id && i < join->book->entry_count; i++) {
        const char *id = join->book->entries[i].id;
        if (*id && same_text(id, student->student_id)) {
            claim(&join->claims[i], student);
            is_joined = true;
        }
    }
    return is_joined;
}

static void join_by_name(struct join *join, const struct candidate_result *student,
                         const bool *is_taken)
{
    const struct gradebook *book = join->book;
    const char *key = key_of(&join->arena, student), *path = book->sheet.path;
    size_t count = 0, found = 0;
    for (size_t i = 0; *key && i < book->entry_count; i++) {
        if (is_taken[i] || !words_contain(&join->keys[i], key))
            continue;
        if (count++)
            join->claims[found].is_in_doubt = join->claims[i].is_in_doubt = true;
        found = i;
    }
    if (!count) {
        join->warn("%s has no row for %s, who handed in work", path, student->name);
    } else if (count > 1) {
        join->warn("%s has %zu rows that could be %s, so the grade is in none", path, count,
                   student->name);
    } else {
        claim(&join->claims[found], student);
        if (student->student_id)
            join->warn("%s:%u: %s is matched by name, as no row has the id %s; is this the "
                       "assignment's own sheet?",
                       path, book->entries[found].row->line, student->name, student->student_id);
    }
}

static void join_students(struct join *join, const struct suite_result *suite)
{
    size_t count = join->book->entry_count;
    bool *is_joined = arena_allocate(&join->arena, suite->candidate_count, sizeof *is_joined);
    bool *is_taken = arena_allocate(&join->arena, count, sizeof *is_taken);
    for (size_t i = 0; i < suite->candidate_count; i++)
        is_joined[i] =
            join_team(join, &suite->candidates[i]) || join_by_id(join, &suite->candidates[i]);
    for (size_t i = 0; i < count; i++) {
        is_taken[i] = join->claims[i].student != NULL;
        join->keys[i] = keys_of(&join->arena, &join->book->entries[i]);
    }
    for (size_t i = 0; i < suite->candidate_count; i++)
        if (!is_joined[i])
            join_by_name(join, &suite->candidates[i], is_taken);
}

static const char *grade_text(struct gradebook *book, struct sheet_number maximum,
                              const struct summary *summary)
{
    int decimals = (int)smaller(larger((uint64_t)maximum.decimals, FEWEST_DECIMALS), MOST_DECIMALS);
    double grade =
        maximum.value > 0 ? summary->score * maximum.value / summary->max_score : summary->score;
    double scale = pow(10, decimals);
    char *text = arena_printf(&book->sheet.arena, "%.*f", decimals, round(grade * scale) / scale);
    text[strcspn(text, ".")] = book->decimal_mark;
    return text;
}

/* NULL if nothing is. */
static const char *obstacle(struct join *join, const struct claim *row, const char *cell,
                            const struct summary *summary)
{
    if (row->rival)
        return arena_printf(&join->arena, "could be %s or %s", row->student->name,
                            row->rival->name);
    if (join->book->is_canvas && strcasecmp(cell, "EX") == 0)
        return "is excused";
    if (summary->verdict == VERDICT_JE)
        return "has no score, because the grader failed (JE)";
    if (!summary->has_score)
        return "has no score, because grading did not finish";
    return summary->max_score > 0 ? NULL : "has no score, because no case is worth a point";
}

/* Returns whether a different grade was there before. */
static bool fill_entry(struct join *join, const struct suite_result *suite, size_t index)
{
    struct gradebook *book = join->book;
    const struct gradebook_entry *entry = &book->entries[index];
    const struct claim *row = &join->claims[index];
    const char *cell = sheet_text(entry->row, book->grade_column);
    const char *why = row->is_in_doubt ? "shares a name with another row" : "handed in nothing";
    struct summary summary = {0};
    if (row->student) {
        summary = summary_of(suite, row->student);
        why = obstacle(join, row, cell, &summary);
    }
    if (why) {
        join->warn("%s:%u: %s %s; the grade is left as it was", book->sheet.path, entry->row->line,
                   *entry->name ? entry->name : entry->id, why);
        return false;
    }
    const char *grade = grade_text(book, entry->maximum, &summary);
    struct sheet_number before, after;
    if (sheet_number(cell, &before) && sheet_number(grade, &after) &&
        fabs(before.value - after.value) < 1e-9)
        return false;
    entry->row->new_column = book->grade_column;
    entry->row->new_text = grade;
    return *cell != '\0';
}

void gradebook_fill(struct gradebook *book, const struct suite_result *suite, gradebook_warn *warn,
                    struct buffer *out)
{
    struct join join = {.book = book, .warn = warn};
    join.claims = arena_allocate(&join.arena, book->entry_count, sizeof *join.claims);
    join.keys = arena_allocate(&join.arena, book->entry_count, sizeof *join.keys);
    join_students(&join, suite);
    size_t replaced = 0;
    for (size_t i = 0; i < book->entry_count; i++)
        replaced += fill_entry(&join, suite, i);
    if (replaced)
        warn("%s: the new grades replace %zu earlier one%s", book->sheet.path, replaced,
             text_plural(replaced));
    if (suite->is_selection || suite->stops_at_failure)
        warn("%s: with %s, the grades rest on only some of the cases", book->sheet.path,
             suite->is_selection ? "--case" : "--fail-fast");
    sheet_write(&book->sheet, out);
    arena_free(&join.arena);
}
