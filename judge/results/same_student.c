#include "judge/results/same_student.h"

#include "harness/base/text.h"

const char *student_name_alone(struct arena *arena, const struct candidate_result *student)
{
    const char *suffix =
        student->student_id ? arena_printf(arena, " (%s)", student->student_id) : NULL;
    return suffix && text_ends_with(student->name, suffix)
               ? arena_text(arena,
                            (struct bytes){student->name, strlen(student->name) - strlen(suffix)})
               : student->name;
}

static struct bytes key_of(struct arena *arena, const struct candidate_result *student)
{
    return bytes_of(
        arena_printf(arena, "%s\n%s", student_name_alone(arena, student), student->student_id));
}

void candidate_index_fill(struct candidate_index *index, const struct suite_result *suite)
{
    index->candidates = suite->candidates;
    for (size_t i = 0; i < suite->candidate_count; i++) {
        map_set(&index->by_name, bytes_of(suite->candidates[i].name), i);
        if (suite->candidates[i].student_id)
            map_set(&index->by_id, key_of(&index->arena, &suite->candidates[i]), i);
    }
}

void candidate_index_free(struct candidate_index *index)
{
    map_free(&index->by_name);
    map_free(&index->by_id);
    arena_free(&index->arena);
}

bool candidate_index_find(const struct candidate_index *index,
                          const struct candidate_result *wanted, size_t *position)
{
    SCOPED_ARENA(arena);
    return (wanted->student_id && map_get(&index->by_id, key_of(&arena, wanted), position)) ||
           (map_get(&index->by_name, bytes_of(wanted->name), position) &&
            !(wanted->student_id && index->candidates[*position].student_id));
}

void students_name_apart(struct arena *arena, struct suite_result *suite)
{
    SCOPED_MAP(uses);
    struct candidate_result *all = suite->candidates;
    for (size_t i = 0; suite->is_class && i < suite->candidate_count; i++)
        map_set(&uses, bytes_of(all[i].name), map_get(&uses, bytes_of(all[i].name), NULL) ? 2 : 1);
    for (size_t i = 0, count = 0; i < suite->candidate_count; i++)
        if (all[i].student_id && map_get(&uses, bytes_of(all[i].name), &count) && count > 1)
            all[i].name = arena_printf(arena, "%s (%s)", all[i].name, all[i].student_id);
}
