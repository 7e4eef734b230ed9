/* Holds off Ctrl-C, SIGTERM and SIGHUP while there are processes and scratch files to clear up. */
#pragma once

#include <stdbool.h>

void interrupt_defer(void);
bool interrupt_is_pending(void);

/* Ends what interrupt_defer began. If a signal came meanwhile, the process now dies of it. */
void interrupt_resume(void);
