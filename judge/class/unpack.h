/* Each student's own code in a folder, as JPlag, Dolos and MOSS take a class. */
#pragma once

#include "judge/class/roll.h"

/* For a task that the roll has not narrowed yet. It writes only those who are selected. */
bool unpack_class(const char *folder, const struct task *task, const struct roll *roll,
                  struct error *error);
