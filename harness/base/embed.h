/* Files built into the program, so that an installed rookjudge needs nothing beside it. */
#pragma once

#include "harness/base/basics.h"

/* Defines `struct bytes name(void)`. The Makefile makes the object depend on the file. */
#define EMBED(name, path)                                                                     \
    __asm__(".pushsection .rodata\n" #name "_start: .incbin \"" path "\"\n" #name             \
            "_end: .byte 0\n.popsection");                                                    \
    extern const char name##_start[] __attribute__((visibility("hidden")));                   \
    extern const char name##_end[] __attribute__((visibility("hidden")));                     \
    static struct bytes name(void)                                                            \
    {                                                                                         \
        return (struct bytes){name##_start, (uintptr_t)name##_end - (uintptr_t)name##_start}; \
    }
