/* What one case, and one compile, may use. */
#pragma once

#include "harness/base/arena.h"
#include "harness/base/buffer.h"

struct limits {
    uint64_t cpu_us;
    uint64_t memory_bytes;
    uint64_t output_bytes;
    uint64_t wall_us;   /* 0: follows from the CPU time */
    uint64_t processes; /* at one time; 0: follows from the suite */
    uint64_t compile_cpu_us;
    uint64_t compile_memory_bytes;
    uint64_t checker_cpu_us; /* these two are also an interactor's and a validator's */
    uint64_t checker_memory_bytes;
    uint64_t states_time; /* 1 or 0; as wide as the rest, since the whole struct is hashed */
};

struct limits limits_default(void);
/* For a suite's reference and generator. */
struct limits limits_relaxed(struct limits limits);
/* A factor of 0 leaves its limits alone. */
struct limits limits_scaled(struct limits limits, double time_factor, double memory_factor);
uint64_t limits_wall_us(const struct limits *limits);

/* As suites and --limit spell them. */
struct words limits_names(struct arena *arena);

/* `name` is one of those. Returns what the text should have been, or NULL. */
const char *limits_set(struct limits *limits, const char *name, const char *text);

/* Adds "name: value" for each that is not the default, with commas between. */
void limits_write(struct buffer *out, const struct limits *limits);
