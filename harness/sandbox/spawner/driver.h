/* The driver runs in a run's process, beside the candidate: it loads it, builds its arguments,
 * calls it and sends back the result. It is part of the spawner's program, so a run needs no exec.
 * Once the candidate is loaded the driver is at its mercy, and the grader trusts none of it. */
#pragma once

#include <stdnoreturn.h>

/* Once, in the spawner, for every run to inherit. */
void driver_prepare(void);

/* Between the driver's own files. */
struct reader;
struct writer;
const struct rookjudge_entry *driver_load(const char *library);
noreturn void driver_time_calls(const char *library, struct reader *reader, struct writer *writer);

noreturn void driver_run_calls(const char *library);
noreturn void driver_run_main(const char *library, int argument_count, char **arguments);
