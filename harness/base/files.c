#include "harness/base/files.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <fts.h>
#include <stdio.h>
#include <sys/stat.h>

#include "harness/base/path.h"
#include "harness/base/text.h"

bool file_read_fd(int fd, uint64_t most, struct buffer *out)
{
    struct stat status;
    if (fstat(fd, &status) != 0)
        return false;
    uint64_t expected = S_ISREG(status.st_mode) ? (uint64_t)status.st_size : 0, total = 0;
    while (larger(expected, total) <= most) {
        size_t wanted = total < expected ? expected - total + 4 * KIB : 4 * KIB;
        ssize_t got = read(fd, buffer_reserve(out, wanted), wanted);
        if (got == 0 || (got < 0 && errno != EINTR))
            return got == 0;
        if (got > 0) {
            buffer_commit(out, (size_t)got);
            total += (size_t)got;
        }
    }
    errno = EFBIG;
    return false;
}

bool file_read(const char *path, uint64_t most, struct buffer *out)
{
    SCOPED(release_fd) int fd = open(path, O_RDONLY | O_CLOEXEC);
    return fd >= 0 && file_read_fd(fd, most, out);
}

int file_open_untrusted(const char *path, uint64_t *size)
{
    int fd = open(path, O_RDONLY | O_CLOEXEC | O_NOFOLLOW | O_NONBLOCK);
    struct stat status = {0};
    if (fd >= 0 && (fstat(fd, &status) != 0 || !S_ISREG(status.st_mode))) {
        release_fd(&fd);
        errno = EINVAL;
    }
    *size = fd >= 0 ? (uint64_t)status.st_size : 0;
    return fd;
}

bool file_read_untrusted(const char *path, uint64_t most, struct buffer *out)
{
    SCOPED(release_fd) int fd = file_open_untrusted(path, &(uint64_t){0});
    return fd >= 0 && file_read_fd(fd, most, out);
}

bool file_write_fd(int fd, struct bytes content)
{
    while (content.size) {
        ssize_t written = write(fd, content.data, content.size);
        if (written < 0 && errno != EINTR)
            return false;
        if (written > 0)
            content = bytes_after(content, (size_t)written);
    }
    return true;
}

static bool write_and_close(int fd, struct bytes content)
{
    bool written = file_write_fd(fd, content);
    return close(fd) == 0 && written;
}

int file_create_empty(const char *path)
{
    unlink(path);
    return open(path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0700);
}

bool file_create(const char *path, struct bytes content)
{
    int fd = file_create_empty(path);
    return fd >= 0 && write_and_close(fd, content);
}

int file_create_nameless(const char *folder)
{
    SCOPED_BUFFER(path);
    buffer_printf(&path, "%s/rookjudge-XXXXXX", folder);
    int fd = mkostemp(path.data, O_CLOEXEC);
    if (fd >= 0)
        unlink(path.data);
    return fd;
}

