/* One suite's workers. Each has a sandbox for the compiler and one for cases, started when needed.
 */
#pragma once

#include "harness/compile/builder.h"
#include "harness/compile/sanitizer.h"
#include "harness/run/candidate.h"
#include "harness/value/reply.h"

struct run_options {
    unsigned jobs; /* 0: one for each core */
    struct build_options build;
    void (*warn)(const char *format, ...) PRINTF_LIKE(1);
    const char *download; /* the folder or archive that the candidates came from; or NULL */
};

/* A candidate, and what has been learnt of it. */
struct entrant {
    struct candidate candidate;
    bool is_the_suites_own; /* a reference or generator, which may be plain and slow */
    bool has_double_time;
    bool is_only_timed;             /* no checker is asked about it */
    uint64_t own_cpu_us;            /* in place of the suite's limit; or 0 */
    struct named_files shown_files; /* to a checker that may see its source */
    struct arena arena;
    uint64_t build_number; /* 0 until it has been built, or has failed to be */
    struct kit *kit;
    struct artifact artifact;
    struct artifact *parts; /* one for each function, where they could not be built as one */
    size_t part_count;
    struct buffer notes;
    struct error fault; /* why it could not even be tried */
    _Atomic bool is_known_to_be_slow;
};

void entrant_free(struct entrant *entrant);

/* What a checker or an interactor made of a case. */
struct examination {
    const struct program *program; /* NULL if none was asked */
    const struct observation *seen;
    struct bytes judge_message; /* the files of ICPC's convention; no data where there is none */
    struct bytes team_message;
    struct bytes score;
    struct bytes multiplier;
};

#define DIALOGUE_MOST_BYTES (64 * MIB)

enum stall {
    STALL_NONE,
    STALL_DEADLOCK, /* each side was reading from the other */
    STALL_OF_CANDIDATE,
    STALL_OF_INTERACTOR,
    STALL_FLOOD, /* the candidate wrote more than DIALOGUE_MOST_BYTES */
};

/* What happened in one case. It lasts until its worker's next. */
struct observation {
    struct error fault;  /* if there is one, nothing else is known */
    const char *refusal; /* or this: why the function that the case calls was not built */
    struct job_limits limits;
    uint64_t output_bytes;
    struct outcome outcome;
    struct value calls; /* of a function suite */
    struct reply reply;
    const struct language *language;
    bool is_sanitized;
    struct finding finding;
    struct spool input; /* these two are used where the case has files */
    struct spool expected;
    struct examination check; /* the last checker's that was asked */
    struct examination interaction;
    bool interactor_ended_first; /* on what the candidate wrote, and not for the lack of more */
    enum stall stall;
    struct arena arena;
};

static inline struct content observation_expected(const struct observation *seen,
                                                  const struct test_case *test)
{
    return test->expected_path ? spool_content(&seen->expected) : content_of(test->expected);
}

/* A worker's sandboxes for one language. */
struct bay {
    struct sandbox *tools;
    struct sandbox *cases;
    uint64_t staged_build;
    bool has_driver;
};

struct worker {
    struct runner *runner;
    struct bay bays[LANGUAGE_MOST];
    struct observation observation;
};

struct runner {
    const struct suite *suite;
    struct confinement *confinement;
    struct run_options options;
    struct builder builder;
    struct worker *workers;
    unsigned worker_count;
    struct examiner *checkers;   /* one for each of the suite's */
    struct examiner *interactor; /* or NULL */
    unsigned most_builds;        /* at one time */
    _Atomic uint64_t builds_made;
    pthread_rwlock_t quiet; /* shared by all work, and held alone for a second opinion */
};

/* Builds any checker and interactor. Refuses a suite or a candidate that lies where sandboxed code
 * could read it. */
struct runner *runner_open(struct confinement *confinement, const struct suite *suite,
                           const struct candidates *candidates, const struct run_options *options,
                           struct error *error);
void runner_close(struct runner *runner);

/* After the suite's time limit has changed. */
void runner_renew_limits(struct runner *runner);

/* Binds the calling thread to the core that it is on, and starts the worker's cases there too.
 * Or frees them again. Returns false if the system does not allow it. */
bool worker_pin(struct worker *worker, bool pins);

/* Makes the calls of several cases in one process, by the plan. The reply's answers are laid out as
 * wire_format.h says. */
const struct observation *worker_time(struct worker *worker, const struct entrant *entrant,
                                      const struct test_case *cases, size_t count,
                                      struct timing_plan plan);

void worker_build(struct worker *worker, struct entrant *entrant);

/* The first time that an entrant runs out of time, the case is run again with nothing beside it. */
const struct observation *worker_run(struct worker *worker, struct entrant *entrant,
                                     const struct test_case *test);
