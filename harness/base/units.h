/* Times and sizes as people write and read them. */
#pragma once

#include "harness/base/basics.h"

/* "100ms", "1.5 s", "2m"; a bare number is seconds. False unless it is positive and sane. */
bool units_parse_time(const char *text, uint64_t *time_us);

/* "64MiB", "512 KB", "1g"; a bare number is MiB. KB, MB and GB mean KiB, MiB and GiB. */
bool units_parse_size(const char *text, uint64_t *size_bytes);

struct unit_text {
    char text[32];
};

/* Three significant digits: "92 us", "1.25 ms", "64 MiB". */
struct unit_text units_time(uint64_t time_us);
struct unit_text units_nanoseconds(double time_ns);
struct unit_text units_size(uint64_t size_bytes);
