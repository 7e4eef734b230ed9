/* System calls that go around libc. */
#pragma once

#define EXPORTED __attribute__((visibility("default")))

/* Shows the filter's pass, until that is erased. Returns -1 with errno set on failure. */
long call_with_pass(long number, long a, long b, long c, long d, long e);

/* For the calls that every run makes. A forked process has none of libc's code mapped, and each
 * part that it touches costs a page fault. */
static inline long call_directly(long number, long a, long b, long c, long d)
{
    return call_with_pass(number, a, b, c, d, 0);
}
