/* A suite from a package of Codeforces' Polygon. Its parts have a file each; this is what they
 * share. */
#pragma once

#include "judge/suite/polygon/xml.h"
#include "judge/suite/suite.h"

bool polygon_is_at(const char *folder);
bool polygon_read_suite(struct suite *suite, const char *folder, struct error *error);

struct polygon {
    struct suite *suite;
    struct arena *arena; /* the suite's */
    struct error *error;
    const char *folder;
    const char *path; /* of problem.xml */
    const struct element *problem;
    const struct element *testset;
    struct words generator_names; /* of the suite's generators */
    struct words case_groups;     /* Polygon's name for each case's group, in its own order */
};

bool polygon_mistake(const struct polygon *polygon, const struct element *element,
                     const char *format, ...) PRINTF_LIKE(3);

/* By one of the test set's patterns, such as tests/%02d. */
const char *polygon_numbered(const struct polygon *polygon, const struct element *testset,
                             const char *pattern, size_t number);

/* The `source` below this element, with the headers that it names. */
bool polygon_read_program(const struct polygon *polygon, const struct element *holder,
                          struct program *program);

bool polygon_read_tests(struct polygon *polygon);
bool polygon_read_self_tests(struct polygon *polygon);
bool polygon_score(struct polygon *polygon);
bool polygon_read_solutions(struct polygon *polygon);

/* NULL for a group that is not declared. */
const struct element *polygon_group_element(const struct polygon *polygon, const char *name);
