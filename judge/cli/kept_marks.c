#include "judge/cli/kept_marks.h"

#include "judge/class/gradebook.h"
#include "judge/cli/console.h"
#include "judge/results/same_student.h"

/* Within one assignment an id is one student's, though their name may change or be revealed. */
static const struct adjustment *marks_by_id(const struct suite_result *earlier,
                                            const struct candidate_result *student)
{
    for (size_t i = 0; student->student_id && i < earlier->candidate_count; i++) {
        const struct candidate_result *before = &earlier->candidates[i];
        if (!before->adjustment || !before->student_id ||
            !same_text(before->student_id, student->student_id))
            continue;
        console_note("%s keeps the marks of %s, who had the same id", student->name, before->name);
        return before->adjustment;
    }
    return NULL;
}

static bool keep(struct suite_result *all, const struct results *results, const char *path)
{
    if (results->suite_count != 1 || !results->suites[0]->is_adjusted)
        return false;
    const struct suite_result *earlier = results->suites[0];
    SCOPED_ARENA(arena);
    if (!same_text(earlier->name, visible_line(&arena, all->name))) {
        console_warn("the marks in %s are for \"%s\", so they are not applied; give --adjust if "
                     "they hold here too",
                     path, earlier->name);
        return false;
    }
    SCOPED(candidate_index_free) struct candidate_index index = {0};
    candidate_index_fill(&index, earlier);
    for (size_t i = 0, position = 0; i < all->candidate_count; i++)
        all->candidates[i].adjustment = candidate_index_find(&index, &all->candidates[i], &position)
                                            ? earlier->candidates[position].adjustment
                                            : marks_by_id(earlier, &all->candidates[i]);
    console_note("keeping the marks that are stored in %s; --adjust replaces them", path);
    return all->is_adjusted = true;
}

void kept_marks_resume(struct suite_result *all, const struct results *earlier, const char *path)
{
    all->has_inherited_marks = keep(all, earlier, path) && earlier->suites[0]->has_inherited_marks;
}

bool kept_marks_inherit(struct suite_result *all, const struct results *earlier, const char *path)
{
    return all->has_inherited_marks = keep(all, earlier, path);
}

bool kept_marks_cover(const struct roll *roll, const struct suite_result *earlier, const char *path,
                      struct error *error)
{
    SCOPED(candidate_index_free) struct candidate_index index = {0};
    candidate_index_fill(&index, earlier);
    for (size_t i = 0; earlier->is_regrade && i < roll->all.candidate_count; i++) {
        const struct candidate_result *student = &roll->all.candidates[i];
        if (roll->positions[i] != NO_STUDENT && !student->adjustment &&
            !candidate_index_find(&index, student, &(size_t){0}))
            return error_input(
                error,
                "%s is a regrade without %s, whose marks would be lost; give the whole "
                "class's results as a --baseline before it, or give --adjust",
                path, student->name);
    }
    return true;
}
