/* The languages that candidates may be written in. One is a row of the table in language.c and, for
 * function suites, a driver in that language under harness/language/c/driver. */
#pragma once

#include "harness/base/arena.h"
#include "harness/base/error.h"
#include "harness/compile/artifact.h"

struct kit;
struct sandbox;

enum { LANGUAGE_MOST = 16 };

/* The commands are split like a shell's, and then these are filled in:
 *   {compiler} {flags}  as the table, the suite or the command line has them
 *   {home}              the folder that the compiler is in
 *   {stage}             the folder of the staged files, with its slash
 *   {sources}           the entry file, and then the submission's other sources
 *   {shared} {product}  what `share` and `compile` made, each by writing the file "product"
 *   {task}              what the driver is to call; see kit.h
 *   {heap_mib} {stack_kib}   from the memory limit */
struct language {
    const char *name;
    const char *key;               /* in suites and on the command line */
    const char *extensions;        /* with their dots, separated by spaces */
    const char *compiler_variable; /* names the compiler, perhaps with flags */
    const char *compilers;         /* otherwise, the first of these that is there */
    const char *package;           /* on Debian */
    const char
        *locate; /* arguments that make a shim, such as pyenv's, print the real program's path */
    const char *reads; /* patterns of what its runtime needs to read outside its own installation */
    const char *environment;
    const char *preload; /* a library that every case would load */

    const char *share; /* once for all candidates; may be NULL */
    const char *shared_name;
    const char *compile;
    const char *run; /* NULL: the product is a library, which the driver in C loads */
    struct named_file (*driver_file)(size_t index); /* until one has no name */

    /* Start-up work that a runtime puts off until it is needed, and its collector's slack. */
    uint64_t grace_us;
    uint64_t grace_bytes;
    const char *out_of_memory; /* what the runtime prints as it dies of a full heap */
    const char *trial;         /* a program that prints 42, for doctor */
    bool can_sanitize;
    bool probes_sockets; /* see struct policy_options */

    /* For a language that commands cannot describe alone; otherwise NULL. */
    bool (*prepare)(struct kit *kit, struct sandbox *tools, struct error *error);
    bool (*build)(struct kit *kit, struct sandbox *tools, const struct build_order *order,
                  struct artifact *artifact, struct error *error);
};

/* C comes first. Ends with a row that has no name. */
extern const struct language languages[];

/* NULL if the file is not source code that we know. */
const struct language *language_of(const char *path);

/* That of most of the files; C if none is a source. */
const struct language *language_of_files(struct named_files files);

struct words language_keys(struct arena *arena);
