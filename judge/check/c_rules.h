/* Verdicts that follow from a suite's rules for C. */
#pragma once

#include "judge/check/judgement.h"

/* The words on the functions that it may not use, and does; or NULL. */
const struct named_file *c_rules_breach_of(const struct artifact *artifact);

/* Gives RF and returns true if there is such a breach. */
bool judge_c_functions(struct judgement *judgement, const struct artifact *artifact);

/* Turns a pass into RE if the case has a heap fault. */
void judge_c_heap(struct judgement *judgement, const struct case_run *seen);
