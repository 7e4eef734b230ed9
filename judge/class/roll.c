#include "judge/class/roll.h"

#include <fnmatch.h>

#include "harness/base/text.h"
#include "judge/class/name_index.h"
#include "judge/class/own_code.h"
#include "judge/handout/starter.h"

static void find_given_code(struct given_code *given, const struct suite *suite)
{
    SCOPED_ARENA(arena);
    given_code_add(given, suite->headers);
    given_code_add(given, suite->sources);
    given_code_add(given, starter_files(&arena, suite));
}

void roll_of_task(struct roll *roll, struct arena *arena, const struct task *task)
{
    SCOPED(given_code_free) struct given_code given = {0};
    const size_t count = task->candidates.count;
    roll->all = (struct suite_result){
        .name = task->suite->name,
        .late = task->suite->late,
        .is_class = task->options->download,
        .candidates = arena_allocate(arena, count, sizeof *roll->all.candidates),
        .candidate_count = count};
    if (roll->all.is_class)
        find_given_code(&given, task->suite);
    for (size_t i = 0; i < count; i++) {
        const struct candidate *candidate = &task->candidates.items[i];
        roll->all.candidates[i] = (struct candidate_result){
            .name = visible_line(arena, candidate->submission.name),
            .path = visible_line(arena, candidate->submission.path),
            .student_id = visible_line(arena, candidate->id),
            .work = candidate->is_student ? own_code_record(arena, task, &given, candidate) : NULL};
    }
}

static bool select_matching(struct roll *roll, struct name_index *index, const char *pattern)
{
    bool has_match = false;
    for (size_t i = 0; i < roll->all.candidate_count; i++) {
        const char *name = roll->all.candidates[i].name;
        if (same_text(pattern, name) || fnmatch(pattern, name, 0) == 0) {
            roll->positions[i] = 0;
            has_match = true;
        }
    }
    if (has_match)
        return true;
    const struct rows rows =
        strpbrk(pattern, "*?[") ? (struct rows){0} : name_index_find(index, pattern, "");
    for (size_t i = 0; i < rows.count; i++)
        roll->positions[rows.items[i]] = 0;
    for (size_t i = 0; !rows.count && i < roll->all.candidate_count; i++) {
        if (fnmatch(pattern, roll->all.candidates[i].name, FNM_CASEFOLD) == 0) {
            roll->positions[i] = 0;
            has_match = true;
        }
    }
    return has_match || rows.count;
}

bool roll_select(struct roll *roll, struct arena *arena, const struct words *patterns,
                 struct error *error)
{
    SCOPED(name_index_free) struct name_index index = {0};
    const size_t count = roll->all.candidate_count;
    roll->positions = arena_allocate(arena, count, sizeof *roll->positions);
    for (size_t i = 0; patterns->count && i < count; i++)
        roll->positions[i] = NO_STUDENT;
    if (patterns->count)
        name_index_fill(&index, &roll->all);
    for (size_t i = 0; i < patterns->count; i++) {
        if (select_matching(roll, &index, patterns->items[i]))
            continue;
        const char *meant = name_index_suggest(&index, patterns->items[i]);
        return error_input(error, "no student has a name or an id that matches \"%s\"%s%s%s",
                           patterns->items[i], meant ? "; did you mean \"" : "", meant ? meant : "",
                           meant ? "\"?" : "");
    }
    for (size_t i = 0, kept = 0; i < count; i++)
        if (roll->positions[i] != NO_STUDENT)
            roll->positions[i] = kept++;
    roll->all.is_regrade |= patterns->count > 0;
    return true;
}

void roll_narrow_task(const struct roll *roll, struct task *task)
{
    struct candidates *candidates = &task->candidates;
    candidates->count = 0;
    for (size_t i = 0; i < roll->all.candidate_count; i++)
        if (roll->positions[i] != NO_STUDENT)
            memmove(&candidates->items[candidates->count++], &candidates->items[i],
                    sizeof *candidates->items);
}

void roll_narrow_record(const struct roll *roll, struct arena *arena, struct suite_result *record)
{
    *record = roll->all;
    record->candidates =
        arena_allocate(arena, roll->all.candidate_count, sizeof *record->candidates);
    record->candidate_count = 0;
    for (size_t i = 0; i < roll->all.candidate_count; i++)
        if (roll->positions[i] != NO_STUDENT)
            record->candidates[record->candidate_count++] = roll->all.candidates[i];
}

void roll_annotate(const struct roll *roll, struct suite_result *record)
{
    record->is_regrade = roll->all.is_regrade;
    record->is_adjusted = roll->all.is_adjusted;
    record->has_inherited_marks = roll->all.has_inherited_marks;
    for (size_t i = 0; i < roll->all.candidate_count; i++) {
        if (roll->positions[i] == NO_STUDENT)
            continue;
        struct candidate_result *student = &record->candidates[roll->positions[i]];
        student->work = roll->all.candidates[i].work;
        student->adjustment = roll->all.candidates[i].adjustment;
        student->copies = roll->all.candidates[i].copies;
    }
}
