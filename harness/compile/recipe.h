/* How a language's sources become an artifact. A recipe has only this to do: choosing the entry and
 * caching are the same for all of them, and are done in build.c. */
#pragma once

#include "harness/compile/kit.h"
#include "harness/compile/sanitizer.h"

enum launcher_kind {
    LAUNCH_LIBRARY, /* the spawner's driver loads it */
    LAUNCH_EXECUTABLE,
    LAUNCH_RUNTIME, /* by the language's `run` command */
    LAUNCH_COMMAND, /* by the run's own command, in a copy of its files */
};

/* Something that can be run, or the reasons why there is nothing. */
struct artifact {
    bool is_built;
    const char *messages; /* errors, or else warnings */
    bool lacks_header;    /* it failed for want of a file that it includes */
    enum launcher_kind launcher;
    struct named_files files; /* for the stage */

    /* The recipe leaves these to the build. */
    struct kit *kit;
    struct named_files data;        /* for the working folder */
    const struct artifact *project; /* whose programs it may start; or NULL */
    const char *name;               /* its argv[0] */
    const char *task;               /* see command.h */
    uint64_t serial;                /* no other in the run has it */
};

/* In an artifact of a suite's own language: the line of sh that starts it. */
#define COMMAND_FILE GENERATED_PREFIX "command"

/* It is for the grader, and not for a working folder. */
bool artifact_file_is_ours(const char *name);

/* In an artifact: a line for each package that LeetCode supplies and this machine lacks, with its
 * name first. */
#define LACKS_FILE GENERATED_PREFIX "lacks"

struct source {
    const char *name; /* on the stage */
    struct bytes text;
    bool is_given; /* with every submission, and not this one's own */

    /* The entry rule's guesses, from names and text. They only order the attempts. */
    bool is_aside;        /* a copy, a draft, a test or a helper script */
    const char *original; /* the source that it is named as a copy of; or NULL */
    bool is_superseded;   /* it is in a folder such as old/, and other work is not */
    bool is_imported;
    unsigned merits;
    enum likelihood { UNLIKELY, POSSIBLE, MENTIONED, LIKELY } * holds; /* each function, or main */
};

/* One submission in one language. It lasts through all the attempts at it. */
struct compilation {
    const struct build_spec *spec;
    struct kit *kit;
    struct sandbox_set *sandboxes;
    struct arena *arena;
    struct error *error;
    struct named_files own;      /* the submission's, as they came */
    struct named_files included; /* by its language's setting */
    struct named_files files;    /* all that there are, by their staged names */
    size_t given_count;          /* they come first */
    struct source *sources;      /* those in this language, the likeliest to be wanted first */
    size_t source_count;
    struct buffer *dependencies;
    const char *gap;  /* a line on a rule that could not be checked; or NULL */
    bool is_fleeting; /* another try might end otherwise, so it is not to be cached */
    void *state;      /* the recipe's own, in the arena */
};

enum attempt {
    ATTEMPT_FAULT, /* not the submission's; the error says what */
    ATTEMPT_BUILT,
    ATTEMPT_BROKEN,
    ATTEMPT_LACKING, /* the entry is sound, but does not define what is called */
    ATTEMPT_OLD_DIALECT,
};

/* The exit statuses of a language's `compile` command, beside 0 and 1. */
enum { COMPILE_OLD_DIALECT = 3, COMPILE_LACKING = 4 };

struct recipe {
    /* Once for each kit, before anything is built with it or run. */
    bool (*prepare)(struct kit *kit, const struct build_spec *spec, struct sandbox_set *sandboxes,
                    struct error *error);

    /* `only` is the one function that is to be called, or ALL_FUNCTIONS. */
    enum attempt (*build)(struct compilation *compilation, const struct source *entry, size_t only,
                          struct artifact *artifact);

    /* Finds where a run went wrong, from its standard error. May be NULL. */
    void (*explain)(const struct artifact *artifact, const struct outcome *outcome,
                    struct sandbox_set *sandboxes, struct sanitizer_report *report);

    /* For tests that are code; both are NULL in a language that has none. The first fills in the
     * file, in `arena`. The second may be given no entry. */
    bool (*list_tests)(struct compilation *compilation, struct test_code *code,
                       struct test_file *file, struct arena *arena);
    enum attempt (*build_tests)(struct compilation *compilation, const struct source *entry,
                                size_t part, struct artifact *artifact);
};

/* Empties the kit's stage, and puts the files and the kit's shared one there. NULL on a fault. */
struct sandbox *compilation_stage(struct compilation *compilation);

/* Runs a tool over what is staged, and notes what the cache has to know of it. */
enum tool_result compilation_run(struct compilation *compilation, const struct words *command,
                                 struct product *product);

/* The same as tool_ask is to tool_run. */
enum tool_result compilation_ask(struct compilation *compilation, const struct words *command,
                                 const struct words *request, struct product *product);

/* Copies a tool's product into the artifact, as the file STAGED_PROGRAM. */
void compilation_take(struct compilation *compilation, const struct product *product,
                      struct artifact *artifact);
