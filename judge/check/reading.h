/* A checker's ending while it is being read: what the conventions' files share. */
#pragma once

#include "judge/check/judgement.h"

struct reading {
    struct judgement *judgement;
    const struct test_case *test;
    const struct checker_result *result;
    const char *role; /* what messages call the checker */
    struct bytes said;
    struct bytes headline; /* the line of that which has its verdict, if the convention can tell */
    const char *remark;    /* of our own, to follow its words; or NULL */
};

/* Makes the verdict JE, and returns false. */
bool reading_blame(const struct reading *reading, const char *format, ...) PRINTF_LIKE(2);

/* Takes a finite number off the front. */
bool reading_take_number(struct bytes *text, double *number);

/* Gives a score, on a scale that ends at `out_of`, or with 0 at the case's points. Full marks are
 * AC, and less is a WA that still scores. */
bool reading_award(const struct reading *reading, double number, double out_of);

/* Whether the checker's words may be the candidate's, as its output has them in some letter case.
 */
bool reading_may_quote(const struct reading *reading, struct bytes words);

/* One for each convention. They set the verdict, and return false if that is JE. */
bool read_as_testlib(struct reading *reading, int status);
bool read_as_icpc(struct reading *reading, int status);
bool read_as_cms(struct reading *reading, int status);

/* By its status alone, it may have given some marks. */
bool testlib_may_accept(int status);

/* It reports as a CMS checker does, though it was called as a testlib one. */
bool cms_is_likely(const struct reading *reading, int status);
