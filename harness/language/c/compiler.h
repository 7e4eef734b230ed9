/* The C compiler as one suite needs it: its flags, and what all candidates share. */
#pragma once

#include "harness/compile/recipe.h"

#define PRELUDE_FILE GENERATED_PREFIX "prelude.h"
#define ENTRY_HEADER GENERATED_PREFIX "entry.h"
#define STUB_FILE GENERATED_PREFIX "stub.h"
#define UNIT_FILE GENERATED_PREFIX "unit.c"

#define SANITIZER_FLAGS                                                      \
    "-O1 -g -gdwarf-4 -fno-omit-frame-pointer -fsanitize=address,undefined " \
    "-fno-sanitize-recover=all"

enum shared_state { SHARED_UNTRIED, SHARED_BEING_MADE, SHARED_READY, SHARED_UNAVAILABLE };

struct c_compiler {
    struct kit *kit;

    /* Set by c_compiler_prepare. */

    bool is_clang;
    bool has_plain_flags; /* none that hides a warning, or that the linker has to know of */
    const char *linker;   /* with libgcc, for c_link_quickly; or NULL */
    const char *support_library;
    struct words compile_flags; /* they start with the command */
    struct words link_flags;
    const char *sanitizer_runtime; /* for LD_PRELOAD */

    const char *precompiled_path;
    _Atomic enum shared_state precompiled;
    _Atomic bool is_known_to_work;
};

bool c_compiler_prepare(struct kit *kit, struct sandbox_set *sandboxes, struct error *error);
void c_compiler_explain(const struct artifact *artifact, struct bytes errors,
                        struct sandbox_set *sandboxes, struct sanitizer_report *report);

/* Makes the precompiled prelude ready, unless another thread is at it. Builds do not wait for it.
 */
void c_compiler_precompile(struct c_compiler *compiler, struct sandbox_set *sandboxes);

/* Empties the stage, and puts the prelude and the entry header there. */
bool c_compiler_stage(struct c_compiler *compiler, struct sandbox *tools, struct error *error);

/* Compiles the staged UNIT_FILE into a library. `extra` may be NULL. */
enum tool_result c_compiler_run(const struct c_compiler *compiler, struct sandbox *tools,
                                const struct words *extra, struct product *product,
                                struct error *error);

/* Before a candidate is blamed: can a trivial file be built? If not, the error says whether the
 * suite's flags or the machine are at fault. */
bool c_compiler_check(struct c_compiler *compiler, struct sandbox *tools, struct error *error);
