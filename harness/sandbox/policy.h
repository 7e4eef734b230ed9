/* Which system calls a confined process may make. */
#pragma once

#include "harness/base/error.h"

struct policy_options {
    bool runs_tools; /* may start processes; a forbidden call only fails */
    bool runs_trees; /* see struct spawner_setup; any runtime may be among their programs */
    bool traces;
    /* Its sockets only fail. The JVM, for one, asks which networks there are before it opens a
     * file. */
    bool probes_sockets;
    bool has_referee;         /* the kernel can refer a call to the spawner */
    bool signals_stay_inside; /* another layer already keeps them from other processes */
    bool has_own_mounts;      /* all read-only, but for the working folder */
    uint64_t pass;
    uint64_t machine_memory_bytes;
};

/* Adds the BPF program to `code`. */
bool policy_compile(const struct policy_options *options, struct buffer *code, struct error *error);

/* Fills in a set-up's `refused_calls`. */
void policy_mark_refused(bool *by_number);

/* In the words of the manual pages, such as "socket". */
void policy_add_call_name(struct buffer *out, int number);
