#!/bin/sh
# Checks formatting, and runs clang-tidy, shellcheck, tsc and eslint: on the files named, or else on all.
# solutions/ and any folder called data hold input for the grader, and are not checked.
set -eu
cd "$(dirname "$0")/.."

[ $# -gt 0 ] || set -- harness judge scripts .ci

files() {
    find "$@" -name data -prune -o -type f -print | sort
}

status=0
files "$@" | grep '\.[ch]$' | xargs -r clang-format --dry-run -Werror || status=1
files "$@" | grep -E '\.sh$|^\.ci/run$' | xargs -r shellcheck || status=1

# The report's scripts share one scope, so tsc needs them all, and it is tsc that finds unknown names.
if files "$@" | grep -q '\.js$'; then
    tsc --allowJs --checkJs --strict --noEmit --skipLibCheck --target es2019 \
        judge/report/html/*.js || status=1
    # Only Debian's own build of Node.js looks for Debian's modules unasked.
    NODE_PATH=/usr/share/nodejs ESLINT_USE_FLAT_CONFIG=false \
        eslint judge/report/html/*.js || status=1
fi

# At its default of 225000 nodes a function, the analyzer would take most of CI's time.
files "$@" | grep '\.c$' | xargs -r -P "$(nproc)" -I '{}' \
    clang-tidy --quiet '{}' -- -std=gnu17 -D_GNU_SOURCE -I. -DSPAWNER_FILE='"spawner"' \
    -DSOURCE_FILE='"source"' -fno-caret-diagnostics -Xclang -analyzer-config -Xclang max-nodes=10000 || status=1
exit $status
