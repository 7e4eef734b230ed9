#include <assert.h>
#include <stdio.h>

#include "stack.h"

static void test_new(void)
{
    struct stack *stack = stack_new();
    if (stack)
        assert(stack_size(stack) == 0);
    stack_free(stack);
}

void test_push(void)
{
    struct stack *stack = stack_new();
    assert(stack);
    stack_push(stack, 5);
    puts("pushed");
    assert(stack_size(stack) == 1);
    stack_free(stack);
}

void test_secret(void)
{
    struct stack *stack = stack_new();
    assert(stack);
    stack_push(stack, 424242);
    puts("CANARY");
    assert(stack_pop(stack) == 424242 && "CANARY");
    stack_free(stack);
}

int main(void)
{
    test_new(), test_push(), test_secret();
}
