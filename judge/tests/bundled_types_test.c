/* The small suites that show the range of types. */
#include "judge/tests/support.h"

SUITE_IN_FOLDER(bundled_types);

Test(bundled_types, each_solution_gets_the_verdict_of_its_folder)
{
    static const char *const suites[] = {"knight", "pairs", "subtree_sums", "window"};
    for (size_t i = 0; i < COUNT_OF(suites); i++) {
        struct run run =
            shell("rookjudge grade $PROJECT/cases/%s.yaml --sanitize --format json", suites[i]);
        json_t *candidates = json_object_get(run.json, "candidates");
        cr_expect_geq(json_array_size(candidates), 2, "%s", run.err);
        for (size_t j = 0; j < json_array_size(candidates); j++) {
            json_t *candidate = json_array_get(candidates, j);
            const char *path = text_at(candidate, "path");
            cr_expect_str_eq(text_at(candidate, "verdict"),
                             strstr(path, "/accepted/") ? "AC" : "WA", "%s: %s", path,
                             reason_of(candidate));
        }
    }
}
