#include "judge/grading/listing.h"

#include "judge/suite/code/cases.h"

bool listing_complete(struct task *task, struct error *error)
{
    struct suite *suite = &task->loaded;
    struct build_spec spec = task->specs[ROLE_SOLUTION];
    struct pool_options options = *task->options->pool;
    spec.submission = &(struct submission){.path = suite->path};
    spec.sanitize = false;
    options.jobs = 1;
    struct pool *pool = pool_open(&options, error);
    bool is_listed = pool && build_list_tests(&pool->builder, &pool->workers->sandboxes, &spec,
                                              suite->tests, &suite->arena, error);
    pool_close(pool);
    for (size_t i = 0; i < suite->tests->doubts.count; i++)
        task->options->warn("%s", suite->tests->doubts.items[i]);
    return is_listed && test_cases_add(suite, error);
}
