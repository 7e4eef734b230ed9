/* A language's compiler, and the folders that it and its products need. */
#pragma once

#include "harness/base/digest.h"
#include "harness/base/error.h"
#include "harness/compile/language.h"

struct toolchain {
    struct words command;       /* the compiler's absolute path, then any flags given with it */
    struct words trees;         /* what the compiler may read */
    struct words runtime_trees; /* what a run may read */
    const char *search_path;    /* PATH inside the sandbox */
    struct digest identity;     /* changes when the compiler, its helpers or libc do */
};

/* `chosen` is a command that overrides the environment's, or NULL. The trees are set even when the
 * compiler is missing. Nothing is run, except a shim, to ask it where the real program is. */
bool toolchain_find(struct toolchain *toolchain, const struct language *language,
                    const char *chosen, struct arena *arena, struct error *error);

/* A helper such as addr2line, where the sandbox can see it; or NULL. */
const char *toolchain_helper(const struct toolchain *toolchain, struct arena *arena,
                             const char *name);

/* The tree that would let sandboxed code read `path`, which need not exist yet; or NULL. */
const char *toolchain_tree_holding(const struct toolchain *toolchain, struct arena *arena,
                                   const char *path);
