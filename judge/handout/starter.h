/* What a student starts from: the suite's functions with empty bodies, or an empty program. */
#pragma once

#include "judge/suite/suite.h"

/* The first is the entry. */
struct named_files starter_files(struct arena *arena, const struct suite *suite);
