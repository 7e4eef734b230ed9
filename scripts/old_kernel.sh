#!/bin/sh
# Runs the sandbox's tests on Debian's own kernel (6.1 on Debian 12) in an emulated x86-64 machine:
#   scripts/old_kernel.sh [FILTER]
# It installs QEMU but not the kernel, and takes some minutes. The guest has no network, and sees
# only this machine's /usr, read-only. KERNEL_PACKAGE names another kernel's package.
set -eu
cd "$(dirname "$0")/.."

filter=${1:-'@(containment|policy)/*'}
work=$PWD/build/old-kernel
root=$work/root
modules="virtio_ring virtio virtio_pci_legacy_dev virtio_pci_modern_dev virtio_pci
    netfs fscache 9pnet 9pnet_virtio 9p"

fetch_kernel() {
    package=${KERNEL_PACKAGE:-$(apt-cache depends linux-image-amd64 |
        awk '/Depends: linux-image/ { print $2 }')}
    kernel=$work/$package
    [ ! -d "$kernel" ] || return 0
    (cd "$work" && apt-get download "$package")
    mkdir -p "$kernel.part"
    dpkg-deb --fsys-tarfile "$work/$package"_*.deb |
        tar -x -C "$kernel.part" --wildcards '*/vmlinuz-*' '*/virtio/*' '*/fs/*' '*/net/9p/*'
    rm "$work/$package"_*.deb
    mv "$kernel.part" "$kernel"
}

# pivot_root does not work from the first root, so the tests run in a second.
write_boot_files() {
    cp "$(command -v busybox)" "$root/busybox"
    for module in $modules; do
        find "$kernel" -name "$module.ko*" -exec cp {} "$root/$module.ko" \;
    done
    cat >"$root/init" <<END
#!/busybox sh
for module in $(echo "$modules" | tr '\n' ' '); do /busybox insmod /\$module.ko; done
/busybox mkdir /new
/busybox mount -t tmpfs -o mode=755 root /new
/busybox cp -a /guest/. /busybox /new
cd /new
/busybox mount -t 9p -o ro,trans=virtio,cache=loose,msize=512000 usr usr
/busybox mount -t proc proc proc
/busybox mount -t devtmpfs dev dev
/busybox mkdir -m 1777 dev/shm
/busybox ifconfig lo up
exec /busybox switch_root /new /bin/sh /run-tests
END
    chmod +x "$root/init"
}

write_guest_files() {
    guest=$root/guest
    mkdir -p "$guest/usr" "$guest/proc" "$guest/dev" "$guest/etc" "$guest/project/judge/tests"
    mkdir -m 1777 "$guest/tmp"
    for folder in bin lib lib64; do
        ln -s "usr/$folder" "$guest/$folder"
    done
    cp -a /etc/alternatives /etc/ld.so.cache "$guest/etc"
    cp -r judge/tests/data "$guest/project/judge/tests"
    cp build/rookjudge build/tests "$guest/project"
    cat >"$guest/run-tests" <<END
export PATH=/usr/bin ROOKJUDGE=/project/rookjudge HOME=/tmp TEST_SLOWDOWN=25
cd /project
uname -r
./rookjudge doctor
./tests --jobs 2 --verbose --filter '$filter' 2>&1 | grep --line-buffered -v -e disabled -e 'Running [0-9]'
/busybox poweroff -f
END
}

scripts/packages.sh build test qemu
make -s -j"$(nproc)" all build/tests
rm -rf "$root"
mkdir -p "$root"
fetch_kernel
write_boot_files
write_guest_files
(cd "$root" && find . | cpio --quiet -o -H newc -R 0:0) >"$work/initrd"

# Without norandmaps, QEMU translates the compiler's libraries anew for each process.
timeout 3600 qemu-system-x86_64 -accel tcg -smp 2 -m 1536 -nodefaults -display none -no-reboot \
    -serial stdio -kernel "$kernel"/boot/vmlinuz-* -initrd "$work/initrd" \
    -append 'console=ttyS0 quiet panic=-1 mitigations=off norandmaps' \
    -virtfs local,path=/usr,mount_tag=usr,security_model=none,readonly=on,multidevs=remap \
    </dev/null | tee "$work/log"
grep -q 'Tested: [1-9].*Failing: 0 | Crashing: 0' "$work/log"
