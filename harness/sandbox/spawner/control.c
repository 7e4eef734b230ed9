/* The spawner's end of the socket to the grader, and its descriptor numbers. */
#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/syscall.h>

#include "harness/sandbox/spawner/spawner.h"

/* Exits with the pass: the filter refers a tree's exits to us, and we cannot answer our own. */
static noreturn void leave(int status)
{
    call_with_pass(SYS_exit_group, status, 0, 0, 0, 0);
    __builtin_unreachable();
}

/* We lead a process group that only a tree can leave. As pid 1, our exit takes the jobs with it. */
static noreturn void abandon(void)
{
    tree_end(0, &(struct job_usage){0}, true);
    call_with_pass(SYS_kill, 0, SIGKILL, 0, 0, 0);
    leave(0);
}

void fail_step(const char *step)
{
    struct spawner_report report = {.kind = REPORT_FAULT, .fault_errno = errno};
    memcpy(report.fault_step, step, smaller(strlen(step), sizeof report.fault_step - 1));
    control_send(&report);
    tree_end(0, &(struct job_usage){0}, true);
    leave(127);
}

void control_send(const struct spawner_report *report)
{
    if (send(SPAWNER_CONTROL_FD, report, sizeof *report, MSG_NOSIGNAL) != sizeof *report)
        abandon();
}

void control_receive(struct spawner_request *request)
{
    union {
        struct cmsghdr aligned;
        char space[CMSG_SPACE(JOB_FD_COUNT * sizeof(int))];
    } attached;
    struct iovec part = {request, sizeof *request};
    struct msghdr message = {.msg_iov = &part,
                             .msg_iovlen = 1,
                             .msg_control = &attached,
                             .msg_controllen = sizeof attached};
    if (recvmsg(SPAWNER_CONTROL_FD, &message, 0) != sizeof *request)
        abandon();
    errno = EMFILE;
    require(!(message.msg_flags & MSG_CTRUNC), "receive the job's descriptors");
}

int keep_fd(int fd)
{
    if (fd < 0 || fd > SPAWNER_CONTROL_FD)
        return fd;
    int kept = fcntl(fd, F_DUPFD_CLOEXEC, SPAWNER_CONTROL_FD + 1);
    close(fd);
    return kept;
}

void close_fds(unsigned first, unsigned last)
{
    if (call_directly(SYS_close_range, first, last, 0, 0) == 0)
        return;
    struct rlimit open_files;
    require(getrlimit(RLIMIT_NOFILE, &open_files) == 0, "count descriptors");
    for (unsigned fd = first; fd <= last && fd < open_files.rlim_cur; fd++)
        close((int)fd);
}
