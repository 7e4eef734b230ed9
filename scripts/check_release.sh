#!/bin/sh
# Installs the tarball, a clone and the Debian package outside the checkout, and has an ordinary user
# grade the rook example with each. Run by root, it installs the package for real, and purges it.
set -eu
cd "$(dirname "$0")/.."
checkout=$PWD
scripts/packages.sh build deb release

work=$(mktemp -d)
purges=
trap '[ -z "$purges" ] || dpkg --purge rookjudge >/dev/null; rm -rf "$work"' EXIT
chmod 755 "$work"
mkdir "$work/home"

# Runs a line of sh in a bare environment, and never as root.
as_user() {
    set -- env -i PATH=/usr/bin:/bin HOME="$work/home" sh -euc "cd && $1"
    [ "$(id -u)" -ne 0 ] || set -- setpriv --reuid=nobody --regid=nogroup --clear-groups "$@"
    "$@"
}

grade_example() {
    examples=$1/share/rookjudge/examples
    as_user "'$1/bin/rookjudge' grade '$examples/cases/rook.yaml' '$examples/solutions/rook/accepted/bitboard.c'" |
        tee "$work/report" | tail -n 2
    grep -q 'AC  *225/225' "$work/report"
    as_user "'$1/bin/rookjudge' verify '$examples/cases/peacefulrooks' && '$1/bin/rookjudge-slurm' --help" >/dev/null
}

# The source is gone by the time that the installation is used.
build_and_grade() {
    as_user "make -s -C '$1' -j$(nproc) CFLAGS=-O0 install PREFIX='$work/home/$1 installed' && rm -rf '$1'"
    grade_example "$work/home/$1 installed"
}

tarball=$(make -s dist)
package=$(make -s -j"$(nproc)" deb)
tar -xzf "$tarball" -C "$work/home"
unpacked=$(basename "$tarball" .tar.gz)

# A copy of the tree that is no repository is made into one.
origin=$checkout
if [ ! -e .git ]; then
    origin=$work/origin
    cp -R "$work/home/$unpacked" "$origin"
    git -C "$origin" init -q && git -C "$origin" add -A
    git -C "$origin" -c user.name=test -c user.email=test@localhost commit -qm Copy
fi
printf '[safe]\n\tdirectory = *\n' >"$work/gitconfig"
GIT_CONFIG_GLOBAL=$work/gitconfig git clone -q "file://$origin" "$work/home/clone"
[ "$(id -u)" -ne 0 ] || chown -R nobody:nogroup "$work/home"

echo "The tarball:"
build_and_grade "$unpacked"
echo "A clone:"
build_and_grade clone

echo "The package:"
lintian --allow-root --fail-on error,warning "$package"
if [ "$(id -u)" -eq 0 ] && ! dpkg -s rookjudge >/dev/null 2>&1; then
    purges=yes
    dpkg -i "$package" >/dev/null
    grade_example /usr
else
    dpkg-deb -x "$package" "$work/package"
    grade_example "$work/package/usr"
fi
