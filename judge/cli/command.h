/* The commands, and what they have in common. */
#pragma once

#include "judge/cli/options.h"

#define ROOKJUDGE_VERSION "0.1.0"

enum exit_status {
    EXIT_ALL_WELL,
    EXIT_CANDIDATE_FAILED,
    EXIT_BAD_INPUT,
    EXIT_MACHINE_FAILED,
};

struct command {
    const char *name;
    const char *operands;
    size_t fewest_operands;
    size_t most_operands;
    unsigned option_groups;
    const char *summary;
    const char *description;
    const char *examples;

    /* If it reports an error, the error's kind decides the exit status. */
    enum exit_status (*run)(const struct options *options, struct error *error);
};

extern const struct command command_grade;
extern const struct command command_verify;
extern const struct command command_compare;
extern const struct command command_stress;
extern const struct command command_audit;
extern const struct command command_eval;
extern const struct command command_new;
extern const struct command command_report;
extern const struct command command_handout;
extern const struct command command_autograder;
extern const struct command command_doctor;
