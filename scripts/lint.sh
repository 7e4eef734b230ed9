#!/bin/sh
# Checks formatting, and runs each language's linter and type checker: on the files named, or on all.
# solutions/ and any folder called data hold input for the grader, and are not checked.
set -eu
cd "$(dirname "$0")/.."

[ $# -gt 0 ] || set -- harness judge scripts .ci

files() {
    find "$@" -name data -prune -o -type f -print | sort
}

status=0
scripts/layers.sh || status=1
files "$@" | grep -E '\.([ch]|hpp|java)$' | xargs -r clang-format --dry-run -Werror || status=1
files "$@" | grep -E '\.(ba)?sh$|^\.ci/run$' | xargs -r shellcheck || status=1

# The report's scripts share one scope, so tsc needs them all, and it is tsc that finds unknown names.
if files "$@" | grep -q '\.js$'; then
    tsc --allowJs --checkJs --strict --noEmit --skipLibCheck --target es2020 \
        judge/report/html/*.js || status=1
    tsc --allowJs --checkJs --strict --noEmit --skipLibCheck --target es2020 --lib es2020 \
        harness/language/javascript/node.d.ts harness/language/javascript/*.js || status=1
    # Only Debian's own build of Node.js looks for Debian's modules unasked.
    # The usual format needs a package that Debian only recommends.
    NODE_PATH=/usr/share/nodejs ESLINT_USE_FLAT_CONFIG=false \
        eslint --format unix judge/report/html/*.js harness/language/javascript/*.js || status=1
fi

files "$@" | grep '\.py$' | xargs -r flake8 --max-line-length 100 --extend-ignore E203 || status=1
if files "$@" | grep -q '\.py$'; then
    mypy --strict --cache-dir /dev/null harness/language/python/*.py || status=1
fi

if files "$@" | grep -q '\.java$'; then
    javac -Xlint:all,-try -Werror -d build/lint harness/language/java/*.java || status=1
    checkstyle -c harness/language/java/.checkstyle.xml harness/language/java/*.java || status=1
fi

# The C++ headers include each other by the names that they have beside a candidate.
if files "$@" | grep -q '\.hpp$'; then
    mkdir -p build/lint
    cp harness/language/c/driver/entry.h build/lint/rookjudge-entry.h
    grep -v system_header harness/language/cpp/driver.hpp >build/lint/rookjudge-driver.hpp
    clang-tidy --quiet --checks='-*,bugprone-*,clang-analyzer-*,performance-*' \
        harness/language/cpp/prelude.hpp -- -x c++ -std=gnu++17 -Wall -Werror -Ibuild/lint || status=1
fi

# At its default of 225000 nodes a function, the analyzer would take most of CI's time.
files "$@" | grep '\.c$' | xargs -r -P "$(nproc)" -I '{}' \
    clang-tidy --quiet '{}' -- -std=gnu17 -D_GNU_SOURCE -I. -isystem /usr/include/libxml2 \
    -DSPAWNER_FILE='"spawner"' -DWATCHER_FILE='"watcher"' \
    -DDRIVER_FILE='"driver"' -DSOURCE_FILE='"source"' -fno-caret-diagnostics \
    -Xclang -analyzer-config -Xclang max-nodes=10000 || status=1
exit $status
