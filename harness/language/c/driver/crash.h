/* A crashing run's last words: where it was, and whether the stack ran out. They only ever add
 * to a message; the outcome comes from the kernel. */
#pragma once

#include <sys/types.h>

#include "harness/value/wire_format.h"

extern volatile struct crash_note crash_progress;

/* A crash of the process `spawner` is passed over. */
void crash_watch(pid_t spawner);
