/* What the names and the text of a submission's sources suggest, in any language. */
#pragma once

#include "harness/compile/recipe.h"

/* What makes a source the likelier entry. Each outweighs all that follow it. */
enum merit {
    MERIT_LIKELIHOOD = 1 << 8, /* times an enum likelihood */
    MERIT_GIVEN_START = 1 << 7,
    MERIT_OWN = 1 << 6,
    MERIT_NOT_ASIDE = 1 << 5,
    MERIT_USUAL_NAME = 1 << 3, /* times 1 to 3 */
    MERIT_NOT_IMPORTED = 1 << 2,
    MERIT_READS_INPUT = 1 << 1,
    MERIT_HAS_MAIN = 1,
};

/* Fills in the guesses of each source, and sorts the sources by them. */
void survey_sources(struct compilation *compilation);

/* Of two names with equal merits, the one nearer the top and then the shorter comes first. */
int survey_compare_names(const char *a, const char *b);

bool survey_is_aside(const char *path);
bool survey_is_called_main(const char *path);
