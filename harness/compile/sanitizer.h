/* AddressSanitizer and UBSan in a run: their settings, and reading their reports. */
#pragma once

#include "harness/compile/tool.h"
#include "harness/compile/toolchain.h"

/* A program's own words may look like a report, and its own status may be the usual 1. */
enum { SANITIZER_FOUND_STATUS = 86 };

void sanitizer_add_environment(struct arena *arena, struct words *environment,
                               uint64_t memory_limit_bytes);

/* What a sanitized run may have resident: shadow memory and red zones are not its own doing. */
uint64_t sanitizer_memory_allowance(uint64_t memory_limit_bytes);

struct sanitizer_report {
    struct buffer what;  /* empty if there was no report */
    size_t report_start; /* in the run's standard error */
    char file[128];      /* its name, without any folder */
    uint32_t line;       /* in the candidate; 0 if it is not known */
    bool is_out_of_memory;
};

/* C++'s report of an uncaught exception is read too, with or without a sanitizer.
 * A run may not start a symbolizer, so addresses become lines afterwards, in `tools`. */
void sanitizer_read(struct sanitizer_report *found, const struct outcome *outcome,
                    bool is_sanitized, struct bytes library, const struct toolchain *toolchain,
                    struct sandbox *tools);
