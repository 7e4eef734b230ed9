/* The main of tests that are plain functions. */
#include <string.h>

#include "harness/language/c/runner/runner.h"

int main(void)
{
    for (const struct rookjudge_test *test = rookjudge_tests; test->name; test++) {
        if (strcmp(test->name, rookjudge_wanted()) == 0) {
            test->run();
#ifndef ROOKJUDGE_UNITY /* whose runner reports the end itself */
            rookjudge_report_end();
#endif
            return 0;
        }
    }
    return 1;
}
