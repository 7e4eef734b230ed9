/* What is to be built, and how. */
#pragma once

#include "harness/compile/c_rules.h"
#include "harness/compile/language.h"
#include "harness/compile/test_code.h"
#include "harness/compile/tool.h"
#include "harness/value/signature.h"

#define SOURCE_MOST_BYTES (4 * MIB)

/* Files that are built together, wherever they came from. */
struct submission {
    const char *name;
    const char *path;         /* for messages */
    struct named_files files; /* by relative paths with no ".." */
    bool is_on_disk; /* it is the one file at `path`, which is read only when it is built */
    const struct language *language; /* either may be NULL, for the entry rule to choose */
    const char *entry;
    const char *refusal;   /* why none of it can be built; or NULL */
    bool has_only_headers; /* that is the refusal, but tests that are code may need no more */
};

struct language_setting {
    const struct language *language;
    const char *compiler; /* or NULL */
    struct words flags;
    double time_factor; /* 0 for none */
    double memory_factor;
    struct named_files included; /* laid over each submission's files */
    bool is_forbidden;
};

struct build_spec {
    const struct submission *submission;
    const struct language_setting *languages; /* one for each that there is */
    size_t language_count;
    struct interface interface;
    const struct test_code *tests; /* in place of that; or NULL */
    struct named_files headers;    /* these two are given with every submission */
    struct named_files sources;
    const char *entry;               /* the file that every submission starts from; or NULL */
    struct words include_folders;    /* personal libraries, by their resolved paths */
    const struct language *language; /* that every submission is taken to be in; or NULL */
    const char *build_command;       /* a project's line of sh; or NULL */
    struct tool_limits limits;
    struct c_rules c_rules;
    uint64_t most_source_bytes; /* 0 for no limit of its own */
    bool prelude;               /* a source may leave out the usual headers */
    bool sanitize;
    bool is_sample; /* one file with its own tests, whose end is to be reported; it is not cached */
    const char *preamble; /* what every such file starts with; or NULL */
    bool omits_lines; /* the table that says where a crash was, which is a quarter of a C++ build */
    bool is_one_of_many; /* so precompiling pays, even if it cannot be kept */
};

/* Whether any of its files could be its entry in this language. */
bool submission_has_language(const struct submission *submission, const struct language *language);
