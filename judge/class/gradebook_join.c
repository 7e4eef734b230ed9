/* Joining students to a gradebook's rows: by team, then by id, then by name. A number alone is no
 * evidence, as a group's id or another assignment's may equal anyone's. */
#include <strings.h>

#include "harness/base/map.h"
#include "harness/base/text.h"
#include "judge/class/gradebook_formats.h"
#include "judge/class/gradebook_teams.h"
#include "judge/class/name_index.h"
#include "judge/class/sheet_words.h"

enum { MOST_DOUBTS = 10 };

/* Whether Moodle or Canvas gave the work its name. */
enum origin { FROM_ANYWHERE, FROM_MOODLE, FROM_CANVAS };

struct work {
    const struct candidate_result *student;
    const char *name; /* as student_bare_name gives it */
    const char *key;
    const char *accented_key; /* NULL if it has no accents */
    enum origin origin;
    struct rows by_id;
    bool is_settled;
    bool is_joined_by_name;
};

/* Each way to write a row's name. */
struct row_keys {
    struct words plain;
    struct words accented;
};

struct join {
    struct arena *arena;
    struct gradebook *book;
    struct work *works;
    size_t count;
    struct row_keys *keys; /* by entry */
    struct teams teams;
    bool has_teams;
    struct error *error;
    size_t doubts;
};

static void add_rotations(struct arena *arena, struct words *keys, const char *name,
                          enum sheet_accents accents)
{
    struct words words = sheet_words(arena, name, accents);
    for (size_t i = 0; i < smaller(words.count, MOST_NAME_WORDS); i++)
        words_add(arena, keys, sheet_words_joined(arena, &words, i));
}

static struct row_keys keys_of(struct arena *arena, const struct gradebook_entry *entry)
{
    struct row_keys keys = {0};
    add_rotations(arena, &keys.plain, entry->name, WITHOUT_ACCENTS);
    add_rotations(arena, &keys.accented, entry->name, WITH_ACCENTS);
    for (size_t i = 0; i < entry->logins.count; i++)
        words_add(arena, &keys.plain, sheet_key(arena, entry->logins.items[i]));
    return keys;
}

static struct rows rows_by_id(const struct join *join, const char *id)
{
    struct rows rows = {0};
    for (size_t i = 0; id && *id && i < join->book->entry_count; i++)
        if (same_text(join->book->entries[i].id, id))
            rows_add(join->arena, &rows, i);
    return rows;
}

/* Work with no id may be a second version of what a row already has by its id. */
static bool is_ruled_out(const struct join *join, const struct work *work, size_t row)
{
    size_t holder = join->book->entries[row].student;
    return holder != NO_STUDENT &&
           (work->student->student_id || join->works[holder].is_joined_by_name);
}

/* A name with accents tells Hà from Hạ. One without may have lost them, and so fits both. */
static struct rows rows_by_name(const struct join *join, const struct work *work, bool only_free)
{
    struct rows exact = {0}, near = {0};
    for (size_t i = 0; *work->key && i < join->book->entry_count; i++) {
        if (only_free && is_ruled_out(join, work, i))
            continue;
        if (words_contain(&join->keys[i].plain, work->key))
            rows_add(join->arena, &near, i);
        if (work->accented_key && words_contain(&join->keys[i].accented, work->accented_key))
            rows_add(join->arena, &exact, i);
    }
    return exact.count ? exact : near;
}

static struct work work_of(const struct join *join, const struct candidate_result *student)
{
    struct work work = {.student = student,
                        .name = student_bare_name(join->arena, student),
                        .by_id = rows_by_id(join, student->student_id)};
    work.key = sheet_key(join->arena, work.name);
    work.accented_key = sheet_accented_key(join->arena, work.name);
    /* Canvas leaves no space in a name. */
    bool is_flat = text_ends_with(student->path, "_*");
    if (strstr(student->path, "_assignsubmission_") || (is_flat && strchr(work.name, ' ')))
        work.origin = FROM_MOODLE;
    else if (is_flat)
        work.origin = FROM_CANVAS;
    return work;
}

static bool is_from_this_site(const struct join *join, const struct work *work)
{
    return work->origin == (join->book->is_canvas ? FROM_CANVAS : FROM_MOODLE);
}

static bool has_name_of(const struct join *join, const struct work *work, size_t row)
{
    return (*work->key && words_contain(&join->keys[row].plain, work->key)) ||
           sheet_words_agree(work->name, join->book->entries[row].name);
}

