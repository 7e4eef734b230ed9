/* The seccomp filter and its pass. The pass must leave no copy for a child to find, so it moves
 * only between the kernel, one variable and one register. */
#include <errno.h>
#include <linux/filter.h>
#include <linux/seccomp.h>
#include <sys/mman.h>
#include <sys/syscall.h>

#include "harness/sandbox/spawner/spawner.h"

static volatile uint64_t pass;

void filter_install(struct spawner *spawner)
{
    const size_t room = BPF_MAXINSNS * sizeof(struct sock_filter);
    require(read(SPAWNER_CONTROL_FD, (void *)&pass, sizeof pass) == sizeof pass, "read the pass");
    void *code = mmap(NULL, room, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    require(code != MAP_FAILED, "make room for the seccomp filter");
    ssize_t size = read(SPAWNER_CONTROL_FD, code, room);
    require(size > 0, "read the seccomp filter");
    struct sock_fprog program = {(unsigned short)((size_t)size / sizeof(struct sock_filter)), code};
    bool listens = spawner->setup.has_referee && !spawner->setup.traces;
    unsigned long flags = listens ? SECCOMP_FILTER_FLAG_NEW_LISTENER : 0;
    int listener = (int)syscall(SYS_seccomp, SECCOMP_SET_MODE_FILTER, flags, &program);
    require(listener >= 0, "install the seccomp filter");
    require(munmap(code, room) == 0, "forget the seccomp filter");
    if (listens)
        spawner->referee_fd = keep_fd(listener);
}

long call_with_pass(long number, long a, long b, long c, long d, long e)
{
#if defined(__x86_64__)
    register long fourth __asm__("r10") = d;
    register long fifth __asm__("r8") = e;
    long result = number;
    __asm__ volatile("mov %[pass], %%r9; syscall; xor %%r9d, %%r9d"
                     : "+a"(result)
                     : "D"(a), "S"(b), "d"(c), "r"(fourth), "r"(fifth), [pass] "m"(pass)
                     : "rcx", "r9", "r11", "cc", "memory");
#elif defined(__aarch64__)
    register long first __asm__("x0") = a;
    register long second __asm__("x1") = b;
    register long third __asm__("x2") = c;
    register long fourth __asm__("x3") = d;
    register long fifth __asm__("x4") = e;
    register long call __asm__("x8") = number;
    __asm__ volatile("ldr x5, %[pass]; svc #0; mov x5, xzr"
                     : "+r"(first)
                     : "r"(second), "r"(third), "r"(fourth), "r"(fifth), "r"(call), [pass] "m"(pass)
                     : "x5", "memory");
    long result = first;
#else
#error "rookjudge runs on x86-64 and aarch64"
#endif
    if (result >= 0)
        return result;
    errno = (int)-result;
    return -1;
}

void erase_pass(void)
{
    pass = 0;
}
