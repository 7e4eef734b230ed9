/* Prints the files that a job left. This runs as a job of its own, after all of that one's
 * processes have ended, so nothing changes under it and it can reach no more than that job could.
 */
#include <dirent.h>
#include <fcntl.h>
#include <sys/sendfile.h>

#include "harness/sandbox/spawner/spawner.h"

struct collecting {
    char **names; /* none for a whole build, whose links stand for the files that they lead to */
    uint64_t most_bytes;
    char path[NAME_MAX + 1];
};

static bool is_wanted(const struct collecting *collecting, bool is_folder, bool is_untouched)
{
    size_t size = strlen(collecting->path);
    for (char **word = collecting->names; *word; word++) {
        const char *name = *word + 1;
        if (strncmp(name, collecting->path, size) == 0 && name[size] == (is_folder ? '/' : '\0'))
            return is_folder || !is_untouched || **word == COLLECT_ANYWAY;
    }
    return !collecting->names[0];
}

static void print_header(const char *name, uint64_t size)
{
    size_t name_size = strlen(name) + 1;
    require(write(JOB_OUTPUT_FD, name, name_size) == (ssize_t)name_size &&
                write(JOB_OUTPUT_FD, &size, sizeof size) == sizeof size,
            "hand over a file");
}

static void print_file(const struct collecting *collecting)
{
    struct stat status;
    int flags = collecting->names[0] ? AT_SYMLINK_NOFOLLOW : 0;
    bool is_plain =
        fstatat(AT_FDCWD, collecting->path, &status, flags) == 0 && S_ISREG(status.st_mode);
    SCOPED(release_fd) int fd = is_plain ? open(collecting->path, O_RDONLY | O_CLOEXEC) : -1;
    uint64_t size = !is_plain                                           ? COLLECTED_NOT_PLAIN
                    : fd < 0                                            ? COLLECTED_UNREADABLE
                    : (uint64_t)status.st_size > collecting->most_bytes ? COLLECTED_TOO_LARGE
                                                                        : (uint64_t)status.st_size;
    print_header(collecting->path, size);
    for (off_t at = 0; size < COLLECTED_UNREADABLE && (uint64_t)at < size;)
        require(sendfile(JOB_OUTPUT_FD, fd, &at, size - (uint64_t)at) > 0, "hand over a file");
}

/* The path is empty, or ends in a slash. Longer paths than a job can be given are passed over. */
static void print_folder(struct collecting *collecting)
{
    struct dirent **entries = NULL;
    size_t start = strlen(collecting->path);
    int count = scandir(start ? collecting->path : ".", &entries, NULL, alphasort);
    if (start && !collecting->names[0])
        print_header(collecting->path, 0);
    for (int i = 0; i < count; i++) {
        const char *name = entries[i]->d_name;
        struct stat status = {0};
        size_t end = start + strlen(name);
        if (end + 2 >= sizeof collecting->path || same_text(name, ".") || same_text(name, ".."))
            continue;
        memcpy(collecting->path + start, name, strlen(name) + 1);
        bool is_folder = lstat(collecting->path, &status) == 0 && S_ISDIR(status.st_mode);
        if (is_folder && is_wanted(collecting, true, false)) {
            memcpy(collecting->path + end, "/", 2);
            print_folder(collecting);
        } else if (is_wanted(collecting, false, status.st_mtime == work_long_ago[1].tv_sec)) {
            print_file(collecting);
        }
    }
}

void collect_files(char **names, uint64_t most_bytes)
{
    print_folder(&(struct collecting){.names = names, .most_bytes = most_bytes});
    call_with_pass(SYS_exit_group, 0, 0, 0, 0, 0);
    __builtin_unreachable();
}