bool file_draft_open(struct file_draft *draft, const char *path)
{
    static _Atomic unsigned serial;
    SCOPED(release_memory) char *resolved = realpath(path, NULL);
    struct stat old;
    *draft = (struct file_draft){0};
    buffer_add_text(&draft->target, resolved ? resolved : path);
    buffer_printf(&draft->path, "%s.%d-%u.part", draft->target.data, getpid(), serial++);
    draft->fd = open(draft->path.data, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
    if (draft->fd < 0)
        return file_draft_finish(draft, false);
    if (stat(draft->target.data, &old) == 0)
        fchmod(draft->fd, old.st_mode & 0777);
    return true;
}

bool file_draft_finish(struct file_draft *draft, bool is_whole)
{
    bool is_in_place = draft->fd >= 0 && close(draft->fd) == 0 && is_whole &&
                       rename(draft->path.data, draft->target.data) == 0;
    int cause = errno;
    if (draft->fd >= 0 && !is_in_place)
        unlink(draft->path.data);
    buffer_free(&draft->path);
    buffer_free(&draft->target);
    errno = cause;
    return is_in_place;
}

bool file_replace(const char *path, struct bytes content)
{
    struct file_draft draft;
    return file_draft_open(&draft, path) &&
           file_draft_finish(&draft, file_write_fd(draft.fd, content));
}

bool file_is_regular(const char *path)
{
    struct stat status;
    return stat(path, &status) == 0 && S_ISREG(status.st_mode);
}

bool file_is_folder(const char *path)
{
    struct stat status;
    return stat(path, &status) == 0 && S_ISDIR(status.st_mode);
}

bool file_exists(const char *path)
{
    return access(path, F_OK) == 0;
}

static bool is_at(const struct stat *known, const char *path)
{
    struct stat named;
    return stat(path, &named) == 0 && known->st_dev == named.st_dev &&
           known->st_ino == named.st_ino;
}

bool file_is_same(const char *path, const char *other_path)
{
    struct stat status;
    return stat(path, &status) == 0 && is_at(&status, other_path);
}

bool file_is_open_at(int fd, const char *path)
{
    struct stat status;
    return fstat(fd, &status) == 0 && is_at(&status, path);
}

const char *folder_for_spills(void)
{
    const char *folder = getenv("TMPDIR");
    return folder && folder[0] ? folder : "/tmp";
}

static bool make_with_parents(const char *path, mode_t mode)
{
    if (mkdir(path, mode) == 0 || errno == EEXIST)
        return true;
    SCOPED_ARENA(arena);
    const char *parent = path_folder(&arena, path);
    return errno == ENOENT && !same_text(parent, path) && make_with_parents(parent, mode) &&
           (mkdir(path, mode) == 0 || errno == EEXIST);
}

bool folder_make(const char *path)
{
    return make_with_parents(path, 0700);
}

bool folder_make_public(const char *path)
{
    return make_with_parents(path, 0777);
}

static void release_listing(DIR **listing)
{
    if (*listing)
        closedir(*listing);
}

static DIR *open_listing(int parent, const char *name)
{
    int fd = openat(parent, name, O_RDONLY | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC);
    return fd < 0 ? NULL : fdopendir(fd);
}

static const char *next_name(DIR *listing)
{
    for (const struct dirent *entry; (entry = readdir(listing));)
        if (!same_text(entry->d_name, ".") && !same_text(entry->d_name, ".."))
            return entry->d_name;
    return NULL;
}

/* Removes a file or an empty folder, and returns true if it is gone. A folder with contents is made
 * writable, so that the caller can empty it. */
static bool remove_if_simple(int folder, const char *name)
{
    if (unlinkat(folder, name, 0) == 0 || errno == ENOENT)
        return true;
    if (errno != EISDIR)
        return false;
    if (unlinkat(folder, name, AT_REMOVEDIR) == 0)
        return true;
    fchmodat(folder, name, 0700, 0);
    return false;
}

/* Moves what cannot be removed at once up into `top`, so that depth needs no recursion. */
static bool dissolve(int top, const char *name, unsigned long *serial)
{
    SCOPED(release_listing) DIR *listing = open_listing(top, name);
    if (!listing)
        return false;
    for (const char *child; (child = next_name(listing));) {
        if (remove_if_simple(dirfd(listing), child))
            continue;
        char lifted[32];
        do
            snprintf(lifted, sizeof lifted, "lifted-%lu", ++*serial);
        while (faccessat(top, lifted, F_OK, AT_SYMLINK_NOFOLLOW) == 0);
        if (renameat(dirfd(listing), child, top, lifted) != 0)
            return false;
    }
    return unlinkat(top, name, AT_REMOVEDIR) == 0;
}

bool folder_empty(const char *path)
{
    SCOPED(release_listing) DIR *listing = open_listing(AT_FDCWD, path);
    if (!listing)
        return false;
    unsigned long serial = 0, before;
    do {
        before = serial;
        rewinddir(listing);
        for (const char *name; (name = next_name(listing));)
            if (!remove_if_simple(dirfd(listing), name) && !dissolve(dirfd(listing), name, &serial))
                return false;
    } while (serial != before);
    return true;
}

bool folder_remove(const char *path)
{
    return rmdir(path) == 0 || errno == ENOENT || (folder_empty(path) && rmdir(path) == 0);
}

static int compare_bytewise(const void *a, const void *b)
{
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

bool folder_children(struct arena *arena, const char *folder, struct words *names)
{
    SCOPED(release_listing) DIR *listing = opendir(folder);
    if (!listing)
        return false;
    for (const char *name; (name = next_name(listing));)
        words_add(arena, names, arena_text(arena, bytes_of(name)));
    if (names->count)
        qsort(names->items, names->count, sizeof *names->items, compare_bytewise);
    return true;
}

static int compare_naturally(const void *a, const void *b)
{
    return text_compare_naturally(*(const char *const *)a, *(const char *const *)b);
}

bool folder_list(struct arena *arena, const char *folder, struct words *found)
{
    /* With "/." added, every path has a prefix of the same length, however `folder` is spelt. */
    char *top = arena_printf(arena, "%s/.", folder);
    FTS *walk = must_have(fts_open((char *[]){top, NULL}, FTS_LOGICAL, NULL));
    FTSENT *entry;
    while ((entry = fts_read(walk))) {
        const char *below = entry->fts_level ? entry->fts_path + strlen(top) + 1 : "";
        bool is_lost = entry->fts_info == FTS_NS || entry->fts_info == FTS_SLNONE;
        if (entry->fts_level && entry->fts_name[0] == '.') {
            fts_set(walk, entry, FTS_SKIP);
        } else if (entry->fts_level && (entry->fts_info == FTS_F || is_lost)) {
            words_add(arena, found, arena_text(arena, bytes_of(below)));
        } else if (is_lost || entry->fts_info == FTS_DNR || entry->fts_info == FTS_ERR) {
            words_add(arena, found, path_join(arena, folder, below));
            break;
        }
    }
    int cause = entry ? entry->fts_errno : 0;
    fts_close(walk);
    if (!cause && found->count)
        qsort(found->items, found->count, sizeof *found->items, compare_naturally);
    errno = cause;
    return !cause;
}
