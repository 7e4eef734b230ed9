#include "judge/suite/limits.h"

#include "harness/base/units.h"
#include "harness/sandbox/protocol.h"

static const struct {
    const char *name;
    size_t offset;
    enum { A_TIME, A_SIZE, A_COUNT } unit;
} rows[] = {
    {"time", offsetof(struct limits, cpu_us), A_TIME},
    {"memory", offsetof(struct limits, memory_bytes), A_SIZE},
    {"output", offsetof(struct limits, output_bytes), A_SIZE},
    {"wall", offsetof(struct limits, wall_us), A_TIME},
    {"processes", offsetof(struct limits, processes), A_COUNT},
    {"compile_time", offsetof(struct limits, compile_cpu_us), A_TIME},
    {"compile_memory", offsetof(struct limits, compile_memory_bytes), A_SIZE},
    {"checker_time", offsetof(struct limits, checker_cpu_us), A_TIME},
    {"checker_memory", offsetof(struct limits, checker_memory_bytes), A_SIZE},
};

struct limits limits_default(void)
{
    return (struct limits){
        .cpu_us = SECOND_US,
        .memory_bytes = 256 * MIB,
        .output_bytes = 16 * MIB,
        .compile_cpu_us = 10 * SECOND_US,
        .compile_memory_bytes = GIB,
        .checker_cpu_us = 10 * SECOND_US,
        .checker_memory_bytes = GIB,
    };
}

struct limits limits_relaxed(struct limits limits)
{
    limits.cpu_us = larger(10 * limits.cpu_us, 2 * SECOND_US);
    limits.wall_us = 0;
    limits.memory_bytes = larger(limits.memory_bytes, limits_default().memory_bytes);
    limits.output_bytes = larger(limits.output_bytes, 128 * MIB);
    return limits;
}

static uint64_t scaled(uint64_t limit, double factor)
{
    return factor > 0 ? (uint64_t)((double)limit * factor) : limit;
}

struct limits limits_scaled(struct limits limits, double time_factor, double memory_factor)
{
    limits.cpu_us = scaled(limits.cpu_us, time_factor);
    limits.wall_us = scaled(limits.wall_us, time_factor);
    limits.memory_bytes = scaled(limits.memory_bytes, memory_factor);
    return limits;
}

uint64_t limits_wall_us(const struct limits *limits)
{
    return limits->wall_us ? limits->wall_us : 3 * limits->cpu_us + SECOND_US;
}

struct words limits_names(struct arena *arena)
{
    struct words names = {0};
    for (size_t i = 0; i < COUNT_OF(rows); i++)
        words_add(arena, &names, rows[i].name);
    return names;
}

static const char *set_processes(uint64_t *limit, const char *text)
{
    _Static_assert(SANDBOX_MOST_PROCESSES == 256, "the message below names it");
    *limit = text[strspn(text, "0123456789")] ? 0 : strtoull(text, NULL, 10);
    return *limit >= 1 && *limit <= SANDBOX_MOST_PROCESSES ? NULL : "a whole number from 1 to 256";
}

const char *limits_set(struct limits *limits, const char *name, const char *text)
{
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        if (!same_text(rows[i].name, name))
            continue;
        uint64_t *limit = (uint64_t *)((char *)limits + rows[i].offset);
        limits->states_time |= limit == &limits->cpu_us;
        if (rows[i].unit == A_COUNT)
            return set_processes(limit, text);
        if (rows[i].unit == A_TIME)
            return units_parse_time(text, limit) ? NULL : "a time above zero, such as 100ms or 2s";
        return units_parse_size(text, limit) && *limit <= 1024 * GIB
                   ? NULL
                   : "a size above zero and up to 1024GiB, such as 64MiB (a bare number is MiB)";
    }
    return "left out";
}

void limits_write(struct buffer *out, const struct limits *limits)
{
    const struct limits usual = limits_default();
    for (size_t i = 0, count = 0; i < COUNT_OF(rows); i++) {
        uint64_t value = *(const uint64_t *)((const char *)limits + rows[i].offset);
        if (value == *(const uint64_t *)((const char *)&usual + rows[i].offset) &&
            (i || !limits->states_time))
            continue;
        static const char *const suffixes[] = {[A_TIME] = "s", [A_SIZE] = "MiB", [A_COUNT] = ""};
        const uint64_t units[] = {[A_TIME] = SECOND_US, [A_SIZE] = MIB, [A_COUNT] = 1};
        buffer_printf(out, "%s%s: %.15g%s", count++ ? ", " : "", rows[i].name,
                      (double)value / (double)units[rows[i].unit], suffixes[rows[i].unit]);
    }
}
