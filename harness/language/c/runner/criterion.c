/* Takes the place of Criterion's runner, which executes itself and needs sockets and shared memory.
 * Its macros call these functions; the rest of what they need is the real library's. The arguments
 * are the number of the parameter, and 1 once the test's timeout is in force. */
#include <criterion/criterion.h>
#include <criterion/logging.h>
#include <criterion/parameterized.h>
#include <criterion/redirect.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "harness/language/c/runner/runner.h"
#include "harness/value/wire_format.h"

enum { LONGEST_TEXT = 4000 };

extern struct criterion_test *const first_test[] __asm__("__start_cr_tst") __attribute__((weak));
extern struct criterion_test *const after_tests[] __asm__("__stop_cr_tst") __attribute__((weak));
extern struct criterion_suite *const first_suite[] __asm__("__start_cr_sts") __attribute__((weak));
extern struct criterion_suite *const after_suites[] __asm__("__stop_cr_sts") __attribute__((weak));

/* The header declares these two as constants. */
extern const struct criterion_test *current_test __asm__("criterion_current_test");
extern const struct criterion_suite *current_suite __asm__("criterion_current_suite");

static const struct criterion_test_extra_data no_options;
static const struct criterion_test_extra_data *own, *suites = &no_options;
static void *parameter;

#define FORMAT_INTO(text, format)                         \
    do {                                                  \
        va_list arguments;                                \
        va_start(arguments, format);                      \
        vsnprintf(text, sizeof(text), format, arguments); \
        va_end(arguments);                                \
    } while (0)

void criterion_internal_test_setup(void)
{
    if (suites->init)
        suites->init();
    if (own->init)
        own->init();
}

void criterion_internal_test_main(void (*body)(void))
{
    /* Only the body may end as the test expects. */
    rookjudge_send(FRAME_DUE_ENDING, "%d %d", own->signal, own->exit_code);
    if (own->param_)
        ((void (*)(void *))body)(parameter);
    else
        body();
    rookjudge_send(FRAME_DUE_ENDING, "%s", "");
    if (own->signal)
        rookjudge_send(FRAME_FAILURE,
                       "%s:%u: it ran to its end, but should have met signal %d (%s)", own->file_,
                       own->line_, own->signal, strsignal(own->signal));
    else if (own->exit_code)
        rookjudge_send(FRAME_FAILURE, "%s:%u: it ran to its end, but should have called exit(%d)",
                       own->file_, own->line_, own->exit_code);
}

void criterion_internal_test_teardown(void)
{
    if (own->fini)
        own->fini();
    if (suites->fini)
        suites->fini();
}

void criterion_send_assert(struct criterion_assert_stats *stats)
{
    if (!stats->passed)
        rookjudge_send(FRAME_FAILURE, "%s:%u: %s", stats->file, stats->line,
                       stats->message ? stats->message : "");
}

void criterion_abort_test(void)
{
    rookjudge_stop();
}

void criterion_skip_test(const char *format, ...)
{
    char text[LONGEST_TEXT];
    FORMAT_INTO(text, format);
    rookjudge_send(FRAME_SKIP, "%s", text);
    rookjudge_stop();
}

/* C++ ends here after an exception that nothing caught. */
void criterion_test_die(const char *format, ...)
{
    char text[LONGEST_TEXT];
    FORMAT_INTO(text, format);
    fflush(stdout);
    rookjudge_send(FRAME_EXCEPTION, "%s", text);
    _Exit(0);
}

void cr_log(enum criterion_severity severity, const char *format, ...)
{
    char text[LONGEST_TEXT];
    FORMAT_INTO(text, format);
    if (severity != CR_LOG_INFO)
        fprintf(stderr, "%s\n", text);
}

/* The library's own share their memory with its runner. */
void *cr_malloc(size_t size)
{
    return malloc(size);
}

void *cr_calloc(size_t count, size_t size)
{
    return calloc(count, size);
}

void *cr_realloc(void *memory, size_t size)
{
    return realloc(memory, size);
}

void cr_free(void *memory)
{
    free(memory);
}

#if __has_include(<criterion/new/assert.h>) /* from 2.4 */
#include <criterion/new/assert.h>

void cri_asserts_passed_incr(void)
{
}

static void add(char *text, const char *before, const char *more)
{
    size_t size = strlen(text);
    snprintf(text + size, LONGEST_TEXT - size, "%s%.1000s", size ? before : "", more);
}

static void describe(char *text, const struct cri_assert_node *node)
{
    if (node->repr) {
        add(text, "; ", node->repr);
        add(text, " ", "fails");
    }
    if (node->message && node->message[0])
        add(text, ": ", node->message);
    for (const struct cri_assert_param *value = node->params; value->name; value++) {
        add(text, value == node->params ? ": " : ", ", value->name);
        add(text, " ", value->type == CRI_ASSERT_RT_STR && value->data ? value->data : "(bytes)");
    }
    for (size_t i = 0; !node->params[0].name && i < node->nchild; i++)
        if (!node->children[i].pass || !node->children[i].nchild)
            describe(text, &node->children[i]);
}

void cri_assert_node_send(const char *file, size_t line, struct cri_assert_node *tree)
{
    char text[LONGEST_TEXT] = "";
    describe(text, tree);
    rookjudge_send(FRAME_FAILURE, "%s:%zu: %s", file, line,
                   text[0] ? text : "the assertion failed");
}
#endif

static const struct criterion_test *find_test(void)
{
    static struct criterion_suite suite;
    for (struct criterion_test *const *test = first_test; test < after_tests; test++)
        if (*test && strcmp((*test)->data->identifier_, rookjudge_wanted()) == 0)
            current_test = *test;
    if (!current_test)
        return NULL;
    suite.name = current_test->category;
    for (struct criterion_suite *const *each = first_suite; each < after_suites; each++)
        if (*each && strcmp((*each)->name, suite.name) == 0)
            suites = suite.data = (*each)->data;
    current_suite = &suite;
    own = current_test->data;
    return current_test;
}

int main(int count, char **arguments)
{
    const struct criterion_test *test = find_test();
    if (!test || count != 3)
        return 1;
    if (own->disabled || suites->disabled)
        criterion_skip_test("it is disabled");
    double timeout = own->timeout > 0 ? own->timeout : suites->timeout;
    if (timeout > 0 && arguments[2][0] == '0') {
        rookjudge_send(FRAME_TIMEOUT, "%.0f", timeout * 1e6);
        rookjudge_stop();
    }
    struct criterion_test_params parameters = {0};
    if (own->param_) {
        parameters = own->param_();
        if (!parameters.length)
            criterion_skip_test("it has no parameters");
        rookjudge_send(FRAME_PARAMETERS, "%zu", parameters.length);
        parameter = (char *)parameters.params + strtoul(arguments[1], NULL, 10) * parameters.size;
    }
    cr_redirect_stdin();
    test->test();
    if (parameters.cleanup)
        parameters.cleanup(&parameters);
    rookjudge_report_end();
    return 0;
}
