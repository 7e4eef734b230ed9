/* Each test's suite is named for the verdict that it should get. */
#include <criterion/criterion.h>
#include <criterion/new/assert.h>
#include <criterion/parameterized.h>
#include <criterion/redirect.h>
#include <netinet/in.h>
#include <signal.h>
#include <stdio.h>
#include <sys/wait.h>
#include <unistd.h>

#include "stack.h"

static struct stack *stack;
static int order;

static void make(void) { stack = stack_new(), order = 1; }
static void fill(void) { stack_push(stack, 7), order = order * 10 + 2; }
static void drop(void) { stack_free(stack); }
static void check_late(void) { cr_assert_eq(stack_size(stack), 9, "in fini"); }
static void crash(void) { raise(SIGSEGV); }
static void redirect(void) { cr_redirect_stdout(); }

TestSuite(AC, .init = make, .fini = drop);
TestSuite(WA, .init = make);

Test(AC, fixtures, .init = fill) { cr_assert_eq(order, 12); cr_assert_eq(stack_pop(stack), 7); }
Test(AC, new_style) { cr_assert(eq(int, stack_size(stack), 0)); }
Test(AC, signal, .signal = SIGSEGV) { stack_size(NULL); }
Test(AC, exit_code, .exit_code = 3) { exit(3); }
Test(AC, exit_zero, .exit_code = 0) { exit(0); }
Test(AC, output, .init = redirect) { printf("hi\n"), fflush(stdout); cr_assert_stdout_eq_str("hi\n"); }
Test(AC, input)
{
    int number = 0;
    FILE *in = cr_get_redirected_stdin();
    fputs("42\n", in), fclose(in);
    cr_assert(scanf("%d", &number) == 1 && number == 42);
}
Test(AC, process)
{
    int status;
    if (fork() == 0)
        _exit(5);
    cr_assert(wait(&status) > 0 && WEXITSTATUS(status) == 5);
}

static int numbers[] = {1, 2, 3};
ParameterizedTestParameters(AC, parameters) { return cr_make_param_array(int, numbers, 3); }
ParameterizedTest(int *n, AC, parameters) { stack_push(stack, *n); cr_assert_eq(stack_size(stack), 1); }
ParameterizedTestParameters(WA, parameters) { return cr_make_param_array(int, numbers, 3); }
ParameterizedTest(int *n, WA, parameters) { cr_assert_neq(*n, 2, "two"); }

Test(WA, words) { puts("a trace"); cr_assert_eq(stack_size(stack), 1, "size is %d", stack_size(stack)); }
Test(WA, plain) { cr_assert_str_eq("a", "b"); }
Test(WA, expects) { cr_expect(0, "first"); cr_expect(0, "second"); }
Test(WA, new_style) { cr_assert(eq(int, stack_size(stack), 4)); }
Test(WA, fini, .fini = check_late) {}
Test(WA, no_signal, .signal = SIGSEGV) {}
Test(WA, no_exit, .exit_code = 2) {}
Test(WA, output, .init = redirect) { puts("no"), fflush(stdout); cr_assert_stdout_eq_str("hi\n"); }

Test(RE, crash) { stack_size(NULL); }
Test(RE, exits) { exit(0); }
Test(RE, other_status, .exit_code = 2) { exit(1); }
Test(RE, other_signal, .signal = SIGSEGV) { abort(); }
Test(RE, in_init, .init = crash, .signal = SIGSEGV) {}
Test(TLE, timeout, .timeout = 0.05) { sleep(5); }
Test(RF, socket) { socket(AF_INET, SOCK_STREAM, 0); }
Test(SKIP, disabled, .disabled = true) { abort(); }
Test(SKIP, itself) { cr_skip_test("not today"); }
#if 0
Test(RE, left_out) {}
#endif
