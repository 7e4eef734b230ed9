/* Which system calls a confined process may make. */
#pragma once

#include "harness/base/error.h"

struct policy_options {
    bool runs_tools; /* may start processes; a forbidden call only fails */
    /* Before it opens a file, the JVM makes a socket pair and asks which networks there are. It
     * gets the pair, and any other socket only fails. */
    bool probes_sockets;
    bool has_referee;         /* the kernel can refer a call to the spawner */
    bool signals_stay_inside; /* another layer already keeps them from other processes */
    uint64_t pass;
    uint64_t machine_memory_bytes;
};

/* Adds the BPF program to `code`. */
bool policy_compile(const struct policy_options *options, struct buffer *code, struct error *error);

/* In the words of the manual pages, such as "socket". */
void policy_add_call_name(struct buffer *out, int number);
