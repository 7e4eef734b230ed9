/* Landlock's interface. Distributions' headers lag behind their kernels, so it is spelt out. */
#pragma once

#include <stdint.h>
#include <unistd.h>

#include "harness/sandbox/kernel_abi.h"

enum {
    LANDLOCK_EXECUTE = 1 << 0,
    LANDLOCK_WRITE_FILE = 1 << 1,
    LANDLOCK_READ_FILE = 1 << 2,
    LANDLOCK_READ_DIR = 1 << 3,
    LANDLOCK_PATH_RULE = 1,
    LANDLOCK_NETWORK_ABI = 4,
    LANDLOCK_SCOPE_ABI = 6,
    LANDLOCK_TCP_RIGHTS = 3,
    LANDLOCK_SOCKET_AND_SIGNAL_SCOPES = 3,
};

struct landlock_ruleset {
    uint64_t file_rights;
    uint64_t network_rights;
    uint64_t scopes;
};

struct __attribute__((packed)) landlock_path_rule {
    uint64_t rights;
    int32_t fd;
};

/* The kernel's version of the interface, or -1 with the reason in errno. */
static inline int landlock_abi(void)
{
    return (int)syscall(SYS_landlock_create_ruleset, NULL, 0, 1);
}

/* A right that a ruleset does not name is allowed, so it has to name all that the kernel has. */
static inline uint64_t landlock_file_rights(int abi)
{
    int count = 13 + (abi >= 2) + (abi >= 3) + (abi >= 5) + (abi >= 9);
    return (UINT64_C(1) << count) - 1;
}
