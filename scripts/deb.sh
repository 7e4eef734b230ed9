#!/bin/sh
# deb.sh ROOT VERSION FOLDER: makes a Debian package in FOLDER from what is installed under ROOT/usr.
set -eu
umask 022
root=$(realpath "$1") version=$2 folder=$(realpath "$3")
cd "$(dirname "$0")/.."

maintainer="${DEBFULLNAME:-The rookjudge authors} <${DEBEMAIL:-maintainers@rookjudge.example}>"
architecture=$(dpkg --print-architecture)
documents=$root/usr/share/doc/rookjudge

strip --remove-section=.comment --remove-section=.note "$root/usr/bin/rookjudge"
gzip -9n "$root/usr/share/man/man1/rookjudge.1"
rm "$root/usr/share/man/man1/rookjudge-slurm.1" "$documents/LICENSE"
ln -s rookjudge.1.gz "$root/usr/share/man/man1/rookjudge-slurm.1.gz"
{
    cat scripts/install/copyright
    sed -n '/^Permission/,$p' LICENSE | sed 's/^$/./; s/^/ /'
} >"$documents/copyright"
ln -s copyright "$documents/LICENSE"
printf 'rookjudge (%s) unstable; urgency=medium\n\n  * Package this version.\n\n -- %s  %s\n' \
    "$version" "$maintainer" "$(date -uR -d "@${SOURCE_DATE_EPOCH:-$(date +%s)}")" |
    gzip -9n >"$documents/changelog.gz"

# dpkg-shlibdeps insists on a source package around it.
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
mkdir "$work/debian" "$root/DEBIAN"
: >"$work/debian/control"
libraries=$(cd "$work" && dpkg-shlibdeps -O "$root/usr/bin/rookjudge" 2>"$work/warnings") ||
    { cat "$work/warnings" >&2 && exit 1; }

cat >"$root/DEBIAN/control" <<EOF
Package: rookjudge
Version: $version
Architecture: $architecture
Maintainer: $maintainer
Installed-Size: $(du -sk "$root/usr" | cut -f1)
Depends: ${libraries#*=}, libarchive13 | libarchive13t64, libxml2 | libxml2-16, gcc | clang, libc6-dev, uthash-dev
Suggests: g++, libcriterion-dev, default-jdk-headless, nodejs, python3, python3-sortedcontainers, rustc, golang-go, slurm-client
Section: devel
Priority: optional
Description: batch grader that runs every test case in a fresh sandbox
 rookjudge compiles solutions in C, C++, Java, JavaScript and Python, runs them
 on test cases from YAML, folders or ICPC problem packages, and reports
 verdicts, scores and timings. It needs no root, container or daemon.
EOF
chmod -R u=rwX,go=rX,a-s "$root"
(cd "$root" && find usr -type f -exec md5sum {} + | sort -k2) >"$root/DEBIAN/md5sums"
dpkg-deb --root-owner-group --build "$root" "$folder/rookjudge_${version}_$architecture.deb" >/dev/null
echo "$3/rookjudge_${version}_$architecture.deb"
