/* The lines of sh that stand for a course's own runner, and for building by hand. */
#pragma once

#include "harness/base/arena.h"

/* Each is empty where the folder has no such file. */
struct command_texts {
    const char *setup; /* the folder's "pre", which is a script */
    const char *pre;   /* these three are each one line, as command_of_file gives it */
    const char *run;
    const char *post;
};

/* As `eval $(cat FILE)` sees it: the words, with one space between them. */
const char *command_of_file(struct arena *arena, struct bytes content);

/* Runs them in one bash, with the streams and status of `run` alone. */
const char *command_for_case(struct arena *arena, const struct command_texts *texts,
                             bool expects_signal);

/* Adds each NAME that `run` starts as ./NAME, unless it is there. */
void command_add_programs(struct arena *arena, const char *run, struct words *programs);

/* Runs make if there is a makefile, and otherwise compiles the C sources into those programs. */
const char *command_for_building(struct arena *arena, const struct words *programs);

/* Prints what the preparation writes to `path`, or fails. NULL if it does not name that. */
const char *command_for_answer(struct arena *arena, const struct command_texts *texts,
                               const char *path);
