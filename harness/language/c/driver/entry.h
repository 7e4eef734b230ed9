/* What a compiled candidate shows the driver. This header is also compiled with each candidate,
 * under the suite's own flags, so it includes nothing and keeps to old C. */
#ifndef ROOKJUDGE_ENTRY_H
#define ROOKJUDGE_ENTRY_H

/* A type as the candidate's compiler laid it out. */
struct rookjudge_shape {
    unsigned leaf;
    unsigned depth;      /* levels of array */
    unsigned size;       /* of one scalar, or of one node */
    unsigned value_size; /* of a node's value */
    unsigned offsets[4]; /* of a node's value, then its other fields */
};

/* One argument or result, with its sizes if it is an array. */
__extension__ struct rookjudge_slot {
    union {
        long long integer;
        double real;
        void *pointer;
    } as;
    long long count;
    int *column_sizes;
    int **inner_sizes;
};

/* Slot and shape 0 are the result's; the arguments' follow. */
struct rookjudge_function {
    void (*call)(struct rookjudge_slot *);
    const struct rookjudge_shape *shapes;
    unsigned argument_count;
    unsigned answer_slot;
    unsigned result_counts_answer;
    /* For C++, which has types of its own: these convert the slots before and after the call. */
    void (*prepare)(struct rookjudge_slot *);
    void (*finish)(struct rookjudge_slot *);
};

/* The one symbol that a candidate exports. */
struct rookjudge_entry {
    void (*main)(void);
    const struct rookjudge_function *functions;
    const struct rookjudge_function *destructor;
    unsigned main_returns_nothing;
};

#define ROOKJUDGE_ENTRY \
    __attribute__((__visibility__("default"))) const struct rookjudge_entry rookjudge_entry

/* An error under any flags, unlike a warning. */
#define ROOKJUDGE_REQUIRE(condition) extern char rookjudge_requirement[(condition) ? 1 : -1]

#endif
