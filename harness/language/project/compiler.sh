#!/bin/sh
# Stands before each compiler in a project's build, where the suite has rules for C. The folder
# above it has what rules.c put there, and takes what the rules need to see.
set -u
here=${0%/*}
own=${here%/*}
read -r compiler <"$0.path"

# Compiles one source again with the same flags, but literally, for `forbid` and `allow`.
compile_literally() (
    source=$1 last=
    shift
    for word; do
        shift
        case $last:$word in
        -o:* | -M[FTQ]:* | *:-o* | *:-M* | *:-flto* | *:-g* | *:-save-temps*) ;;
        -include:* | *:-*) set -- "$@" "$word" ;;
        *:*.c | *:*.cc | *:*.cpp | *:*.cxx | *:*.C | *:*.[sSoa] | *:*.so) ;;
        *) set -- "$@" "$word" ;;
        esac
        last=$word
    done
    out=$(mktemp "$own/literal/XXXXXXXX") && printf '%s' "$source" >"$out.name" &&
        "$compiler" "$@" "@$own/literal-flags" -include "$own/literal.h" "$source" -o "$out"
)

links=yes compiles=yes has_input='' product=a.out last='' cpp_flags="@$own/cpp-link-flags"
for word; do
    [ "$last" != -o ] || product=$word
    last=$word
    case $word in
    -o?*) product=${word#-o} ;;
    -E | -M | -MM | -S | -fsyntax-only) links='' compiles='' ;;
    -c | -r) links='' ;;
    -shared | -static* | -nostdlib | -nodefaultlibs | -m32 | *--wrap*) : >"$own/unwatched" ;;
    -fsanitize=*) cpp_flags='' ;;
    -*) ;;
    *) has_input=yes ;;
    esac
done
if [ -z "$compiles" ] || [ -z "$has_input" ]; then
    exec "$compiler" "$@"
fi

for word; do
    case $word in
    -*) ;;
    *.c | *.cc | *.cpp | *.cxx | *.C)
        [ ! -e "$own/literal-flags" ] || compile_literally "$word" "$@" >/dev/null 2>&1 </dev/null
        ;;
    esac
done
[ -e "$own/watcher" ] || exec "$compiler" "$@"

for word; do
    shift
    case $word in -s | -Wl,-s | -Wl,--strip-*) ;; *) set -- "$@" "$word" ;; esac
done
if [ -z "$links" ] || [ -e "$own/unwatched" ]; then
    exec "$compiler" "$@" "@$0.flags"
fi

# A program with its own malloc or getline has to be linked plainly, and so has one that fails.
if ! said=$("$compiler" "$@" "@$0.flags" "-Wl,$own/watcher" "@$own/link-flags" \
    ${cpp_flags:+"$cpp_flags"} 2>&1) ||
    nm --defined-only "$product" 2>/dev/null | grep -qE ' T (malloc|free|getline|getdelim)$'; then
    exec "$compiler" "$@"
fi
[ -z "$said" ] || printf '%s\n' "$said" >&2
