#!/bin/bash
# Gradescope runs this for each submission. The file "arguments" has what follows "rookjudge grade",
# one on each line: the suite, and any options.
set -eu
root=${AUTOGRADER_ROOT:-/autograder}
results=$root/results/results.json

# Whatever goes wrong from here on leaves a valid file, and no score.
mkdir -p "$root/results"
cat >"$results" <<'END'
{"output": "There is no score, because the grader did not finish its work. Please tell the course staff.",
 "output_format": "text", "stdout_visibility": "hidden", "tests": []}
END

class=$(mktemp -d)
trap 'rm -rf "$class" "$results.new"' EXIT
# Named as Moodle names it, the folder is one student's whatever it holds.
cp -RP "$root/submission/." "$class/Student_1_assignsubmission_file"

cd "$root/source"
mapfile -t arguments <arguments
status=0
bin/rookjudge grade "${arguments[@]}" --class "$class" --format gradescope >"$results.new" ||
    status=$?

# 1 is a student's failure; 3 is the grader's, which the results explain if there are any.
case $status in
0 | 1 | 3) [ ! -s "$results.new" ] || mv "$results.new" "$results" ;;
esac
[ "$status" -le 1 ]
