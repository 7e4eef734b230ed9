/* Submissions that are the outputs themselves. Each is printed by a program that only copies its
 * input, so that limits, checkers and reports need no second way. */
#pragma once

#include "judge/grading/candidate.h"

/* The suite takes answers, and this has no source, or is a folder with a file named after a case.
 */
bool answers_are_in(const struct program *program, const struct suite *suite);

struct candidate answers_candidate(const char *name, const char *path, struct named_files files);

/* The file that is called as the case is, with or without its folders; or else a lone file that is
 * called after no case; or else nothing. */
struct bytes answers_for_case(struct named_files files, const struct suite *suite,
                              const struct test_case *test);