static const char *shown_row(const struct join *join, size_t row)
{
    return gradebook_entry_name(join->arena, &join->book->entries[row]);
}

PRINTF_LIKE(3) static void doubt(struct join *join, struct rows rows, const char *format, ...)
{
    SCOPED_BUFFER(text);
    BUFFER_ADD_FORMATTED(&text, format);
    const struct gradebook *book = join->book;
    for (size_t i = 0; i < smaller(rows.count, MOST_DOUBTS); i++)
        buffer_printf(&text, "\n  %s:%u: %s", book->sheet.path,
                      book->entries[rows.items[i]].row->line, shown_row(join, rows.items[i]));
    if (join->doubts++ < MOST_DOUBTS)
        error_input(join->error, "%s", buffer_text(&text));
}

static void claim(struct join *join, struct work *work, struct rows rows)
{
    struct rows taken = {0};
    const struct candidate_result *rival = NULL;
    for (size_t i = 0; i < rows.count; i++) {
        size_t *student = &join->book->entries[rows.items[i]].student;
        if (*student != NO_STUDENT) {
            rows_add(join->arena, &taken, rows.items[i]);
            rival = join->works[*student].student;
        }
        *student = (size_t)(work - join->works);
    }
    if (rival)
        doubt(join, taken,
              "both %s and %s would get this row; leave one out, or rename it:", rival->path,
              work->student->path);
}

static bool differ_in_name(const struct join *join, struct rows rows)
{
    const struct gradebook_entry *entries = join->book->entries;
    for (size_t i = 1; i < rows.count; i++)
        if (!same_text(entries[rows.items[i]].name, entries[rows.items[0]].name))
            return true;
    return false;
}

/* A sheet may have a group's "&" as it is, or as Moodle's pages do. */
static bool span_groups(const struct join *join, struct rows rows)
{
    SCOPED_MAP(names);
    for (size_t i = 0; i < rows.count; i++) {
        SCOPED_BUFFER(name);
        const struct sheet_row *row = join->book->entries[rows.items[i]].row;
        buffer_add_replacing(&name, bytes_of(sheet_text(row, join->teams.column)), "&amp;", "&");
        map_set(&names, arena_bytes(join->arena, buffer_bytes(&name)), 0);
    }
    return names.count > 1;
}

static void find_teams(struct join *join)
{
    const struct gradebook *book = join->book;
    struct words strangers = {0};
    for (const struct work *work = join->works; work < join->works + join->count; work++)
        if ((work->origin || work->student->student_id) &&
            !(work->by_id.count && has_name_of(join, work, work->by_id.items[0])))
            words_add(join->arena, &strangers, work->name);
    bool is_known = book->is_canvas || book->team_column != NO_COLUMN;
    join->teams = teams_in(join->arena, book,
                           is_known ? book->team_column : teams_find_column(book, &strangers));
}

static void join_by_team(struct join *join, struct work *work)
{
    struct rows rows =
        teams_rows_of(join->arena, &join->teams, work->name, work->origin != FROM_MOODLE);
    if (!rows.count)
        return;
    work->is_settled = join->has_teams = true;
    bool is_own =
        work->by_id.count && words_contain(&join->keys[work->by_id.items[0]].plain, work->key);
    for (size_t i = 0; is_own && i < rows.count; i++)
        is_own = rows.items[i] != work->by_id.items[0];
    if (is_own) {
        rows_add(join->arena, &rows, work->by_id.items[0]);
        doubt(join, rows, "%s fits both a group and a student outside it:", work->student->path);
    } else if (span_groups(join, rows))
        doubt(join, rows, "%s fits more than one group:", work->student->path);
    else
        claim(join, work, rows);
}

/* In a Canvas name, a number at the end of the name runs into the id: team_7_1817, or for a quiz
 * student21817. So the rows decide where the id starts. */
