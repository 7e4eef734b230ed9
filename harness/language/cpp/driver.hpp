// What every C++ candidate is built with. The driver in C loads it, as it does a C candidate.
#ifndef ROOKJUDGE_DRIVER_HPP
#define ROOKJUDGE_DRIVER_HPP
#pragma GCC system_header

#include <exception>

#include "rookjudge-entry.h"

// These run once, and optimising them would take longer than compiling the solution.
#if defined(__clang__)
#define ROOKJUDGE_COLD __attribute__((optnone))
#else
#define ROOKJUDGE_COLD __attribute__((optimize("O0")))
#endif

// Under names of our own, so that no header's declarations reach a program that did not ask.
extern "C" int rookjudge_backtrace(void **, int) __asm__("backtrace");
extern "C" void rookjudge_print_frames(void *const *, int, int) __asm__("backtrace_symbols_fd");

namespace rookjudge
{

// The stack is still that of the throw, so its frames lead to the author's line.
[[noreturn]] inline void report_exception()
{
    void *frames[32];
    rookjudge_print_frames(frames, rookjudge_backtrace(frames, 32), 2);
    __gnu_cxx::__verbose_terminate_handler();
    __builtin_abort();
}

} // namespace rookjudge

#endif
