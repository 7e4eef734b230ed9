/* The rules that a suite may set for candidates in C and C++. A zeroed one sets none. */
#pragma once

#include "harness/base/buffer.h"
#include "harness/base/digest.h"

/* A file of an artifact that uses a function against the rules. It says which, in words. */
#define C_RULES_BREACH_FILE "rookjudge-breach"

struct c_rules {
    bool checks_leaks;
    bool fails_allocations;
    bool allows_only; /* no outside function but those that are allowed, which may be none */
    struct words allowed;
    struct words forbidden;
};

static inline bool c_rules_watch_heap(const struct c_rules *rules)
{
    return rules->checks_leaks || rules->fails_allocations;
}

static inline bool c_rules_name_functions(const struct c_rules *rules)
{
    return rules->allows_only || rules->forbidden.count;
}

/* Adds nothing if there are none. */
void c_rules_hash(struct hasher *hasher, const struct c_rules *rules);

struct language;

/* Adds a line on those that cannot be applied to a submission in this language, if any. */
void c_rules_note_gaps(struct buffer *notes, const struct c_rules *rules,
                       const struct language *language);
