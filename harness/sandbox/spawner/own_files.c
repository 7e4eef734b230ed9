/* Modes, owners, times, lengths and locks. Landlock does not govern them, and programs need them to
 * copy a file or keep a database. So the spawner opens the file that a call names, sees that it
 * lies in the working folder, and acts on that same open file, which the job can no longer swap. */
#include <errno.h>
#include <fcntl.h>
#include <stdio.h>

#include "harness/sandbox/spawner/spawner.h"

enum { LINK_SIZE = 64 };

struct target {
    int fd;        /* the job's; or AT_FDCWD */
    uint64_t path; /* in the job's memory; 0 for the descriptor itself */
    uint64_t flags;
};

struct request {
    enum change { NO_CHANGE, MODE, OWNER, TIMES, LENGTH, LOCK } change;
    struct target target;
    const __u64 *values; /* the arguments that follow the target */
};

static struct request request_of(const struct seccomp_data *call)
{
    const __u64 *args = call->args;
    int fd = (int)args[0];
    switch (call->nr) {
#ifdef SYS_chmod
    case SYS_chmod:
        return (struct request){MODE, {AT_FDCWD, args[0], 0}, args + 1};
    case SYS_chown:
        return (struct request){OWNER, {AT_FDCWD, args[0], 0}, args + 1};
    case SYS_lchown:
        return (struct request){OWNER, {AT_FDCWD, args[0], AT_SYMLINK_NOFOLLOW}, args + 1};
#endif
    case SYS_fchmod:
        return (struct request){MODE, {fd, 0, 0}, args + 1};
    case SYS_fchmodat:
        return (struct request){MODE, {fd, args[1], 0}, args + 2};
    case SYS_fchown:
        return (struct request){OWNER, {fd, 0, 0}, args + 1};
    case SYS_fchownat:
        return (struct request){OWNER, {fd, args[1], args[4]}, args + 2};
    case SYS_utimensat:
        return (struct request){TIMES, {fd, args[1], args[3]}, args + 2};
    case SYS_truncate:
        return (struct request){LENGTH, {AT_FDCWD, args[0], 0}, args + 1};
    case SYS_flock:
    case SYS_fcntl:
        return (struct request){LOCK, {fd, 0, 0}, args + 1};
    default:
        return (struct request){.change = NO_CHANGE};
    }
}

/* As much as is there; -1 if there is nothing. */
static ssize_t read_memory(unsigned thread, uint64_t address, void *out, size_t size)
{
    char path[LINK_SIZE];
    snprintf(path, sizeof path, "/proc/%u/mem", thread);
    SCOPED(release_fd) int fd = open(path, O_RDONLY | O_CLOEXEC);
    return pread(fd, out, size, (off_t)address);
}

/* -1 with errno on failure, which is EPERM if the job cannot be looked into. */
static int open_target(unsigned thread, struct target target)
{
    static const char own_fd[] = "/proc/self/fd/";
    char link[LINK_SIZE], path[PATH_MAX] = "";
    if (target.path && read_memory(thread, target.path, path, sizeof path - 1) <= 0) {
        errno = EPERM;
        return -1;
    }
    if (strncmp(path, own_fd, strlen(own_fd)) == 0) /* how libc names a link that it has opened */
        target = (struct target){.fd = (int)strtol(path + strlen(own_fd), NULL, 10)};
    if (target.fd == AT_FDCWD || (target.path && path[0] == '/'))
        snprintf(link, sizeof link, "/proc/%u/cwd", thread);
    else
        snprintf(link, sizeof link, "/proc/%u/fd/%d", thread, target.fd);
    int start = open(link, O_PATH | O_CLOEXEC);
    if (start < 0)
        errno = errno == ENOENT ? EBADF : EPERM;
    if (start < 0 || !target.path || (!path[0] && (target.flags & AT_EMPTY_PATH)))
        return start;
    int fd = openat(start, path,
                    O_PATH | O_CLOEXEC | (target.flags & AT_SYMLINK_NOFOLLOW ? O_NOFOLLOW : 0));
    close(start);
    return fd;
}

static bool read_place(int fd, char *place)
{
    char link[LINK_SIZE];
    snprintf(link, sizeof link, "/proc/self/fd/%d", fd);
    ssize_t size = readlink(link, place, PATH_MAX - 1);
    place[size > 0 ? size : 0] = '\0';
    return size > 0;
}

/* Not the folder itself, whose mode and times tell whether it has been used. Neither layer lets a
 * job link an outside file into it. */
static bool is_within_work(const struct spawner *spawner, int fd)
{
    char work[PATH_MAX], place[PATH_MAX];
    struct stat status;
    /* A large input is open on the host's mount, where its path may start with /tmp too. */
    if (fstat(fd, &status) != 0 ||
        ((spawner->setup.layers & LAYER_NAMESPACES) && status.st_dev != spawner->fresh_work.st_dev))
        return false;
    return read_place(spawner->work_fd, work) && read_place(fd, place) &&
           strncmp(place, work, strlen(work)) == 0 && place[strlen(work)] == '/';
}

static bool is_unchanged(uint64_t id, unsigned own)
{
    return (unsigned)id == own || (int)id == -1;
}

static int apply(const struct request *request, unsigned thread, int fd)
{
    const __u64 *values = request->values;
    struct timespec times[2];
    char link[LINK_SIZE];
    long result = 0;
    snprintf(link, sizeof link, "/proc/self/fd/%d", fd);
    switch (request->change) {
    case MODE:
        result = call_with_pass(SYS_fchmodat, AT_FDCWD, (long)link, (long)(values[0] & 0777), 0, 0);
        break;
    case TIMES:
        if (values[0] && read_memory(thread, values[0], times, sizeof times) != sizeof times)
            return EFAULT;
        result =
            call_with_pass(SYS_utimensat, AT_FDCWD, (long)link, values[0] ? (long)times : 0, 0, 0);
        break;
    case LENGTH:
        if ((int64_t)values[0] > (int64_t)SANDBOX_FILE_BYTES) /* SIGXFSZ would be the spawner's */
            return EFBIG;
        result = call_with_pass(SYS_truncate, (long)link, (long)values[0], 0, 0, 0);
        break;
    case OWNER:
        return is_unchanged(values[0], getuid()) && is_unchanged(values[1], getgid()) ? DONE
                                                                                      : EPERM;
    default:
        return GO_AHEAD; /* a lock has to be the job's own */
    }
    return result == 0 ? DONE : errno;
}

int own_files_decide(const struct spawner *spawner, const struct seccomp_notif *notice)
{
    const struct request request = request_of(&notice->data);
    if (request.change == NO_CHANGE)
        return UNDECIDED;
    SCOPED(release_fd) int fd = open_target(notice->pid, request.target);
    if (fd < 0)
        return errno == EPERM ? REFUSED : errno;
    if (!is_within_work(spawner, fd) || (spawner->request.seals_work && request.change != LOCK))
        return REFUSED;
    return apply(&request, notice->pid, fd);
}
