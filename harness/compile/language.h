/* What there is to know about a language. Each folder in harness/language fills in one row. */
#pragma once

#include "harness/base/arena.h"
#include "harness/base/digest.h"

/* A tiny program with which doctor shows that something works. It prints 42. */
struct trial {
    const char *label;
    const char *source;
    const char *proof; /* what it shows */
    const char *advice;
    bool is_sanitized; /* it is then to be caught on its first line */
    bool is_forked;    /* from its language's host */
};

/* The commands are split like a shell's, and then these are filled in:
 *   {compiler} {flags}  as the row or the language's setting has them
 *   {runtime_flags}     those of the setting's flags that match the row's `runtime_flags`
 *   {home}              the folder that the compiler is in
 *   {stage}             the folder of the staged files, with its slash
 *   {entry}             the file that the submission starts from
 *   {sources}           the entry file, and then the submission's other sources
 *   {shared} {product}  what `share` and `compile` made, each by writing the file "product"
 *   {libraries}         the include folders, each after a colon
 *   {task}              what the driver is to call; see command.h
 *   {heap_mib} {stack_kib}   from the memory limit */
struct language {
    const char *name;
    const char *key;        /* in settings and on the command line */
    const char *extensions; /* with their dots, separated by spaces */
    const struct recipe *recipe;

    /* Its toolchain. */
    const char *compiler_variable; /* names the compiler, perhaps with flags */
    const char *compilers;         /* otherwise, the first of these that is there */
    const char *package;           /* on Debian */
    const char
        *locate; /* arguments that make a shim, such as pyenv's, print the real program's path */
    const char *reads; /* patterns of what its runtime needs to read outside its own installation */
    const char *environment;
    const char *tool_environment; /* for the compiler alone */
    bool is_required;             /* no machine is ready without it */
    bool takes_cflags;
    bool can_sanitize;
    bool keeps_c_rules;
    bool has_headers;
    bool has_main;     /* a program starts at a function of that name, not at its first line */
    bool has_runtime;  /* its programs need an installation of their own, which warms up as they run
                        */
    bool has_own_home; /* its compiler needs its installation, as a runtime does */
    bool
        is_a_suites_own; /* its commands are lines of sh, and it lasts only as long as that suite */
    bool can_stay;       /* its driver can take one case after another */
    bool probes_sockets; /* see struct policy_options */

    /* For recipe_by_commands. */
    const char *share; /* once for all submissions; may be NULL */
    const char *shared_name;
    const char *usual_start; /* the line that many whole programs start with; or NULL */
    const char *compile;     /* may be NULL */
    const char *resident; /* a compiler that stays; `compile` is then what it is asked. Or NULL. */
    const char
        *host; /* an interpreter that jobs are forked from, {shared} being where it lies; or NULL */
    const char
        *host_flags; /* patterns of the only flags that it may have, as it starts unconfined */
    const char *run;
    const char *runtime_flags; /* patterns of flags that are not for the compiler; or NULL */
    struct named_file (*driver_file)(size_t index); /* until one has no name */

    /* Added to the limits: start-up work that a runtime puts off, and its collector's slack. */
    uint64_t grace_us;
    uint64_t grace_bytes;
    unsigned threads;          /* that it cannot start without */
    const char *out_of_memory; /* what the runtime prints as it dies of a full heap */

    /* Guesses from a source's text. Either may be NULL. */
    bool (*imports)(struct bytes source, const char *file_name);
    bool (*is_old_dialect)(struct bytes source);
    const char *old_dialect; /* one that is not supported, such as Python 2 */

    /* In contests' problem packages. Any may be NULL. */
    const char *contest_code; /* if it is not the key */
    const char *contest_flags;
    const char *contest_extension; /* one more */

    struct trial trials[4]; /* until one has no label; the first has to work */
};

/* Any other has only whole programs. */
static inline bool language_has_functions(const struct language *language)
{
    return language->has_headers || language->driver_file;
}

/* By its ending. */
bool language_takes(const struct language *language, const char *path);

/* Of a suite's own. */
void language_hash(struct hasher *hasher, const struct language *language);
