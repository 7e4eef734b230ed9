/* What this machine has to give. */
#pragma once

#include "harness/base/error.h"

/* The cores that this process may use, by its affinity and its control group's quota. */
unsigned machine_cores(void);

/* Binds the calling thread to the core that it is on, or frees it again. Not for two threads. */
bool machine_keep_to_one_core(bool one);

/* Memory and swap. */
uint64_t machine_memory_bytes(void);
uint64_t machine_swap_bytes(void);

/* What could be used now without swapping, within the control group's limit. */
uint64_t machine_free_bytes(void);

/* The most that the user's own limits (ulimit) let a process have. */
uint64_t machine_hard_limit(unsigned resource);

/* False if so many more processes or threads cannot be started now. The error names the limit. */
bool machine_check_processes(unsigned count, struct error *error);

/* Whether the disk that holds `folder` could take so many bytes, in a few new files. */
bool machine_has_room(const char *folder, uint64_t bytes);
