/* What may make a suite's verdicts worth less than they seem. */
#pragma once

#include "judge/grading/task.h"
#include "judge/results/results.h"

/* Warns of cases that are not judged, and of a tolerance that lets a wrong integer pass. The
 * reference's answers have to be there. */
void doubts_about_cases(const struct task *task);

/* After verify's run. Warns of an accepted solution without the best score. It is a fault if no
 * solution could be graded. */
void doubts_about_solutions(const struct task *task, const struct suite_result *record,
                            struct error *faults);
