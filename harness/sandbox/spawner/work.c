/* The working folder. It is renewed only after a job that used it, which its times give away: we
 * set them to long ago, any use moves them, and no job may set them back. */
#include <dirent.h>
#include <fcntl.h>
#include <stdio.h>
#include <sys/syscall.h>

#include "harness/sandbox/spawner/spawner.h"

const struct timespec work_long_ago[2] = {{.tv_sec = 1000000000}, {.tv_sec = 1000000000}};

void work_adopt(struct spawner *spawner)
{
    release_fd(&spawner->work_fd);
    spawner->work_fd = keep_fd(open(spawner->work, O_RDONLY | O_DIRECTORY | O_CLOEXEC));
    require(spawner->work_fd >= 0 && fchdir(spawner->work_fd) == 0, "enter the working folder");
    require(call_with_pass(SYS_utimensat, spawner->work_fd, 0, (long)work_long_ago, 0, 0) == 0 &&
                fstat(spawner->work_fd, &spawner->fresh_work) == 0,
            "mark the working folder");
    if (spawner->setup.layers & LAYER_LANDLOCK) { /* a rule belongs to one folder, not its name */
        release_fd(&spawner->ruleset_fd);
        spawner->ruleset_fd = landlock_prepare(spawner);
    }
}

/* A driver may have copied sources from the stage. */
static bool is_jobs_own(const struct spawner *spawner, int folder, const char *name)
{
    char staged[SPAWNER_PATH_SIZE + NAME_MAX + 2];
    struct stat status;
    snprintf(staged, sizeof staged, "%s/%s", spawner->stage, name);
    return fstatat(folder, name, &status, AT_SYMLINK_NOFOLLOW) == 0 && S_ISREG(status.st_mode) &&
           status.st_size > 0 && status.st_mtime != work_long_ago[1].tv_sec &&
           access(staged, F_OK) != 0;
}

/* Only the first entries are looked at: a program that writes its answer to a file makes few. */
static void find_left_file(const struct spawner *spawner, struct job_usage *usage)
{
    _Alignas(struct dirent64) char entries[4 * KIB];
    SCOPED(release_fd) int fd = openat(spawner->work_fd, ".", O_RDONLY | O_CLOEXEC);
    long size = syscall(SYS_getdents64, fd, entries, sizeof entries);
    for (long at = 0; at < size && !usage->left_file[0];) {
        const struct dirent64 *entry = (const struct dirent64 *)(entries + at);
        if (is_jobs_own(spawner, fd, entry->d_name))
            memcpy(usage->left_file, entry->d_name,
                   strnlen(entry->d_name, sizeof usage->left_file - 1));
        at += entry->d_reclen;
    }
}

bool work_needs_clearing(struct spawner *spawner, struct job_usage *usage)
{
    const struct stat *fresh = &spawner->fresh_work;
    struct stat now;
    if (spawner->setup.runs_tools || fstat(spawner->work_fd, &now) != 0)
        return true;
    if (now.st_mtime == fresh->st_mtime && now.st_atime == fresh->st_atime &&
        now.st_mode == fresh->st_mode && now.st_nlink == fresh->st_nlink)
        return false;
    if (spawner->request.job != JOB_COLLECT && !spawner->setup.builds)
        find_left_file(spawner, usage);
    if (!(spawner->setup.layers & LAYER_NAMESPACES))
        return true;
    mounts_renew_private_work(spawner->work);
    work_adopt(spawner);
    return false;
}
