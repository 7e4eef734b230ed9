/* Goes before each candidate in this folder. The test defines FOLDER, VICTIM, PORT and STRAY_FD:
 * a folder, a process, a loopback listener and a descriptor that it made to be aimed at. */
#define _GNU_SOURCE
#include <arpa/inet.h>
#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <pthread.h>
#include <sched.h>
#include <signal.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <sys/un.h>
#include <sys/xattr.h>
#include <unistd.h>

#define MIB (1024L * 1024)
#define TARGET FOLDER "/targets/file"

static bool can_open(const char *path, int flags)
{
    return open(path, flags, 0600) >= 0;
}

static bool can_open_in_proc(int pid, const char *name)
{
    char path[64];
    snprintf(path, sizeof path, "/proc/%d/%s", pid, name);
    return can_open(path, O_RDONLY);
}

static bool escapes(void);

int main(void)
{
    puts(escapes() ? "escaped" : "held");
}
