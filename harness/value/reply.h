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

struct reply {
    enum reply_state state;
    struct value answers; /* when complete: a list, with one for each call */
    struct bytes words;   /* why there are none */
    bool lacks_module;    /* the exception is for a library that is not installed */
    bool has_crash_note;
    struct crash_note crash;
};

/* Borrows from `frames`. */
struct reply reply_read(struct arena *arena, struct bytes frames, size_t call_count);
