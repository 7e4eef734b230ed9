/* The part of a submission that the student wrote. */
#pragma once

#include "judge/class/likeness.h"
#include "judge/grading/task.h"
#include "judge/results/results.h"

/* Sources and headers, without copies of the given ones, as UTF-8 with plain line ends. */
struct named_files own_code_of(struct arena *arena, const struct task *task,
                               const struct submission *submission);

/* What the record keeps of it. */
const struct student_work *own_code_record(struct arena *arena, const struct task *task,
                                           const struct given_code *given,
                                           const struct candidate *student);
