/* A suite's own programs: the generator, which makes inputs, and the reference, which answers them.
 * A failure of either is a mistake in the suite, never a candidate's verdict. */
#pragma once

#include "harness/run/runner.h"
#include "judge/suite/generate/generate.h"

struct oracle {
    struct runner *runner; /* the candidates' */
    struct confinement *confinement;
    struct entrant reference;
    struct suite generator_suite;
    struct runner *generator_runner;
    struct entrant generator;
};

/* Builds nothing until it is needed. */
void oracle_init(struct oracle *oracle, struct runner *runner, struct confinement *confinement);
void oracle_free(struct oracle *oracle);

/* Gives the random cases among these their inputs, each from its own seed. */
bool oracle_draw(struct oracle *oracle, struct test_case *cases, size_t count,
                 struct generation generation, struct arena *arena, struct error *error);

/* Gives the reference's answer to each case that has none, and checks the others against it. With
 * `deadline_us`, cases from some point on may be left without. */
bool oracle_answer(struct oracle *oracle, struct test_case *cases, size_t count,
                   uint64_t deadline_us, struct arena *arena, struct error *error);

/* Both, for all of a suite's cases. The answers are cached, like a build. */
bool oracle_complete(struct oracle *oracle, struct suite *suite, struct error *error);

/* For the two halves: builds one of the programs, if that has not been done. */
bool oracle_build(const struct suite *suite, struct runner *runner, struct entrant *entrant,
                  const char *role, struct place place, struct error *error);
