#include "judge/class/gradebook_teams.h"

#include "harness/base/text.h"
#include "judge/class/sheet_words.h"

/* Moodle escapes a name as HTML, and then drops what a file's name cannot hold: "Ann & Eve"
 * becomes "Ann amp; Eve". This gives one text for the name before and after. */
static const char *moodle_spelling(struct arena *arena, const char *name)
{
    static const char *const entities[] = {"amp;", "lt;", "gt;", "quot;", "#039;"};
    SCOPED_BUFFER(plain);
    SCOPED_BUFFER(kept);
    text_add_normalised(&plain, bytes_of(name), TEXT_PLAIN_FORMS);
    for (const char *at = buffer_text(&plain); *at;) {
        size_t dropped = strchr("&<>\"`|':\\/", *at) != NULL;
        for (size_t i = 0; i < COUNT_OF(entities); i++)
            if (strncmp(at, entities[i], strlen(entities[i])) == 0)
                dropped = strlen(entities[i]);
        if (!dropped)
            buffer_add(&kept, *at == '_' ? " " : at, 1);
        at += larger(dropped, 1);
    }
    struct words words = {0};
    for (struct bytes rest = buffer_bytes(&kept), word; text_next_word(&rest, &word);)
        words_add(arena, &words, arena_text(arena, word));
    return words_join(arena, &words, " ");
}

void rows_add(struct arena *arena, struct rows *rows, size_t entry)
{
    rows->items = arena_grow(arena, rows->items, rows->count, sizeof entry);
    rows->items[rows->count++] = entry;
}

struct teams teams_in(struct arena *arena, const struct gradebook *book, size_t column)
{
    struct teams teams = {
        .book = book,
        .column = column,
        .spellings = arena_allocate(arena, book->entry_count, sizeof *teams.spellings),
        .keys = arena_allocate(arena, book->entry_count, sizeof *teams.keys),
    };
    for (size_t i = 0; i < book->entry_count; i++) {
        teams.spellings[i] = moodle_spelling(arena, sheet_text(book->entries[i].row, column));
        teams.keys[i] = sheet_key(arena, teams.spellings[i]);
    }
    return teams;
}

static struct rows rows_with(struct arena *arena, const struct teams *teams, const char **texts,
                             const char *wanted)
{
    struct rows rows = {0};
    for (size_t i = 0; *wanted && i < teams->book->entry_count; i++)
        if (same_text(texts[i], wanted))
            rows_add(arena, &rows, i);
    return rows;
}

struct rows teams_rows_of(struct arena *arena, const struct teams *teams, const char *name,
                          bool is_loose)
{
    const char *spelling = moodle_spelling(arena, name);
    struct rows rows = rows_with(arena, teams, teams->spellings, spelling);
    return rows.count || !is_loose
               ? rows
               : rows_with(arena, teams, teams->keys, sheet_key(arena, spelling));
}

size_t teams_find_column(const struct gradebook *book, const struct words *names)
{
    size_t best = NO_COLUMN, most = 0;
    /* Moodle puts the group before the grade, and so before any column of numbers or comments. */
    for (size_t column = 0; names->count && column < book->grade_column; column++) {
        if (column == book->id_column || column == book->name_column)
            continue;
        SCOPED_ARENA(arena);
        struct teams teams = teams_in(&arena, book, column);
        size_t count = 0;
        for (size_t i = 0; i < names->count; i++)
            count += teams_rows_of(&arena, &teams, names->items[i], false).count > 0;
        if (count >= most)
            best = count > most ? column : NO_COLUMN;
        most = larger(most, count);
    }
    return best;
}
