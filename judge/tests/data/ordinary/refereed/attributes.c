#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>
#include <utime.h>

static struct stat status_of(const char *path)
{
    struct stat status;
    assert(stat(path, &status) == 0);
    return status;
}

int main(void)
{
    assert(mkdir("folder", 0700) == 0 && chdir("folder") == 0 && symlink("file", "link") == 0);
    int fd = open("file", O_RDWR | O_CREAT, 0600), other = open("file", O_RDWR);
    assert(chmod("link", 0640) == 0 && (status_of("file").st_mode & 0777) == 0640);
    assert(fchmod(fd, 0604) == 0 && (status_of("file").st_mode & 0777) == 0604);
    assert(fchmodat(open("..", O_RDONLY), "folder/file", 0600, AT_SYMLINK_NOFOLLOW) == 0 || errno == ENOTSUP);
    assert(chmod("absent", 0600) != 0 && errno == ENOENT);
    assert(truncate("file", 9) == 0 && status_of("file").st_size == 9);
    assert(utime("file", &(struct utimbuf){5, 7}) == 0 && status_of("file").st_mtime == 7);
    assert(futimens(fd, NULL) == 0 && status_of("file").st_mtime > 7);
    assert(fchown(fd, getuid(), getgid()) == 0 && posix_fallocate(fd, 0, 99) == 0);
    assert(flock(fd, LOCK_EX) == 0 && flock(other, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK);
    assert(lockf(fd, F_TLOCK, 0) == 0);
    puts("ok");
}
