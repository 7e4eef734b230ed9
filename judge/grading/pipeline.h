/* The whole way from a loaded task to its record. */
#pragma once

#include "judge/grading/grading.h"
#include "judge/grading/resume_file.h"

struct pipeline {
    struct pool *pool;
    struct recording recording;
    struct resume_file *resumed; /* it may have no file */
    bool is_stored;              /* so the record needs fingerprints */
    bool locates_crashes;        /* of students, for a page that shows their code */
    struct error *suite_faults;  /* for mistakes that do not stop the grading */
    void (*note)(const char *format, ...) PRINTF_LIKE(1);

    /* Called once the suite is known to be sound, before its first result. May be NULL. */
    bool (*on_start)(void *context, struct suite_result *record, struct error *error);
    void *context;
};

/* Opens the task, completes its cases and grades them. The caller closes it, even after a failure,
 * when this returns NULL. */
struct suite_result *pipeline_grade(const struct pipeline *pipeline, struct task *task,
                                    struct error *error);
