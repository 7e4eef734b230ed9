/* Memory for what grows with the size of a run. It is a mapping of a nameless file, and is dropped
 * from the process again as it is used, so the process stays small while pointers stay valid. */
#pragma once

#include "harness/base/basics.h"

/* Zeroed. NULL if TMPDIR has no room. */
void *paging_allocate(size_t size);

/* False if the memory is not from here. */
bool paging_release(void *memory);

/* Reports that about `size` bytes of paged memory have been read or written. */
void paging_note_use(size_t size);