static void settle_canvas_id(struct join *join, struct work *work)
{
    const struct gradebook_entry *entries = join->book->entries;
    const char *prefix = sheet_key(join->arena, work->student->path);
    const char *own = arena_printf(join->arena, "%s_%s_", work->name, work->student->student_id);
    struct bytes rest = bytes_start_with(bytes_of(work->student->path), own)
                            ? bytes_after(bytes_of(work->student->path), strlen(own))
                            : bytes_of("");
    if (work->by_id.count && words_contain(&join->keys[work->by_id.items[0]].plain, work->key))
        return;
    for (size_t i = 0; i < join->book->entry_count; i++) {
        const struct words *keys = &join->keys[i].plain;
        SCOPED_BUFFER(spelt);
        buffer_printf(&spelt, "%s%s", keys->count ? keys->items[0] : "", entries[i].id);
        if (same_text(prefix, spelt.data) || same_text(work->key, spelt.data)) {
            work->by_id = rows_by_id(join, entries[i].id);
            return;
        }
    }
    rest.size = strcspn(rest.data, "_*");
    struct rows rows = rows_by_id(join, arena_text(join->arena, rest));
    if (rows.count) {
        if (work->by_id.count)
            rows_add(join->arena, &rows, work->by_id.items[0]);
        doubt(join, rows,
              "either number in %s could be the id; if the first ends a group's name, remove the "
              "underscore before it:",
              work->student->path);
        work->is_settled = true;
    }
}

/* Under anonymous marking, one side or both have no name to compare. */
static bool fits_its_id(const struct join *join, const struct work *work)
{
    size_t row = work->by_id.items[0];
    const struct gradebook_entry *entry = &join->book->entries[row];
    const char *identifier = sheet_key(join->arena, sheet_text(entry->row, join->book->id_column));
    if (join->has_teams)
        return words_contain(&join->keys[row].plain, work->key);
    /* A sheet with no names can still show that the number is somebody else's, such as a group's.
     */
    bool may_be_own = !bytes_start_with(
        bytes_of(sheet_text(entry->row, gradebook_column(join->book->header, "Status"))),
        "No submission");
    return has_name_of(join, work, row) ||
           same_text(identifier, arena_printf(join->arena, "%s%s", work->key, entry->id)) ||
           (may_be_own && !join->keys[row].accented.count && join->teams.column == NO_COLUMN);
}

/* Older releases of Moodle name a group's work by the group and one member: Alfa-Anna Ek_11. */
static bool has_name_of_member(const struct join *join, const struct work *work)
{
    size_t row = work->by_id.items[0];
    const char *team = join->teams.keys[row];
    return *team && bytes_start_with(bytes_of(work->key), team) &&
           words_contain(&join->keys[row].plain, work->key + strlen(team)) &&
           work->key[strlen(team)];
}

/* If at least half of the ids come with their rows' names, they are this sheet's ids. */
static bool are_ids_proven(const struct join *join)
{
    size_t found = 0, fitting = 0;
    for (const struct work *work = join->works; work < join->works + join->count; work++) {
        found += work->by_id.count > 0;
        fitting += work->by_id.count && fits_its_id(join, work);
    }
    return !join->has_teams && 2 * fitting >= found;
}

static void join_by_id(struct join *join, struct work *work, bool are_proven)
{
    struct gradebook *book = join->book;
    const char *path = work->student->path;
    size_t row = work->by_id.items[0];
    work->is_settled = true;
    if (differ_in_name(join, work->by_id)) {
        doubt(join, work->by_id, "different students have the id of %s:", path);
        return;
    }
    if (!fits_its_id(join, work) && !has_name_of_member(join, work)) {
        /* Canvas names a group's work by the group, with the id of one member. */
        bool is_trusted = are_proven || (book->is_canvas && work->origin == FROM_CANVAS);
        struct rows rows = rows_by_name(join, work, false);
        if (!is_trusted || rows.count) {
            rows_add(join->arena, &rows, row);
            doubt(join, rows,
                  "%s has the id of a row with another name; a group's work needs the sheet's "
                  "column of groups%s:",
                  path, gradebook_encoding_hint(book));
            return;
        }
        gradebook_note(
            book, "%s:%u: %s gets the grade of %s, by the id alone%s", book->sheet.path,
            book->entries[row].row->line, shown_row(join, row), work->name,
            book->is_canvas
                ? "; if that is a group, a Group column in the sheet gives it to every member"
                : "");
    }
    claim(join, work, work->by_id);
}

static bool is_only_like_a_login(const struct join *join, const struct work *work, size_t row)
{
    const struct words *logins = &join->book->entries[row].logins;
    bool is_like = false;
    for (size_t i = 0; i < logins->count; i++) {
        if (strcasecmp(logins->items[i], work->name) == 0)
            return false;
        is_like |= same_text(sheet_key(join->arena, logins->items[i]), work->key);
    }
    return is_like && !sheet_words_agree(work->name, join->book->entries[row].name);
}

