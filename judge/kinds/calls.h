/* What function and design suites share. A case's input is an encoded list of calls, and its answer
 * is a list with a value for each. */
#pragma once

#include "judge/check/judgement.h"
#include "judge/suite/yaml/cases.h"

/* The first group that has a function of its own; or NULL. */
const struct group *calls_group_with_function(const struct suite *suite);

bool calls_read_argument(struct case_reader *reader, const struct node *node, struct value *call,
                         unsigned slot);
bool calls_read_answer(struct case_reader *reader, const struct node *node,
                       const struct value *call, struct value *answer);
void calls_encode(struct case_reader *reader, const struct value *calls,
                  const struct value *answers, struct test_case *test);

void calls_plan_run(const struct build *build, const struct test_case *test, struct case_run *seen,
                    struct run_spec *spec);
struct bytes calls_answer_of(struct arena *arena, const struct case_run *seen);
void calls_judge(struct judgement *judgement, const struct suite *suite,
                 const struct test_case *test, const struct case_run *seen);

/* The part of a kind's row that is the same for both. */
#define KIND_OF_CALLS                                                                       \
    .noun = "a function", .check_names = {"exact", "unordered", "unordered-deep"},          \
    .checks = {CHECK_EXACT, CHECK_UNORDERED, CHECK_UNORDERED_DEEP}, .has_tolerance = true,  \
    .times_calls = true, .shows_checker_json = true, .read_generated = yaml_read_lone_case, \
    .plan_run = calls_plan_run, .answer_of = calls_answer_of, .judge = calls_judge
