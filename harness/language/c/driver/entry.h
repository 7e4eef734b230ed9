/* What a compiled candidate shows the driver. This header is also compiled with each candidate,
 * under the user's own flags, so it includes nothing and keeps to old C. */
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

/* What a submission of functions exports. Each of its files that holds one of them has a copy of
 * this and that function's row, all weak, so a function that no file holds has a null row. */
struct rookjudge_entry {
    const struct rookjudge_function *const *functions;
    const struct rookjudge_function *destructor;
    unsigned object_is_to_be_freed; /* by a destructor, even if the candidate has none */
};

#ifdef __cplusplus
#define ROOKJUDGE_LINKED extern "C"
#define ROOKJUDGE_DEFINED extern "C"
#else
#define ROOKJUDGE_LINKED extern
#define ROOKJUDGE_DEFINED
#endif
#define ROOKJUDGE_ROW \
    __attribute__((__weak__, __visibility__("hidden"))) const struct rookjudge_function
#define ROOKJUDGE_ENTRY                                                    \
    ROOKJUDGE_DEFINED __attribute__((__weak__, __visibility__("default"))) \
    const struct rookjudge_entry rookjudge_entry

#define ROOKJUDGE_WRAP_MAIN                                                                       \
    int rookjudge_main(int, char **, char **) __asm__("main");                                    \
    int rookjudge_main(int rookjudge_count, char **rookjudge_words, char **rookjudge_environment) \
    {                                                                                             \
        void (*volatile rookjudge_own)(int, char **, char **) =                                   \
            (void (*)(int, char **, char **))main;                                                \
        rookjudge_own(rookjudge_count, rookjudge_words, rookjudge_environment);                   \
        return 0;                                                                                 \
    }

/* An error under any flags, unlike a warning. */
#define ROOKJUDGE_REQUIRE(condition) extern char rookjudge_requirement[(condition) ? 1 : -1]

#endif