static void join_by_name(struct join *join, struct work *work, struct rows rows)
{
    struct gradebook *book = join->book;
    const char *id = work->student->student_id;
    work->is_settled = true;
    if (!rows.count) {
        gradebook_note(book, "%s has no row for %s, who handed in work%s", book->sheet.path,
                       work->student->name, gradebook_encoding_hint(book));
    } else if (rows.count > 1) {
        doubt(join, rows,
              "%zu rows could be %s; name the work by a login, or remove the wrong rows:",
              rows.count, work->student->path);
    } else if (id && *book->entries[rows.items[0]].id && is_from_this_site(join, work)) {
        doubt(join, rows,
              "%s has the name of a row with another id; is this the assignment's own sheet?",
              work->student->path);
    } else {
        claim(join, work, rows);
        work->is_joined_by_name = true;
        if (is_only_like_a_login(join, work, rows.items[0]))
            gradebook_note(book, "%s:%u: %s is matched to a login that differs in its punctuation",
                           book->sheet.path, book->entries[rows.items[0]].row->line, work->name);
        if (id)
            gradebook_note(book,
                           "%s:%u: %s is matched by name, as no row has the id %s; is this the "
                           "assignment's own sheet?",
                           book->sheet.path, book->entries[rows.items[0]].row->line, work->name,
                           id);
    }
}

/* Rows are found before any is claimed, so that the order of the students does not matter. */
static void join_rest_by_name(struct join *join, bool only_accented)
{
    struct rows *found = arena_allocate(join->arena, join->count, sizeof *found);
    for (size_t i = 0; i < join->count; i++)
        if (!join->works[i].is_settled)
            found[i] = rows_by_name(join, &join->works[i], true);
    for (size_t i = 0; i < join->count; i++)
        if (!join->works[i].is_settled && (join->works[i].accented_key || !only_accented))
            join_by_name(join, &join->works[i], found[i]);
}

/* The teacher has said whose row it is. */
static void join_as_told(struct join *join, struct work *work, const char *id)
{
    const struct rows rows = rows_by_id(join, id);
    work->is_settled = true;
    work->by_id = (struct rows){0};
    if (rows.count)
        claim(join, work, rows);
    else
        doubt(join, rows, "%s has no row with the id %s, which the sheet of --adjust gives %s",
              join->book->sheet.path, id, work->student->name);
}

static void reach_other_members(struct join *join, const struct work *work)
{
    struct gradebook_entry *entries = join->book->entries;
    const char **teams = join->teams.spellings;
    for (size_t i = 0; i < join->book->entry_count; i++)
        if (entries[i].student == NO_STUDENT && same_text(teams[i], teams[work->by_id.items[0]]))
            entries[i].student = (size_t)(work - join->works);
}

bool gradebook_join(struct gradebook *book, const struct candidate_result *students, size_t count,
                    struct error *error)
{
    SCOPED_ARENA(arena);
    struct join join = {.arena = &arena,
                        .book = book,
                        .works = arena_allocate(&arena, count, sizeof *join.works),
                        .count = count,
                        .keys = arena_allocate(&arena, book->entry_count, sizeof *join.keys),
                        .error = error};
    struct work *end = join.works + count;
    for (size_t i = 0; i < book->entry_count; i++)
        join.keys[i] = keys_of(&arena, &book->entries[i]);
    for (size_t i = 0; i < count; i++)
        join.works[i] = work_of(&join, &students[i]);
    find_teams(&join);
    for (struct work *work = join.works; work < end; work++) {
        const struct adjustment *told = work->student->adjustment;
        if (told && told->gradebook_id)
            join_as_told(&join, work, told->gradebook_id);
        else
            join_by_team(&join, work);
        if (!work->is_settled && book->is_canvas && work->origin == FROM_CANVAS &&
            work->student->student_id)
            settle_canvas_id(&join, work);
    }
    bool are_proven = are_ids_proven(&join);
    for (struct work *work = join.works; work < end; work++)
        if (!work->is_settled && work->by_id.count)
            join_by_id(&join, work, are_proven);
    join_rest_by_name(&join, true);
    join_rest_by_name(&join, false);
    for (const struct work *work = join.works; work < end; work++)
        if (work->by_id.count && has_name_of_member(&join, work))
            reach_other_members(&join, work);
    if (join.doubts > MOST_DOUBTS)
        error_input(error, "there are %zu more such doubts", join.doubts - MOST_DOUBTS);
    return !join.doubts;
}
