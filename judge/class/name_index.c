#include "judge/class/name_index.h"

#include "harness/base/path.h"
#include "harness/base/text.h"
#include "harness/language/table.h"
#include "judge/class/sheet_words.h"
#include "judge/results/same_student.h"

/* What a key starts with. */
enum key_kind { SHOWN = 's', ACCENTED = 'a', PLAIN_WORDS = 'p', AN_ID = 'i' };

const char *student_bare_name(struct arena *arena, const struct candidate_result *student)
{
    return !student->student_id && language_of(student->name)
               ? arena_text(arena, path_without_extension(student->name))
               : student_name_alone(arena, student);
}

static struct rows *list_for(struct name_index *index, enum key_kind kind, const char *text)
{
    const struct bytes key = bytes_of(arena_printf(&index->arena, "%c%s", kind, text));
    size_t position = index->list_count;
    if (!map_get(&index->keys, key, &position)) {
        index->lists = arena_grow(&index->arena, index->lists, position, sizeof *index->lists);
        index->lists[index->list_count++] = (struct rows){0};
        map_set(&index->keys, key, position);
    }
    return &index->lists[position];
}

static void add_key(struct name_index *index, enum key_kind kind, const char *text, size_t student)
{
    if (text && *text)
        rows_add(&index->arena, list_for(index, kind, text), student);
}

static struct words words_of(struct name_index *index, const char *name, enum key_kind kind)
{
    return sheet_words(&index->arena, name, kind == ACCENTED ? WITH_ACCENTS : WITHOUT_ACCENTS);
}

void name_index_fill(struct name_index *index, const struct suite_result *roll)
{
    index->roll = roll;
    for (size_t i = 0; i < roll->candidate_count; i++) {
        const struct candidate_result *student = &roll->candidates[i];
        const char *name = student_bare_name(&index->arena, student);
        const struct words accented = words_of(index, name, ACCENTED);
        add_key(index, SHOWN, student->name, i);
        add_key(index, ACCENTED, sheet_words_joined(&index->arena, &accented, 0), i);
        add_key(index, PLAIN_WORDS, sheet_key(&index->arena, name), i);
        add_key(index, AN_ID, student->student_id, i);
    }
}

void name_index_free(struct name_index *index)
{
    map_free(&index->keys);
    arena_free(&index->arena);
}

static bool has_row(struct rows rows, size_t student)
{
    for (size_t i = 0; i < rows.count; i++)
        if (rows.items[i] == student)
            return true;
    return false;
}

static struct rows find_by_words(struct name_index *index, const char *name, enum key_kind kind)
{
    const struct words words = words_of(index, name, kind);
    struct rows found = {0};
    for (size_t first = 0; first < smaller(words.count, MOST_NAME_WORDS); first++) {
        const struct rows rows =
            *list_for(index, kind, sheet_words_joined(&index->arena, &words, first));
        const struct rows earlier = found;
        for (size_t i = 0; i < rows.count; i++)
            if (!has_row(earlier, rows.items[i]))
                rows_add(&index->arena, &found, rows.items[i]);
    }
    return found;
}

struct rows name_index_with_id(struct name_index *index, const char *id)
{
    return *list_for(index, AN_ID, id);
}

struct rows name_index_find(struct name_index *index, const char *name, const char *id)
{
    /* A name without accents may have lost them, and so fits Hà as well as Ha. */
    bool has_accents = sheet_accented_key(&index->arena, name);
    struct rows found = *list_for(index, SHOWN, name);
    if (!found.count && has_accents)
        found = find_by_words(index, name, ACCENTED);
    if (!found.count)
        found = find_by_words(index, name, PLAIN_WORDS);
    if (!found.count)
        found = name_index_with_id(index, name);
    const struct rows owners = name_index_with_id(index, id);
    return owners.count == 1 && has_row(found, owners.items[0]) ? owners : found;
}

const char *name_index_suggest(struct name_index *index, const char *name)
{
    struct suggestion meant = {.typed = name};
    for (size_t i = 0; i < index->roll->candidate_count; i++) {
        if (sheet_words_agree(name, index->roll->candidates[i].name))
            return index->roll->candidates[i].name;
        suggestion_offer(&meant, index->roll->candidates[i].name);
    }
    return meant.best;
}
