#!/bin/bash
# Gradescope runs this once, as root, when it builds the image. rookjudge is built from its source,
# because a program from another machine may need a newer C library than the image has.
set -eu
cd "${AUTOGRADER_ROOT:-/autograder}/source"

mkdir -p rookjudge
tar -xzf rookjudge.tar.gz -C rookjudge
rookjudge/scripts/packages.sh build
make -s -C rookjudge -j "$(nproc)" CFLAGS="${CFLAGS:--O2}" PREFIX="$PWD" install-program
rm -rf rookjudge
