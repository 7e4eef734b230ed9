/* Plain tests whose file has a main. That runs, as it may set things up or count the failures, but
 * only the test that is wanted gets through its gate. */
#include <stdlib.h>
#include <string.h>

#include "harness/language/c/runner/runner.h"
#include "harness/value/wire_format.h"

static enum { NOT_BEGUN, RUNNING, ENDED } state;

enum { STAYS_OUT, IS_WANTED, IS_NESTED };

int rookjudge_enter(const char *name)
{
    if (state == RUNNING)
        return IS_NESTED;
    if (strcmp(name, rookjudge_wanted()) != 0)
        return STAYS_OUT;
    state = RUNNING;
    rookjudge_set_muted(0);
    return IS_WANTED;
}

void rookjudge_leave(const int *entered)
{
    if (*entered != IS_WANTED)
        return;
    state = ENDED;
    rookjudge_set_muted(1);
}

static const struct rookjudge_test *wanted_test(void)
{
    const struct rookjudge_test *test = rookjudge_tests;
    while (test->name && strcmp(test->name, rookjudge_wanted()) != 0)
        test++;
    return test;
}

static void report(int status, void *argument)
{
    (void)argument;
    if (state == ENDED && status)
        rookjudge_send(FRAME_FAILURE, "the tests' main ended with status %d after this test",
                       status);
    if (state == NOT_BEGUN && wanted_test()->run) /* main may have wanted an argument */
        wanted_test()->run();
    if (state == ENDED)
        rookjudge_report_end();
}

__attribute__((constructor(102))) static void await_exit(void)
{
    on_exit(report, NULL);
    rookjudge_set_muted(1);
}
