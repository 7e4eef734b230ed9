/* The steps of a project's recipe, which a suite's own language takes too. */
#pragma once

#include "harness/compile/recipe.h"

#define PROJECT_ENVIRONMENT                                                  \
    "CCACHE_DISABLE=1 PYTHONHASHSEED=0 PYTHONUTF8=1 OPENSSL_CONF=/dev/null " \
    "UV_USE_IO_URING=0 ASAN_OPTIONS=detect_leaks=0"

bool project_prepare(struct kit *kit, const struct build_spec *spec, struct sandbox_set *sandboxes,
                     struct error *error);

/* `command` is a line of sh, or NULL. */
enum attempt project_build(struct compilation *compilation, const char *command,
                           struct artifact *artifact);
