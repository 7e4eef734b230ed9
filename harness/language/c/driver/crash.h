/* A crashing case's last words: where it was, and whether the stack ran out. They only ever add
 * to a message; the verdict comes from the kernel. */
#pragma once

#include "harness/value/wire_format.h"

extern volatile struct crash_note crash_progress;

void crash_watch(void);
