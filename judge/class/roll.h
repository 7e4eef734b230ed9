/* The whole class, of which a run may grade only some. Sheets are matched, and copies are found,
 * among all of it. */
#pragma once

#include "judge/class/gradebook.h"
#include "judge/grading/task.h"

/* A zeroed one is empty. */
struct roll {
    struct suite_result all; /* from roll_of_task, it holds no results */
    size_t *positions;       /* each student's position in the run; NO_STUDENT if left out */
};

void roll_of_task(struct roll *roll, struct arena *arena, const struct task *task);

/* By --student's patterns, each of which has to match a name or an id. With none, it takes all. */
bool roll_select(struct roll *roll, struct arena *arena, const struct words *patterns,
                 struct error *error);

/* These two keep only the selected students. */
void roll_narrow_task(const struct roll *roll, struct task *task);
void roll_narrow_record(const struct roll *roll, struct arena *arena, struct suite_result *record);

/* Gives a narrowed task's record what the roll knows. */
void roll_annotate(const struct roll *roll, struct suite_result *record);
