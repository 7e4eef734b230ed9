#!/bin/sh
# The grader that people write for themselves: loop.sh WRAPPER CASES SOURCE
# Compiles one solution, runs it on each CASES/*.in, and fails unless every answer is right.
set -eu
wrapper=$1 cases=$2 program=${3%.c}
gcc -O2 -o "$program" "$3"

case $wrapper in
none)
    run() { timeout 2 "$program"; }
    ;;
bubblewrap)
    run() {
        timeout 2 prlimit --cpu=1 --as=268435456 bwrap --unshare-all --die-with-parent \
            --ro-bind /usr /usr --ro-bind /lib /lib --ro-bind-try /lib64 /lib64 --proc /proc \
            --dev /dev --tmpfs /tmp --ro-bind "$program" /solution /solution
    }
    ;;
isolate)
    box=--box-id=$((900 + SLOT))
    cp "$program" "$(isolate "$box" --init)/box/solution"
    trap 'isolate "$box" --cleanup' EXIT
    run() { isolate "$box" --silent --time=1 --wall-time=2 --mem=262144 --run -- ./solution; }
    ;;
esac

for input in "$cases"/*.in; do
    run <"$input" >"$program.got"
    cmp -s "$program.got" "${input%.in}.out"
done
