/* A suite from YAML. The parts of a suite have a file each; this is what they share. */
#pragma once

#include "judge/suite/kind.h"
#include "judge/suite/yaml/read.h"

struct suite_reader {
    struct yaml_file *file;
    struct suite *suite;
    struct map files_by_path; /* to positions in `contents` */
    struct bytes *contents;
};

/* `kinds` ends in NULL, and the last of them gets a suite that no other claims. */
bool yaml_read_suite(struct suite *suite, struct yaml_file *file,
                     const struct suite_kind *const *kinds);
/* Reads a suite whose cases serve only to infer the types that its signatures leave open. */
bool yaml_read_draft(struct suite *suite, struct bytes text, const struct suite_kind *const *kinds,
                     struct error *error);

bool yaml_read_suite_text(struct suite *suite, const char *path, struct bytes text,
                          const struct suite_kind *const *kinds, struct error *error);

YAML_KEYS(suite_keys, name, function, functions, sizes, result, node, constraints, limits, check,
          tolerance, checker, interactor, cflags, prelude, sanitize, solutions, reference,
          generator, random, groups, headers, sources, entry, languages, build, run, ignore_case,
          stdio, tests, run_ignored, exposes, leaks, failing_malloc, forbid, allow, late, cases);

bool yaml_read_constraints(struct suite_reader *reader, const struct node *node);
bool yaml_read_cases(struct suite_reader *reader, const struct node *node);

/* A suite of tests that are code has patterns in place of cases. */
bool yaml_read_tests(struct suite_reader *reader, const struct suite_keys *found);
bool yaml_read_test_patterns(struct suite_reader *reader, const struct node *node);

/* As seen from the suite's folder. */
bool yaml_read_path(struct suite_reader *reader, const struct node *node, const char *what,
                    const char **path);

/* Either may be NULL. */
bool yaml_read_checkers(struct suite_reader *reader, const struct node *checker,
                        const struct node *interactor);

/* A path, a list of paths, or a mapping from names to contents. */
bool yaml_read_files(struct suite_reader *reader, const struct node *node,
                     struct named_files *files);

bool yaml_imply_group(struct yaml_file *file, struct suite *suite, const struct node *node);
bool yaml_read_groups(struct suite_reader *reader, const struct node *node);
bool yaml_read_points(struct yaml_file *file, const struct node *node, double *points);
bool yaml_read_membership(struct yaml_file *file, const struct suite *suite,
                          const struct node *node, size_t *group);

bool yaml_read_late(struct suite_reader *reader, const struct node *node);

/* After all the cases. */
bool yaml_share_points(struct suite_reader *reader);

/* After the written cases. */
bool yaml_read_random(struct suite_reader *reader, const struct node *node);

/* The name of a file in a working folder, which may have folders before it. */
bool yaml_read_file_name(struct yaml_file *file, const struct node *node, bool may_be_folder,
                         struct arena *arena, const char **name);

/* Any of them may be NULL. */
struct rule_nodes {
    const struct node *check;
    const struct node *tolerance;
    const struct node *ignore_case;
};

/* `inherited` is the check that holds unless these change it. */
bool yaml_read_rules(struct suite_reader *reader, struct rule_nodes nodes, enum check inherited,
                     struct rule_changes *changes);

/* Call it after the suite's own rules have been read. */
bool yaml_read_group_rules(struct suite_reader *reader, const struct node *groups);

bool yaml_read_stdio(struct suite_reader *reader, const struct node *node,
                     struct stdio_files *stdio);

/* A line of sh. */
bool yaml_read_command(struct yaml_file *file, const struct node *node, const char *what,
                       struct arena *arena, const char **command);

/* The first is called before the cases are read, and the second after. */
bool yaml_read_project(struct suite_reader *reader, const struct suite_keys *found);
bool yaml_check_project(struct suite_reader *reader, const struct suite_keys *found);

/* Once it is known whether the suite is a project's. */
bool yaml_read_c_rules(struct suite_reader *reader, const struct suite_keys *found);

bool yaml_read_languages(struct suite_reader *reader, const struct node *node);
