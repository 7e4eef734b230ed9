/* Runs one test of a teacher's file, and reports on it as wire_format.h says. The runner is
 * compiled by the user's own compiler, so that it sees the framework's real headers. A test file
 * includes this one under the user's flags, so it includes nothing and keeps to old C. */
#ifndef ROOKJUDGE_RUNNER_H
#define ROOKJUDGE_RUNNER_H

#ifdef __cplusplus
extern "C" {
#endif

struct rookjudge_test {
    const char *name;
    void (*run)(void); /* null if it takes arguments */
};

/* Generated, after the test file. It ends with one that has no name. */
extern const struct rookjudge_test rookjudge_tests[];

/* The test that this process is for. */
const char *rookjudge_wanted(void);

void rookjudge_send(int kind, const char *format, ...) __attribute__((__format__(printf, 2, 3)));

/* Says that the test has come to its end, however it fared. */
void rookjudge_report_end(void);

/* The same after a failure or a skip, when nothing more of the test is to run. */
void rookjudge_stop(void) __attribute__((__noreturn__));

void rookjudge_assertion_failed(const char *condition, const char *file, int line)
    __attribute__((__noreturn__));

/* In place of code that does not compile with this submission. */
void rookjudge_uncompiled(void) __attribute__((__noreturn__));

/* What a file's main prints between its tests may tell of a hidden one. */
void rookjudge_set_muted(int is_muted);

/* At the start of each plain test, in a file whose own main is run. */
int rookjudge_enter(const char *name);
void rookjudge_leave(const int *entered);
#define ROOKJUDGE_GATE(name)                                                                  \
    int rookjudge_gate __attribute__((__cleanup__(rookjudge_leave))) = rookjudge_enter(name); \
    if (!rookjudge_gate)                                                                      \
        return;

/* For unity_hooks.h. */
void rookjudge_unity_put(int character);
int rookjudge_unity_begin(const char *name);
void rookjudge_unity_end(int has_failed, int was_ignored);

#ifdef __cplusplus
}
#endif

#endif
