/* The least of Unity's interface that a test file and the grader's hooks rely on. */
#ifndef UNITY_FRAMEWORK_H
#define UNITY_FRAMEWORK_H
#include <setjmp.h>
#include <stdio.h>

typedef void (*UnityTestFunction)(void);
extern struct unity {
    const char *TestFile, *CurrentTestName;
    unsigned TestFailures, TestIgnores;
    jmp_buf AbortFrame;
} Unity;

void setUp(void);
void tearDown(void);
void UnityBegin(const char *file);
int UnityEnd(void);
void UnityDefaultTestRun(UnityTestFunction test, const char *name, int line);
void unity_leave(unsigned *count, int line, const char *words);
void unity_compare(int expected, int actual, int line);

#define UNITY_OUTPUT_CHAR(c) putchar(c)
#define UNITY_BEGIN() UnityBegin(__FILE__)
#define UNITY_END() UnityEnd()
#define RUN_TEST(test) UnityDefaultTestRun(test, #test, __LINE__)
#define TEST_IGNORE() unity_leave(&Unity.TestIgnores, __LINE__, "IGNORE")
#define TEST_IGNORE_MESSAGE(why) unity_leave(&Unity.TestIgnores, __LINE__, "IGNORE: " why)
#define TEST_ASSERT_EQUAL_INT(expected, actual) unity_compare(expected, actual, __LINE__)
#endif
