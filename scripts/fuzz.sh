#!/bin/sh
# Runs each fuzzer in BUILD_DIR for SECONDS: scripts/fuzz.sh build/fuzz 20
# What a fuzzer has learnt, and any input that breaks its target, stay in BUILD_DIR.
set -eu

if [ $# -ne 2 ]; then
    echo "usage: scripts/fuzz.sh BUILD_DIR SECONDS" >&2
    exit 2
fi
build=$1
seconds=$2
tests=$(dirname "$0")/../judge/tests

status=0
for source in "$tests"/fuzz/*.c; do
    name=$(basename "$source" .c)
    corpus=$build/corpus/$name
    mkdir -p "$corpus"
    [ ! -d "$tests/data/fuzz/$name" ] || cp "$tests/data/fuzz/$name"/* "$corpus"
    [ "$name" != object ] || echo 'int a; int main(void) { return a; }' | ${CC:-cc} -x c -c -o "$corpus/seed" -
    if "$build/fuzz-$name" -max_total_time="$seconds" -max_len=4096 -timeout=10 \
        -artifact_prefix="$build/$name-" "$corpus" >"$build/$name.log" 2>&1; then
        echo "$name: $(tail -n 1 "$build/$name.log")"
    else
        tail -n 50 "$build/$name.log" >&2
        status=1
    fi
done
exit $status
