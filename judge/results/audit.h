/* What audit found. Its strings are visible text, as the rest of the record's are. */
#pragma once

#include "judge/check/fields.h"
#include "judge/suite/verdict.h"

/* A mutant, or one of the suite's own wrong solutions, that passes every case. */
struct survivor {
    const char *file;
    const char *change; /* in words */
    bool is_hole;

    uint32_t line; /* 0 for a wrong solution, which has none of these */
    const char *before, *changed, *after;

    const char *counterexample; /* as JSON; without one, there is none of the rest */
    enum verdict verdict;
    const char *message;
    struct fields fields; /* the input, and the two answers */
};

/* What keeps it from making inputs. */
enum audit_obstacle {
    AUDIT_CAN_SEARCH,
    AUDIT_NEEDS_CONSTRAINTS,
    AUDIT_NEEDS_GENERATOR,
    AUDIT_CASES_ARE_MORE_THAN_INPUTS,
};

struct audit_result {
    struct fields sources; /* each file that was mutated, by its name */
    uint64_t seed;
    size_t mutants; /* that compiled, and were tried */
    size_t caught;
    size_t unbuilt;
    size_t untried;
    size_t inputs_tried;
    enum audit_obstacle obstacle;
    struct survivor *survivors;
    size_t survivor_count;
    size_t hole_count;
    struct words spare_cases; /* that can all go, with no less being caught */
    struct words saved_cases;
    bool is_closed; /* each hole is, by those */
};
