/* Watching the candidate's heap: which allocation fails, and what is left at the end. Nothing here
 * does any work until a call that was redirected to allocators.c is made. */
#pragma once

#include "harness/language/c/driver/ledger.h"

/* For the addresses that are reported: see heap_mark_of. */
extern uint64_t heap_program_mark;

/* Before each allocation, with the address that it returns to. False, with errno set, if it has to
 * fail. `site` is for the ledger. */
bool heap_permits(const void *address, unsigned *site);

/* The site of an allocation that is never made to fail. */
unsigned heap_site(const void *address);

bool heap_has_failed(void);

/* This process will report no leaks, and none of its allocations will fail. */
void heap_stop_watching(void);

void heap_add_result(void *pointer, bool is_with_all);

/* The block that this points into is part of a result, and so no leak. */
static inline void heap_keep(void *pointer)
{
    if (ledger && pointer)
        heap_add_result(pointer, false);
}

/* The same for every block that can be reached from it when the run ends. */
static inline void heap_keep_all_from(void *pointer)
{
    if (ledger && pointer)
        heap_add_result(pointer, true);
}

/* For a run that ends without calling exit. */
void heap_report(void);

/* The same, but if anything is left it calls exit, as handlers and destructors may yet free that.
 */
void heap_report_after_calls(void);
