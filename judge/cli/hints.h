/* Options that might have helped, for whoever typed the command. No report holds them. */
#pragma once

#include "judge/grading/task.h"
#include "judge/results/results.h"

void hints_give(const struct task *task, const struct suite_result *record);
