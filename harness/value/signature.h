/* What a prototype means: which parameters are arguments, and which only carry sizes. */
#pragma once

#include "harness/value/prototype.h"
#include "harness/value/type.h"

/* The result is slot 0, and the arguments follow. */
struct slot {
    const char *name;
    struct type type;
};

/* What one C parameter carries. */
struct role {
    unsigned slot;
    unsigned level; /* 0: the value; 1: its count; 2: its rows' counts; 3: theirs */
};

struct signature {
    struct prototype prototype;
    struct role *roles; /* one for each parameter */
    struct slot *slots;
    unsigned argument_count;
    unsigned first_typed;      /* the first slot that an input gives: 2 after a design's object */
    unsigned answer_slot;      /* not 0 for a function that works in place */
    bool result_counts_answer; /* the answer is only the first so many items */
    const char *call_name;     /* outside C: MinStack for minStackCreate, push for minStackPush */
    bool is_destructor;
};

/* What is called in a program. With no function, that is its main. */
struct interface {
    const struct signature **functions;
    size_t count;
    bool is_class; /* the first function makes an object, and the others are its methods */
};

#define ALL_FUNCTIONS SIZE_MAX

/* From the setting `sizes`: this parameter is a size of that one, or of "return". */
struct size_hint {
    const char *size;
    const char *array;
};

struct signature_hints {
    const struct size_hint *sizes;
    size_t size_count;
    enum leaf node;     /* what struct Node is; LEAF_VOID if that is unknown */
    const char *object; /* the type that a design problem's constructor returns */
};

struct signature_problem {
    const char *cause;
    struct place place; /* within the prototype's text */
};

bool signature_of(struct arena *arena, const struct prototype *prototype,
                  const struct signature_hints *hints, struct signature *signature,
                  struct signature_problem *problem);

/* 0 if no argument has that name. */
unsigned signature_slot_named(const struct signature *signature, const char *name);

/* Makes an argument the answer. Returns why it cannot be, or NULL. */
const char *signature_answer_in(struct signature *signature, unsigned slot);

static inline struct type signature_answer_type(const struct signature *signature)
{
    return signature->slots[signature->answer_slot].type;
}

bool interface_has_leaf(const struct interface *interface, enum leaf leaf);
