/* A C or C++ compiler with one kit's flags. */
#pragma once

#include "harness/compile/recipe.h"
#include "harness/language/c/stub.h"

#define ENTRY_HEADER GENERATED_PREFIX "entry.h"

/* All that differs between building C and building C++. */
struct c_dialect {
    const char *name; /* for -x */
    const char *flags;
    const char *older_standard, *newer_standard; /* flags to fall back on; or NULL */
    const char *prelude_name;
    const char *preloaded; /* the library that every program of its needs; or NULL */
    struct named_file (*header)(size_t index); /* until one has no name */
    c_stub_writer *write_call;
    const char *stub_start;
    const char *node_members[LEAF_COUNT]; /* in place of C's */
    bool is_c;
};

extern const struct c_dialect c_dialect;

struct c_compiler {
    struct kit *kit;
    const struct c_dialect *dialect;
    struct named_files headers;
    bool knows_newer_standard; /* enough of it to be worth a try */
    bool is_clang;
    bool shows_implicit; /* no flag hides the warning about an undeclared function */
    const char *linker;  /* with libgcc, if it can be run without the compiler; or NULL */
    const char *support_library;
    struct words compile_flags; /* these two start with the command */
    struct words helper_flags;  /* for a C file among C++ */
    struct words link_flags;
    pthread_mutex_t precompiling;
    bool has_tried_precompiling;   /* under that */
    _Atomic unsigned usual_starts; /* files that have begun with it */
    _Atomic bool is_known_to_work;
};

bool c_compiler_prepare(struct kit *kit, const struct c_dialect *dialect,
                        struct sandbox_set *sandboxes, struct error *error);
void c_compiler_explain(const struct artifact *artifact, const struct outcome *outcome,
                        struct sandbox_set *sandboxes, struct sanitizer_report *report);

/* Makes the precompiled prelude the kit's shared file, if it can. */
void c_compiler_precompile(struct c_compiler *compiler, struct sandbox_set *sandboxes);

/* The same for a file that can do without. It never waits for another worker. */
void c_compiler_precompile_if_it_pays(struct c_compiler *compiler, struct sandbox_set *sandboxes,
                                      bool is_one_of_many);

/* Before a submission is blamed: can a trivial file be built? If not, the error says whether the
 * flags or the machine are at fault. */
bool c_compiler_check(struct c_compiler *compiler, struct sandbox_set *sandboxes,
                      struct error *error);
