#include "stack.h"

#include <stdlib.h>

struct stack {
    int size, items[100];
};

struct stack *stack_new(void) { return calloc(1, sizeof(struct stack)); }
void stack_push(struct stack *stack, int value) { stack->items[stack->size++] = value; }
int stack_pop(struct stack *stack) { return stack->items[--stack->size]; }
int stack_size(const struct stack *stack) { return stack->size; }
void stack_free(struct stack *stack) { free(stack); }
