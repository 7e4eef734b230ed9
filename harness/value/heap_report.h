/* Reading the frames of heap_format.h. The candidate could have written every byte of them. */
#pragma once

#include "harness/base/arena.h"
#include "harness/base/buffer.h"
#include "harness/value/heap_format.h"

struct heap_report {
    uint64_t turns;
    bool has_failure;
    uint64_t failure_address;
    uint64_t crash_signal;
    struct heap_leak *leaks;
    size_t leak_count;
};

/* Takes those frames out of the reply, and leaves the others. */
struct heap_report heap_report_take(struct arena *arena, struct buffer *reply);
