#include "judge/kinds/kinds.h"

const struct suite_kind *const suite_kinds[] = {&kind_tests, &kind_design, &kind_function,
                                                &kind_program, NULL};
