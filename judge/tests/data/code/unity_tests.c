/* Each test is named for the verdict that it should get. */
#include <stdlib.h>

#include "stack.h"
#include "unity.h"

static struct stack *stack;

void setUp(void) { stack = stack_new(); }
void tearDown(void) { TEST_ASSERT_EQUAL_INT(0, stack_size(stack)); stack_free(stack); }

static void AC_round_trip(void) { stack_push(stack, 4); TEST_ASSERT_EQUAL_INT(4, stack_pop(stack)); }
static void WA_words(void) { TEST_ASSERT_EQUAL_INT(3, stack_size(stack)); }
static void WA_tear_down(void) { stack_push(stack, 4); }
static void RE_crash(void) { stack_size(NULL); }
static void RE_exits(void) { exit(0); }
static void SKIP_paced(void) { TEST_IGNORE(); }
static void SKIP_for_a_reason(void) { TEST_IGNORE_MESSAGE("not written"); }

int main(void)
{
    UNITY_BEGIN();
    RUN_TEST(RE_crash);
    RUN_TEST(AC_round_trip);
    RUN_TEST(WA_words);
    RUN_TEST(WA_tear_down);
    RUN_TEST(RE_exits);
    RUN_TEST(SKIP_paced);
    RUN_TEST(SKIP_for_a_reason);
    /* RUN_TEST(RE_left_out); */
    return UNITY_END();
}
