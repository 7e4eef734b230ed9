#!/bin/sh
# Checks that a folder includes only those before it in the order below, that no folders include each
# other, subfolders too, and that none is called build. It checks the tree at $1, or else this one.
set -eu
cd "${1:-$(dirname "$0")/..}"

order='harness/base harness/archive harness/sandbox harness/value harness/compile harness/language
    harness/run judge/suite judge/check judge/kinds judge/results judge/grading judge/analysis
    judge/audit judge/report judge/handout judge/class judge/autograder judge/cli'

# A line for each include: the file, its folder, and the folder that it includes from.
includes() {
    grep -rE --include='*.[ch]' --include='*.hpp' --exclude-dir=tests \
        '^#include "(harness|judge)/' harness judge |
        sed -E 's|^((.*)/[^/]*):#include "(.*)/[^/]*".*|\1 \2 \3|'
}

faults=$(
    includes | ORDER=$order awk '
        function top(folder, names) { split(folder, names, "/"); return names[1] "/" names[2] }
        BEGIN { for (i = split(ENVIRON["ORDER"], folders); i; i--) rank[folders[i]] = i }
        !rank[top($2)] { print $1 ": " top($2) " has no place in the order of folders"; next }
        !rank[top($3)] || rank[top($3)] > rank[top($2)] { print $1 ": may not include from " $3 }'
    { includes | cut -d ' ' -f 2,3 | tsort >/dev/null; } 2>&1 | sed 's/^tsort: \(-: \)\{0,1\}//'
    find harness judge scripts -name data -prune -o -type d -name build \
        -printf '%p: no source folder may be called build\n'
)
[ -z "$faults" ] || { echo "$faults" >&2 && exit 1; }
