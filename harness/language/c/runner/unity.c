/* Unity's own code runs the test. This picks it out from the others, and hears how it fared. */
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "harness/language/c/runner/runner.h"
#include "harness/value/wire_format.h"

static enum { NOT_BEGUN, RUNNING, PASSED } state;
static char line[4096], verdict[sizeof line];
static size_t line_size;

void setUp(void);
void tearDown(void);

__attribute__((weak)) void setUp(void)
{
}

__attribute__((weak)) void tearDown(void)
{
}

/* Unity prints FILE:LINE:TEST:FAIL: WORDS, or the same with IGNORE, PASS or INFO. */
static void take_line(void)
{
    char mark[sizeof line];
    int mark_size = snprintf(mark, sizeof mark, ":%s:", rookjudge_wanted());
    const char *name = strstr(line, mark), *result = name ? name + mark_size : "";
    size_t result_size = strspn(result, "ABCDEFGHIJKLMNOPQRSTUVWXYZ");
    if (!result_size || strncmp(result, "INFO", result_size) == 0)
        puts(line);
    else if (!verdict[0] && strncmp(result, "PASS", result_size) != 0)
        snprintf(verdict, sizeof verdict, "%.*s%s%s", (int)(name - line), line,
                 result[result_size] == ':' && result[result_size + 1] != ' ' ? ": "
                 : result[result_size]                                        ? ":"
                 : result[0] == 'F'                                           ? ": TEST_FAIL()"
                                                                              : ": TEST_IGNORE()",
                 result + result_size + (result[result_size] == ':'));
}

void rookjudge_unity_put(int character)
{
    if (state != RUNNING)
        return;
    if (character != '\n' && line_size < sizeof line - 1)
        line[line_size++] = (char)character;
    if (character != '\n')
        return;
    line[line_size] = '\0';
    line_size = 0;
    take_line();
}

int rookjudge_unity_begin(const char *name)
{
    bool is_wanted = strcmp(name, rookjudge_wanted()) == 0;
    if (is_wanted) {
        state = RUNNING;
        rookjudge_set_muted(0);
    }
    return is_wanted;
}

/* After a pass main goes on, as it may run the test again, or tidy up. */
void rookjudge_unity_end(int has_failed, int was_ignored)
{
    if (has_failed || was_ignored) {
        rookjudge_send(has_failed ? FRAME_FAILURE : FRAME_SKIP, "%s", verdict);
        rookjudge_stop();
    }
    state = PASSED;
    rookjudge_set_muted(1);
}

static void report_pass(void)
{
    if (state == PASSED)
        rookjudge_report_end();
}

__attribute__((constructor(102))) static void await_exit(void)
{
    atexit(report_pass);
    rookjudge_set_muted(1);
}
