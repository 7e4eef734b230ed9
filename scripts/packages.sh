#!/bin/sh
# Installs what the named groups need and this machine lacks: scripts/packages.sh build test
# Elsewhere than on Debian and its relatives, it names what is missing and fails.
set -eu

compiler=${CC:-cc}

# GROUP  KIND  WHAT  DEBIAN  FEDORA  ARCH
needs() {
    cat <<EOF
build  command  ${compiler%% *}        gcc               gcc                 gcc
build  header   stdio.h                libc6-dev         glibc-devel         glibc
build  header   yaml.h                 libyaml-dev       libyaml-devel       libyaml
build  header   seccomp.h              libseccomp-dev    libseccomp-devel    libseccomp
build  header   jansson.h              libjansson-dev    jansson-devel       jansson
build  header   nettle/sha2.h          nettle-dev        nettle-devel        nettle
build  header   archive.h              libarchive-dev    libarchive-devel    libarchive
build  header   utf8proc.h             libutf8proc-dev   utf8proc-devel      libutf8proc
build  file     /usr/include/pcre2.h   libpcre2-dev      pcre2-devel         pcre2
build  file     /usr/include/libxml2   libxml2-dev       libxml2-devel       libxml2
build  header   uthash.h               uthash-dev        uthash-devel        uthash
build  command  make                   make              make                make
test   command  gcc                    gcc               gcc                 gcc
test   command  script                 bsdutils          util-linux-script   util-linux
test   header   criterion/criterion.h  libcriterion-dev  Criterion           criterion
test   command  xmllint                libxml2-utils     libxml2             libxml2
test   command  unzip                  unzip             unzip               unzip
test   file     /usr/share/zoneinfo/Asia/Tokyo  tzdata   tzdata              tzdata
test   command  prove                  perl              perl-Test-Harness   perl
criterion header criterion/criterion.h  libcriterion-dev  Criterion          criterion
cpp    command  g++                    g++               gcc-c++             gcc
python command  python3                python3           python3             python
browser command chromium               chromium          chromium            chromium
languages command g++                  g++               gcc-c++             gcc
languages command javac                default-jdk-headless  java-latest-openjdk-devel  jdk-openjdk
languages command rustc                rustc             rust                rust
languages command go                   golang-go         golang              go
languages file /usr/lib/python3/dist-packages/sortedcontainers  python3-sortedcontainers  python3-sortedcontainers  python-sortedcontainers
languages command node                 nodejs            nodejs              nodejs
languages command python3              python3           python3             python
languages file /usr/lib/python3/dist-packages/numpy  python3-numpy  python3-numpy  python-numpy
bench  command  bwrap                  bubblewrap        bubblewrap          bubblewrap
fuzz   command  clang                  clang             clang               clang
fuzz   runtime  fuzzer                 libclang-rt-dev   compiler-rt         compiler-rt
lint   command  clang-format           clang-format      clang-tools-extra   clang
lint   command  clang-tidy             clang-tidy        clang-tools-extra   clang
lint   command  shellcheck             shellcheck        ShellCheck          shellcheck
lint   command  tsc                    node-typescript   typescript          typescript
lint   command  eslint                 eslint            eslint              eslint
drivers command flake8                 flake8            python3-flake8      flake8
drivers command mypy                   mypy              python3-mypy        mypy
drivers command checkstyle             checkstyle        checkstyle          checkstyle
slurm  file     /usr/sbin/slurmctld    slurmctld         slurm-slurmctld     slurm-llnl
slurm  file     /usr/sbin/slurmd       slurmd            slurm-slurmd        slurm-llnl
slurm  command  sbatch                 slurm-client      slurm               slurm-llnl
slurm  command  munge                  munge             munge               munge
slurm  command  ip                     iproute2          iproute             iproute2
manual command  parallel               parallel          parallel            parallel
manual command  groff                  groff-base        groff-base          groff
manual file     /usr/lib/python3/dist-packages/jsonschema  python3-jsonschema  python3-jsonschema  python-jsonschema
manual file     /usr/lib/python3/dist-packages/yaml  python3-yaml  python3-pyyaml  python-yaml
deb    command  dpkg-shlibdeps         dpkg-dev          dpkg-dev            dpkg
deb    command  strip                  binutils          binutils            binutils
release command lintian                lintian           lintian             lintian
release command git                    git               git                 git
qemu   command  qemu-system-x86_64     qemu-system-x86   qemu-system-x86     qemu-system-x86
qemu   command  busybox                busybox-static    busybox             busybox
qemu   command  cpio                   cpio              cpio                cpio
cross  command  aarch64-linux-gnu-gcc  gcc-aarch64-linux-gnu  gcc-aarch64-linux-gnu  aarch64-linux-gnu-gcc
cross  file     /usr/aarch64-linux-gnu/include/stdio.h  libc6-dev-arm64-cross  sysroot-aarch64-glibc  aarch64-linux-gnu-glibc
EOF
}

has() {
    case $1 in
    command) command -v "$2" >/dev/null ;;
    file) [ -e "$2" ] ;;
    runtime) find "$(clang -print-resource-dir 2>/dev/null)/lib/" -name "libclang_rt.$2*" 2>/dev/null | grep -q . ;;
    header) [ -e "/usr/include/$2" ] || echo "#include <$2>" | $compiler -E -x c - >/dev/null 2>&1 ;;
    esac
}

# Prints the missing packages by one distribution's names.
missing() {
    distribution=$1
    shift
    needs | while read -r group kind what debian fedora arch; do
        case " $* " in *" $group "*) ;; *) continue ;; esac
        has "$kind" "$what" && continue
        case $distribution in
        debian) echo "$debian" ;;
        fedora) echo "$fedora" ;;
        arch) echo "$arch" ;;
        esac
    done | sort -u | tr '\n' ' '
}

for wanted in "$@"; do
    needs | grep -q "^$wanted " && continue
    echo "$0: there is no group \"$wanted\"" >&2
    exit 2
done

packages=$(missing debian "$@")
[ -n "$packages" ] || exit 0

if ! command -v apt-get >/dev/null; then
    echo "Install these packages first." >&2
    echo "  Fedora: $(missing fedora "$@")" >&2
    echo "  Arch:   $(missing arch "$@")" >&2
    echo "  Debian: $packages" >&2
    exit 1
fi

as_root=
if [ "$(id -u)" -ne 0 ]; then
    if ! command -v sudo >/dev/null; then
        echo "As root, run: apt-get update && apt-get install $packages" >&2
        exit 1
    fi
    as_root=sudo
fi

echo "Installing with ${as_root:+sudo }apt-get: $packages"
# One broken source fails the update, though the packages may well come from the others.
$as_root apt-get update -qq || echo "Some package lists could not be updated; trying anyway." >&2
# shellcheck disable=SC2086 # The list is meant to be split.
$as_root env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends $packages
