#include "unity.h"

struct unity Unity;

void UnityBegin(const char *file) { Unity.TestFile = file; }
int UnityEnd(void) { return (int)Unity.TestFailures; }

void unity_leave(unsigned *count, int line, const char *words)
{
    char text[300];
    snprintf(text, sizeof text, "%s:%d:%s:%s\n", Unity.TestFile, line, Unity.CurrentTestName, words);
    for (const char *c = text; *c; c++)
        UNITY_OUTPUT_CHAR(*c);
    ++*count;
    longjmp(Unity.AbortFrame, 1);
}

void unity_compare(int expected, int actual, int line)
{
    char words[100];
    snprintf(words, sizeof words, "FAIL: Expected %d Was %d", expected, actual);
    if (expected != actual)
        unity_leave(&Unity.TestFailures, line, words);
}

void UnityDefaultTestRun(UnityTestFunction test, const char *name, int line)
{
    (void)line;
    Unity.CurrentTestName = name;
    if (!setjmp(Unity.AbortFrame))
        setUp(), test();
    if (!setjmp(Unity.AbortFrame))
        tearDown();
}
