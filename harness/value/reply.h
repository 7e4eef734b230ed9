/* Reading what the driver sent. The candidate could have written every byte of it. */
#pragma once

#include "harness/value/value.h"
#include "harness/value/wire_format.h"

enum reply_state {
    REPLY_UNFINISHED,
    REPLY_COMPLETE,
    REPLY_MALFORMED,
    REPLY_UNCALLABLE,
    REPLY_EXCEPTION,
    REPLY_OUT_OF_MEMORY,
    REPLY_GARBAGE,
};

/* What a test's runner said. A text that has no data was not sent. */
struct test_report {
    struct bytes failures[10];
    size_t failure_count;
    struct bytes assertion;
    struct bytes skip;
    struct bytes missing;
    struct bytes syntax_error;
    uint64_t timeout_us;
    uint64_t parameter_count;
    bool is_in_body;
    int due_signal;
    int due_status;
};

struct reply {
    enum reply_state state;
    struct value answers; /* when complete: a list, with one for each call */
    struct bytes words;   /* the driver's message, if there are no answers */
    bool lacks_module;    /* the exception is for a library that is not installed */
    bool has_crash_note;
    struct crash_note crash;
    struct test_report test;
};

/* Borrows from `frames`. */
struct reply reply_read(struct arena *arena, struct bytes frames, size_t call_count);
