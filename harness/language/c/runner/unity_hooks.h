/* Follows the text of the teacher's unity.h, wherever that is included. */
#ifndef ROOKJUDGE_UNITY_HOOKS_H
#define ROOKJUDGE_UNITY_HOOKS_H
#pragma GCC system_header

#include "harness/language/c/runner/runner.h"

#undef UNITY_OUTPUT_COLOR
#undef UNITY_OUTPUT_CHAR
#define UNITY_OUTPUT_CHAR(character) rookjudge_unity_put(character)
#undef UNITY_PRINT_EOL
#define UNITY_PRINT_EOL() rookjudge_unity_put('\n')

#ifdef ROOKJUDGE_IN_TESTS
static __inline__ void rookjudge_unity_run(UnityTestFunction test, const char *name, int line)
{
    long failures = (long)Unity.TestFailures, ignores = (long)Unity.TestIgnores;
    if (!rookjudge_unity_begin(name))
        return;
    UnityDefaultTestRun(test, name, line);
    rookjudge_unity_end((long)Unity.TestFailures != failures, (long)Unity.TestIgnores != ignores);
}

#define UnityDefaultTestRun rookjudge_unity_run

#ifdef ROOKJUDGE_RUN_IGNORED
#undef TEST_IGNORE
#define TEST_IGNORE() ((void)0)
#endif
#endif

#endif
