#!/bin/bash
# Gradescope runs this once, as root, when it builds the image. rookjudge is built from its source,
# because a program from another machine may need a newer C library than the image has.
set -eu
cd "${AUTOGRADER_ROOT:-/autograder}/source"

mkdir -p rookjudge
tar -xzf rookjudge.tar.gz -C rookjudge
# This installs make and gcc, which the students' projects need too.
read -ra groups <packages
rookjudge/scripts/packages.sh "${groups[@]}"
make -s -C rookjudge -j "$(nproc)" CFLAGS="${CFLAGS:--O2}" PREFIX="$PWD" install-program
rm -rf rookjudge

# An empty submission is graded, so that a fault of the suite shows before a student meets it.
trial=$(mktemp -d)
trap 'rm -rf "$trial"' EXIT
mkdir -p "$trial/class/Student_1_assignsubmission_file"
mapfile -t arguments <arguments
status=0
bin/rookjudge grade "${arguments[@]}" --class "$trial/class" --no-cache >"$trial/report" || status=$?

# 1 is that submission's failure. After 3, it may yet work where submissions are graded.
case $status in
0 | 1) ;;
3)
    cat "$trial/report"
    echo "The suite is read, but could not be tried while the image is built." >&2
    ;;
*)
    echo "The suite does not work on this image." >&2
    exit "$status"
    ;;
esac
