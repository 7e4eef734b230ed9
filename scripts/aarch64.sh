#!/bin/sh
# Checks that the program compiles for aarch64, without warnings. The spawner, which holds the code
# that differs by architecture, is linked too; the rest would need aarch64 builds of its libraries.
set -eu
cd "$(dirname "$0")/.."

scripts/packages.sh build cross
build=build/aarch64

# The libraries' headers are the same on every architecture, so the host's will do.
find harness judge -name '*.c' ! -path '*/tests/*' ! -path '*/spawner/*' ! -path '*/driver/*' ! -path '*/runner/*' |
    sed "s|^|$build/objects/|; s|c\$|o|" |
    xargs make -s -j"$(nproc)" BUILD=$build CC=aarch64-linux-gnu-gcc CFLAGS=-O0 WERROR=-Werror \
        CPPFLAGS="-idirafter /usr/include" $build/spawner
echo "It builds for aarch64."
