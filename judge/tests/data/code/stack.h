#pragma once

struct stack;

struct stack *stack_new(void);
void stack_push(struct stack *stack, int value);
int stack_pop(struct stack *stack);
int stack_size(const struct stack *stack);
void stack_free(struct stack *stack);
