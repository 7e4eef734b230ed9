/* A suite from an ICPC problem package. The parts of a package have a file each; this is what they
 * share. Packages that are half way between two versions are common, so whatever only one version
 * has is understood in both. */
#pragma once

#include "judge/suite/suite.h"
#include "judge/suite/yaml/read.h"

bool package_is_at(const char *folder);
bool package_read_suite(struct suite *suite, const char *folder, struct error *error);

/* What a folder of cases inherits from those above it. */
struct data_settings {
    struct words arguments;
    struct words *checker_arguments;   /* for each checker, or for the default one */
    struct words *validator_arguments; /* for each input validator */
    const char *checker_arguments_file;
    const char *hint;
    bool shows_feedback;
    bool goes_on_after_failure;
    bool has_custom_grader;
    const char *grader_flags_place; /* FILE:LINE */
    struct words grader_flags;
    double accept_score;
    double reject_score;
};

/* A folder under data/, with what it says of itself alone. */
struct data_folder {
    const char *name; /* below data/ */
    const char *file; /* of settings; or NULL */
    size_t parent;
    struct data_settings settings;
    bool has_range;
    double least_score;
    bool has_max_score;
    bool is_unbounded;
    double max_score;
    bool has_combining;
    enum combining combining;
    struct words prerequisites;
};

struct package {
    struct suite *suite;
    struct arena *arena; /* the suite's */
    struct error *error;
    const char *folder;
    const char *real_folder;
    bool is_legacy;
    bool is_draft;
    bool is_scored;
    bool is_interactive;
    bool is_multi_pass;
    bool says_custom; /* problem.yaml has "validation: custom" */
    bool validator_scores;
    bool minimises;
    bool has_legacy_scoring;
    struct words validator_flags;
    struct data_folder top;      /* what problem.yaml says of data/ */
    struct words constants;      /* each "{{name}}", and then its value */
    struct data_folder *folders; /* data/ first; a case's group is a position here until scored */
    size_t folder_count;
};

/* The names in a folder that count, in order; none if it is not there. */
bool package_children(struct package *package, const char *folder, struct words *names);
bool package_read_program(struct package *package, const char *path, struct program *program);

/* The files at any depth, by their paths below the folder. */
bool package_files(struct package *package, const char *folder, const char *below,
                   struct words *names);

/* With the constants filled in. */
bool package_load_yaml(struct package *package, const char *path, struct yaml_file *file);

/* Like yaml_read_members, but a key with no value counts as absent, and `idle_keys`, separated by
 * spaces, are allowed too. */
bool package_read_keys(struct yaml_file *file, const struct node *mapping, const char *what,
                       const char *names, const char *idle_keys, void *found);

/* A list, or one string with spaces between the words. */
bool package_read_words(struct package *package, struct yaml_file *file, const struct node *node,
                        const char *what, struct words *words);

bool package_read_config(struct package *package);
bool package_read_data(struct package *package);

/* A folder's testdata.yaml or test_group.yaml, or a case's own file. */
bool package_read_settings(struct package *package, const char *path, struct data_folder *folder);

/* The oldest packages have the settings for data/ under "grading" in problem.yaml. */
bool package_read_grading(struct package *package, struct yaml_file *file, const struct node *node);

/* The default validator's arguments, which came from `origin`. */
bool package_read_text_rules(struct package *package, const struct words *flags, const char *origin,
                             struct text_rules *rules);
bool package_read_grader(struct package *package);
bool package_score(struct package *package);
bool package_read_submissions(struct package *package);
