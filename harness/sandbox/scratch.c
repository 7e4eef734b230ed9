#include "harness/sandbox/scratch.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <sys/statvfs.h>

#include "harness/base/files.h"
#include "harness/base/path.h"
#include "harness/sandbox/protocol.h"

#define SCRATCH_PREFIX "rookjudge-scratch-"

/* A run holds the lock on its folder for as long as it lives. */
static int lock_own_folder(const char *path)
{
    int fd = open(path, O_RDONLY | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC);
    struct stat status;
    if (fd >= 0 && (flock(fd, LOCK_EX | LOCK_NB) != 0 || fstat(fd, &status) != 0 ||
                    status.st_uid != geteuid() || status.st_nlink == 0))
        release_fd(&fd);
    return fd;
}

static void sweep(struct arena *arena, const char *parent)
{
    DIR *listing = opendir(parent);
    if (!listing)
        return;
    for (const struct dirent *entry; (entry = readdir(listing));) {
        struct bytes name = bytes_of(entry->d_name);
        if (!bytes_start_with(name, SCRATCH_PREFIX) || name.size != strlen(SCRATCH_PREFIX "XXXXXX"))
            continue;
        const char *path = path_join(arena, parent, entry->d_name);
        SCOPED(release_fd) int lock_fd = lock_own_folder(path);
        if (lock_fd >= 0)
            folder_remove(path);
    }
    closedir(listing);
}

static bool create_in(struct scratch *scratch, struct arena *arena, const char *parent)
{
    struct statvfs status;
    parent = path_resolve(arena, parent);
    if (!parent || statvfs(parent, &status) != 0)
        return false;
    /* Compiled candidates are loaded from here. */
    errno = status.f_flag & ST_NOEXEC ? EACCES : ENAMETOOLONG;
    if ((status.f_flag & ST_NOEXEC) || strlen(parent) > SPAWNER_PATH_SIZE - 100)
        return false;
    sweep(arena, parent);
    /* Another run's sweep can take the folder before we have locked it. */
    for (int attempt = 0; attempt < 10; attempt++) {
        scratch->path = mkdtemp(arena_printf(arena, "%s/" SCRATCH_PREFIX "XXXXXX", parent));
        if (!scratch->path)
            return false;
        scratch->lock_fd = lock_own_folder(scratch->path);
        if (scratch->lock_fd >= 0)
            return true;
        rmdir(scratch->path);
    }
    return false;
}

bool scratch_create(struct scratch *scratch, struct arena *arena, struct error *error)
{
    const char *const parents[] = {getenv("TMPDIR"), "/tmp", "/var/tmp", "/dev/shm"};
    for (size_t i = 0; i < COUNT_OF(parents); i++)
        if (parents[i] && create_in(scratch, arena, parents[i]))
            return true;
    *scratch = (struct scratch){.lock_fd = -1};
    return error_machine_errno(error, "no scratch folder: set TMPDIR to a writable folder that "
                                      "is not mounted noexec");
}

void scratch_remove(struct scratch *scratch)
{
    if (!scratch->path)
        return;
    folder_remove(scratch->path);
    release_fd(&scratch->lock_fd);
    scratch->path = NULL;
}
