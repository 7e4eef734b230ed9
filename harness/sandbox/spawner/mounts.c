/* The file system that jobs see with namespaces: an empty root with a few read-only binds. */
#include <errno.h>
#include <fcntl.h>
#include <mntent.h>
#include <sched.h>
#include <stdio.h>
#include <sys/mount.h>
#include <sys/statvfs.h>
#include <sys/syscall.h>

#include "harness/sandbox/spawner/spawner.h"

struct alias {
    const char *source;
    const char *path;
};

/* A shared mapping of /dev/zero is memory that can hide from the count. /dev/full reads the same
 * and cannot be mapped. */
static const struct alias devices[] = {
    {"/dev/null", "/dev/null"},     {"/dev/full", "/dev/full"},       {"/dev/full", "/dev/zero"},
    {"/dev/random", "/dev/random"}, {"/dev/urandom", "/dev/urandom"}, {"/dev/tty", "/dev/tty"},
};

static const struct alias links[] = {
    {"/proc/self/fd", "dev/fd"},
    {"/proc/self/fd/0", "dev/stdin"},
    {"/proc/self/fd/1", "dev/stdout"},
    {"/proc/self/fd/2", "dev/stderr"},
};

static char private_work_options[64];

/* Shows `source` at `path` below the current folder. What the host lacks is left out. */
static void bind_at(const char *source, const char *path)
{
    struct stat status;
    if (stat(source, &status) != 0)
        return;
    char target[PATH_MAX];
    snprintf(target, sizeof target, ".%s", path);
    for (char *slash = target; (slash = strchr(slash + 1, '/'));) {
        *slash = '\0';
        mkdir(target, 0755);
        *slash = '/';
    }
    int made = S_ISDIR(status.st_mode) ? mkdir(target, 0755) : mknod(target, S_IFREG | 0644, 0);
    if (made != 0 && errno == EEXIST)
        return; /* an earlier tree holds it */
    require(made == 0 && mount(source, target, NULL, MS_BIND | MS_REC, NULL) == 0,
            "bind a folder into the sandbox");
}

/* Older kernels know fewer ways of hiding things. */
static void mount_proc(void)
{
    static const char *const options[] = {"hidepid=4,subset=pid", "hidepid=2", ""};
    require(mkdir("proc", 0755) == 0, "make /proc");
    for (size_t i = 0; i < COUNT_OF(options); i++)
        if (mount("proc", "proc", "proc", MS_NOSUID | MS_NODEV | MS_NOEXEC, options[i]) == 0)
            return;
    require(false, "mount /proc");
}

/* The kernel refuses a remount that drops a flag which the host set. */
static void make_read_only(const char *path)
{
    struct statvfs status;
    if (statvfs(path, &status) != 0)
        return; /* covered by a later mount, or closed to this user */
    unsigned long flags = MS_REMOUNT | MS_BIND | MS_RDONLY | MS_NOSUID;
    flags |=
        (status.f_flag & ST_NODEV ? MS_NODEV : 0) | (status.f_flag & ST_NOEXEC ? MS_NOEXEC : 0);
    require(mount(NULL, path, NULL, flags, NULL) == 0, "make a mount read-only");
}

/* A bind brings the mounts below its source along, and each has its own flags. */
static void make_all_read_only(void)
{
    FILE *table = setmntent("/proc/self/mounts", "re");
    require(table != NULL, "list the mounts");
    for (const struct mntent *entry; (entry = getmntent(table));)
        if (!same_text(entry->mnt_dir, INSIDE_SHARED_WORK))
            make_read_only(entry->mnt_dir);
    endmntent(table);
}

static void mount_private_work(const char *work)
{
    /* gVisor's tmpfs refuses the last option. */
    while (call_with_pass(SYS_mount, (long)"tmpfs", (long)work, (long)"tmpfs", MS_NOSUID | MS_NODEV,
                          (long)private_work_options) != 0) {
        char *last = strstr(private_work_options, ",nr_inodes");
        require(last && errno == EINVAL, "mount the working folder");
        *last = '\0';
    }
}

static bool make_mounts_private(void)
{
    return mount(NULL, "/", NULL, MS_REC | MS_PRIVATE, NULL) == 0;
}

void mounts_enter_new_root(const struct spawner_setup *setup, const char *work)
{
    /* gVisor allows it only in a namespace that unshare has made. */
    require(make_mounts_private() || (unshare(CLONE_NEWNS) == 0 && make_mounts_private()),
            "make the mounts private");
    require(mount("tmpfs", setup->root, "tmpfs", MS_NOSUID, "size=1m,mode=755") == 0 &&
                chdir(setup->root) == 0 && mkdir("." INSIDE_PRIVATE_WORK, 0755) == 0,
            "mount a new root");
    for (const char *tree = setup->trees; *tree; tree += strlen(tree) + 1)
        bind_at(tree, tree);
    for (size_t i = 0; i < COUNT_OF(devices); i++)
        bind_at(devices[i].source, devices[i].path);
    for (size_t i = 0; i < COUNT_OF(links); i++)
        require(symlink(links[i].source, links[i].path) == 0, "link the standard streams");
    /* Named semaphores are files there, and so count with the rest. */
    require(symlink(work, "dev/shm") == 0, "link /dev/shm");
    bind_at(setup->stage, INSIDE_STAGE);
    if (setup->runs_tools)
        bind_at(setup->work, INSIDE_SHARED_WORK);
    mkdir(work + 1, 0755);
    mount_proc();
    require(syscall(SYS_pivot_root, ".", ".") == 0 && umount2(".", MNT_DETACH) == 0 &&
                chdir("/") == 0,
            "leave the old root");
    make_all_read_only();
    sethostname("sandbox", strlen("sandbox"));
    snprintf(private_work_options, sizeof private_work_options, "size=%llu,mode=700,nr_inodes=%d",
             (unsigned long long)(setup->builds ? SANDBOX_BUILD_BYTES : SANDBOX_FILE_BYTES),
             (setup->builds ? 4 : 1) *
                 (setup->runs_trees ? SANDBOX_MOST_TREE_FILES : SANDBOX_MOST_FILES));
    if (!setup->runs_tools)
        mount_private_work(work);
}

void mounts_renew_private_work(const char *work)
{
    require(call_with_pass(SYS_umount2, (long)work, MNT_DETACH, 0, 0, 0) == 0,
            "drop the working folder");
    mount_private_work(work);
}
