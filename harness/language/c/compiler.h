/* The C compiler as one suite needs it: its flags, and what all candidates share. */
#pragma once

#include "harness/compile/cache.h"
#include "harness/compile/tool.h"
#include "harness/compile/toolchain.h"
#include "judge/suite/suite.h"

/* Generated files all start like this, which is how messages about them are told apart. */
#define GENERATED_PREFIX "rookjudge-"
#define PRELUDE_FILE GENERATED_PREFIX "prelude.h"
#define ENTRY_HEADER GENERATED_PREFIX "entry.h"
#define STUB_FILE GENERATED_PREFIX "stub.h"
#define UNIT_FILE GENERATED_PREFIX "unit.c"

#define SANITIZER_FLAGS                                                      \
    "-O1 -g -gdwarf-4 -fno-omit-frame-pointer -fsanitize=address,undefined " \
    "-fno-sanitize-recover=all"

enum shared_state { SHARED_UNTRIED, SHARED_BEING_MADE, SHARED_READY, SHARED_UNAVAILABLE };

struct c_compiler {
    const struct suite *suite;
    const struct language *language;
    struct words own_flags; /* for this language, after the suite's cflags */
    const struct toolchain *toolchain;
    struct cache *cache;
    const char *scratch; /* a folder that lasts as long as this does */
    bool sanitize;
    bool worth_precompiling; /* even if it cannot be kept for the next run */

    /* Set by c_compiler_prepare. */
    struct arena arena;
    bool is_clang;
    bool has_plain_flags; /* none that hides a warning, or that the linker has to know of */
    const char *linker;   /* with libgcc, for c_link_quickly; or NULL */
    const char *support_library;
    struct words compile_flags; /* they start with the command */
    struct words link_flags;
    const char *sanitizer_runtime; /* for LD_PRELOAD */
    struct digest identity;        /* of all the above */
    const char *precompiled_path;
    _Atomic enum shared_state precompiled;
    _Atomic bool is_known_to_work;
};

bool c_compiler_prepare(struct c_compiler *compiler, struct sandbox *tools, struct error *error);
void c_compiler_free(struct c_compiler *compiler);

/* Makes the precompiled prelude ready, unless another thread is at it. Builds do not wait for it.
 */
void c_compiler_precompile(struct c_compiler *compiler, struct sandbox *tools);

/* Empties the stage, and puts the prelude and the entry header there. */
bool c_compiler_stage(struct c_compiler *compiler, struct sandbox *tools, struct error *error);

/* Compiles the staged UNIT_FILE into a library. `extra` may be NULL. */
enum tool_result c_compiler_run(const struct c_compiler *compiler, struct sandbox *tools,
                                const struct words *extra, struct artifact *artifact,
                                struct error *error);

/* Before a candidate is blamed: can a trivial file be built? If not, the error says whether the
 * suite's flags or the machine are at fault. */
bool c_compiler_check(struct c_compiler *compiler, struct sandbox *tools, struct error *error);
