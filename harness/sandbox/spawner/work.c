/* The working folder. It is renewed only after a job that used it, which its times give away: we
 * set them to long ago, any use moves them, and no job may set them back. */
#include <fcntl.h>
#include <sys/syscall.h>

#include "harness/sandbox/spawner/spawner.h"

void work_adopt(struct spawner *spawner)
{
    static const struct timespec long_ago[2] = {{.tv_sec = 1000000000}, {.tv_sec = 1000000000}};
    release_fd(&spawner->work_fd);
    spawner->work_fd = keep_fd(open(spawner->work, O_RDONLY | O_DIRECTORY | O_CLOEXEC));
    require(spawner->work_fd >= 0 && fchdir(spawner->work_fd) == 0, "enter the working folder");
    require(call_with_pass(SYS_utimensat, spawner->work_fd, 0, (long)long_ago, 0, 0) == 0 &&
                fstat(spawner->work_fd, &spawner->fresh_work) == 0,
            "mark the working folder");
    if (spawner->setup.layers & LAYER_LANDLOCK) { /* a rule belongs to one folder, not its name */
        release_fd(&spawner->ruleset_fd);
        spawner->ruleset_fd = landlock_prepare(spawner);
    }
}

bool work_needs_clearing(struct spawner *spawner)
{
    const struct stat *fresh = &spawner->fresh_work;
    struct stat now;
    if (spawner->setup.runs_tools || fstat(spawner->work_fd, &now) != 0)
        return true;
    if (now.st_mtime == fresh->st_mtime && now.st_atime == fresh->st_atime &&
        now.st_mode == fresh->st_mode && now.st_nlink == fresh->st_nlink)
        return false;
    if (!(spawner->setup.layers & LAYER_NAMESPACES))
        return true;
    mounts_renew_private_work(spawner->work);
    work_adopt(spawner);
    return false;
}
