#include "harness/sandbox/policy.h"

#include <errno.h>
#include <fcntl.h>
#include <linux/filter.h>
#include <sched.h>
#include <seccomp.h>
#include <sys/ioctl.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <sys/stat.h>

#include "harness/base/files.h"
#include "harness/base/text.h"
#include "harness/sandbox/kernel_abi.h"
#include "harness/sandbox/protocol.h"

enum treatment {
    ALLOW,
    REFUSE,      /* fails with EPERM, and the referee notes it for the report */
    PROBE,       /* fails with EPERM, unnoted: libc and runtimes try these and carry on */
    UNSUPPORTED, /* fails as on a file system that lacks it, which libraries allow for */
    OWN_FILES,   /* the referee does it, in the working folder only; else it is a success that does
                    nothing */
    /* As OWN_FILES. With no referee it is allowed on read-only mounts, as C++ cannot copy a file
     * without it. */
    OWN_MODE,
    FORBID,     /* ends the run, which is then reported as forbidden */
    REFER,      /* the referee decides; allowed if there is none */
    SIGNAL,     /* the referee allows it on the caller itself */
    FORK,       /* allowed to a compiler, counted for a tree, and forbidden to any other job */
    TREES_ONLY, /* allowed to a compiler and to a tree */
    SESSION,    /* allowed to a tree, and refused to any other job */
    EXIT,       /* the referee reads the clock of a tree's process */
    SHARED,     /* shared memory: the referee adds up a tree's; forbidden to any other job */
    PIDFD,      /* ENOSYS for a tree, whose libraries try these to wait; else forbidden */
    NETWORK,    /* forbidden, but only refused to a runtime that probes sockets */
};

/* Beside the treatment: the spawner may make this call whatever the rule says, with its pass. */
enum { OR_PASS = 0x100 };

struct rule {
    unsigned treatment;
    const char *calls;
    struct scmp_arg_cmp when; /* always, if it is zero */
};

#define IS(index, value)             \
    {                                \
        index, SCMP_CMP_EQ, value, 0 \
    }
#define IS_NOT(index, value)         \
    {                                \
        index, SCMP_CMP_NE, value, 0 \
    }
#define AT_MOST(index, value)        \
    {                                \
        index, SCMP_CMP_LE, value, 0 \
    }
#define ABOVE(index, value)          \
    {                                \
        index, SCMP_CMP_GT, value, 0 \
    }
#define BITS(index, mask, value)               \
    {                                          \
        index, SCMP_CMP_MASKED_EQ, mask, value \
    }
#define INT_IS(index, value) BITS(index, UINT32_MAX, value)
#define ALWAYS \
    {          \
        0      \
    }

/* How glibc asks whether a name service cache is running. */
#define NSCD_SOCKET (SOCK_STREAM | SOCK_CLOEXEC | SOCK_NONBLOCK)

/* A call that no rule matches fails with ENOSYS, as if the kernel were older. That covers calls
 * yet to be invented, and clone3 and openat2, whose flags a filter cannot see. Names that this
 * architecture lacks are passed over. */
static const struct rule rules[] = {
    {ALLOW, "read readv pread64 preadv preadv2 write writev pwrite64 pwritev pwritev2", ALWAYS},
    {ALLOW, "close close_range dup dup2 dup3 lseek pipe pipe2 sendfile eventfd2", ALWAYS},
    {ALLOW, "poll ppoll select pselect6 epoll_create1 epoll_ctl epoll_wait epoll_pwait", ALWAYS},
    {ALLOW, "epoll_create epoll_pwait2 eventfd signalfd signalfd4", ALWAYS},
    {ALLOW, "timerfd_create timerfd_settime timerfd_gettime", ALWAYS},
    {ALLOW, "timer_create timer_settime timer_gettime timer_getoverrun timer_delete", ALWAYS},
    /* The only sockets that there are come in connected pairs. */
    {ALLOW, "recvfrom getsockname getpeername getsockopt shutdown", ALWAYS},
    {ALLOW, "stat lstat fstat newfstatat statx statfs fstatfs access faccessat faccessat2", ALWAYS},
    {ALLOW, "readlink readlinkat getcwd chdir fchdir getdents getdents64 umask fadvise64", ALWAYS},
    {ALLOW, "creat mkdir mkdirat rmdir unlink unlinkat rename renameat renameat2", ALWAYS},
    {ALLOW, "link linkat symlink symlinkat ftruncate fsync fdatasync", ALWAYS},
    {ALLOW, "brk munmap mremap mprotect msync mincore membarrier", ALWAYS},
    {EXIT | OR_PASS, "exit_group", ALWAYS},
    {ALLOW, "exit wait4 waitid futex set_robust_list set_tid_address rseq", ALWAYS},
    {ALLOW, "rt_sigaction rt_sigprocmask rt_sigreturn rt_sigpending rt_sigsuspend", ALWAYS},
    {ALLOW, "rt_sigtimedwait sigaltstack restart_syscall pause alarm getitimer setitimer", ALWAYS},
    {ALLOW, "clock_gettime clock_getres gettimeofday time times nanosleep clock_nanosleep", ALWAYS},
    {ALLOW, "getpid getppid gettid getuid geteuid getgid getegid getresuid getresgid", ALWAYS},
    {ALLOW, "getgroups getpgrp getpgid getsid getrusage getrlimit uname sysinfo getrandom", ALWAYS},
    {ALLOW, "sched_yield sched_getaffinity sched_getparam sched_getscheduler getcpu", ALWAYS},
    {ALLOW, "sched_get_priority_min sched_get_priority_max getpriority arch_prctl", ALWAYS},
    /* The spawner's own needs. They can only lessen a process's rights, or need a socket. */
    {ALLOW, "landlock_create_ruleset landlock_add_rule landlock_restrict_self", ALWAYS},
    {ALLOW, "capget capset recvmsg sendto", ALWAYS},

    {ALLOW, "ioctl", INT_IS(1, SECCOMP_IOCTL_NOTIF_RECV)},
    {ALLOW, "ioctl", INT_IS(1, SECCOMP_IOCTL_NOTIF_SEND)},

    /* Before Linux 6.2, Landlock lets a file be emptied unless it is opened for writing. */
    {ALLOW, "open", BITS(1, O_TRUNC, 0)},
    {ALLOW, "open", BITS(1, O_TRUNC | O_ACCMODE, O_TRUNC | O_WRONLY)},
    {ALLOW, "open", BITS(1, O_TRUNC | O_ACCMODE, O_TRUNC | O_RDWR)},
    {ALLOW, "openat", BITS(2, O_TRUNC, 0)},
    {ALLOW, "openat", BITS(2, O_TRUNC | O_ACCMODE, O_TRUNC | O_WRONLY)},
    {ALLOW, "openat", BITS(2, O_TRUNC | O_ACCMODE, O_TRUNC | O_RDWR)},
    /* Landlock governs none of these. */
    {OWN_FILES | OR_PASS, "utimensat fchmodat", ALWAYS},
    {OWN_FILES | OR_PASS, "fchmod", AT_MOST(0, JOB_ERRORS_FD)},
    {OWN_MODE | OR_PASS, "fchmod", ABOVE(0, JOB_ERRORS_FD)},
    {OWN_FILES, "chmod chown fchown lchown fchownat flock", ALWAYS},
    {OWN_FILES, "fcntl", IS(1, F_SETLK)},
    {OWN_FILES, "fcntl", IS(1, F_SETLKW)},
    {OWN_FILES, "fcntl", IS(1, F_OFD_SETLK)},
    {OWN_FILES, "fcntl", IS(1, F_OFD_SETLKW)},
    {REFER, "fcntl", IS(1, F_GETLK)},
    {REFER, "fcntl", IS(1, F_OFD_GETLK)},
    {REFUSE | OR_PASS, "truncate", ALWAYS}, /* the referee does this too, but it cannot be faked */
    {REFUSE, "utime utimes futimesat splice tee", ALWAYS},
    {UNSUPPORTED, "getxattr lgetxattr fgetxattr listxattr llistxattr flistxattr fallocate", ALWAYS},
    {UNSUPPORTED, "setxattr lsetxattr fsetxattr removexattr lremovexattr fremovexattr", ALWAYS},
    {ALLOW, "mknod", BITS(1, S_IFMT, S_IFIFO)},
    {ALLOW, "mknodat", BITS(2, S_IFMT, S_IFIFO)},

    {ALLOW, "fcntl", AT_MOST(1, F_SETFL)},
    {ALLOW, "fcntl", IS(1, F_DUPFD_CLOEXEC)},
    {ALLOW, "ioctl", INT_IS(1, TCGETS)},
    {ALLOW, "ioctl", INT_IS(1, TIOCGWINSZ)},
    /* The only terminal within reach is the job's own. */
    {ALLOW, "ioctl", INT_IS(1, TCSETS)},
    {ALLOW, "ioctl", INT_IS(1, TCSETSW)},
    {ALLOW, "ioctl", INT_IS(1, TCSETSF)},
    {ALLOW, "ioctl", INT_IS(1, TCFLSH)},
    {ALLOW, "ioctl", INT_IS(1, TIOCGPGRP)},
    {ALLOW, "ioctl", INT_IS(1, TIOCSPGRP)},
    {PROBE | OR_PASS, "ioctl", INT_IS(1, TIOCSCTTY)},
    {ALLOW, "ioctl", INT_IS(1, FIONREAD)},
    {ALLOW, "ioctl", INT_IS(1, FIONBIO)},
    {ALLOW, "ioctl", INT_IS(1, FIOCLEX)},
    {ALLOW, "ioctl", INT_IS(1, FIONCLEX)},
    {ALLOW, "madvise", AT_MOST(2, MADV_DODUMP)},
    {ALLOW, "prctl", IS(0, PR_SET_NAME)},
    {ALLOW, "prctl", IS(0, PR_GET_NAME)},
    {PROBE | OR_PASS, "prctl", IS(0, PR_SET_PDEATHSIG)},
    {PROBE | OR_PASS, "prctl", IS(0, PR_SET_DUMPABLE)},
    {REFER, "setrlimit", ALWAYS},
    {FORBID, "prlimit64", IS_NOT(0, 0)},

    {REFER | OR_PASS, "clone", BITS(0, CLONE_THREAD, CLONE_THREAD)},
    {FORK | OR_PASS, "clone", BITS(0, CLONE_THREAD | CLONE_FORBIDDEN_FLAGS, 0)},
    {FORBID, "clone", BITS(0, CLONE_THREAD | CLONE_NEWUSER, CLONE_NEWUSER)},
    {TREES_ONLY | OR_PASS, "execve", ALWAYS},
    {FORK, "fork vfork", ALWAYS},
    {SESSION, "setsid setpgid", ALWAYS},
    {SIGNAL | OR_PASS, "kill", ALWAYS},
    {SIGNAL, "tkill tgkill rt_sigqueueinfo rt_tgsigqueueinfo", ALWAYS},
    {REFUSE, "setpriority sched_setaffinity sched_setparam sched_setscheduler", ALWAYS},
    {REFUSE, "sched_setattr ioprio_set mlock mlock2 mlockall personality", ALWAYS},
    {REFUSE, "setsockopt", ALWAYS},

    {PROBE, "socket", IS(1, NSCD_SOCKET)},
    {NETWORK, "socket", IS_NOT(1, NSCD_SOCKET)},
    {FORBID, "connect bind listen accept accept4 sendmsg sendmmsg", ALWAYS},
    {FORBID, "execveat process_vm_readv process_vm_writev kcmp", ALWAYS},
    {FORBID | OR_PASS, "ptrace", ALWAYS},
    {PIDFD, "pidfd_open pidfd_send_signal", ALWAYS},
    {FORBID, "pidfd_getfd process_madvise", ALWAYS},
    {FORBID, "unshare setns chroot pivot_root seccomp bpf perf_event_open userfaultfd", ALWAYS},
    {FORBID, "fsopen fsmount open_tree move_mount open_by_handle_at", ALWAYS},
    {FORBID | OR_PASS, "mount umount2", ALWAYS},
    /* make sets its ids to what they are, and with no capabilities it can set no others. */
    {TREES_ONLY, "setuid setgid setreuid setregid setresuid setresgid", ALWAYS},
    {FORBID, "setgroups", ALWAYS},
    {FORBID, "reboot kexec_load init_module finit_module delete_module swapon swapoff", ALWAYS},
    {FORBID, "settimeofday clock_settime sethostname setdomainname syslog acct", ALWAYS},
    /* Memory that is not resident in the process, or that outlives it. */
    {FORBID, "memfd_create memfd_secret vmsplice shmget shmat shmctl", ALWAYS},
    {FORBID, "semget semop semctl msgget msgsnd msgrcv msgctl mq_open mq_unlink", ALWAYS},
    {FORBID, "add_key request_key keyctl inotify_init inotify_init1 fanotify_init", ALWAYS},
    {SHARED, "mmap", BITS(3, MAP_SHARED | MAP_ANONYMOUS, MAP_SHARED | MAP_ANONYMOUS)},
    {ALLOW, "mmap", BITS(3, MAP_SHARED | MAP_ANONYMOUS, MAP_SHARED)},
};

/* libseccomp before 2.5 has no name for a notification, so this stands for one until the end. */
#define REFERRAL SCMP_ACT_TRACE(0)
#define ABSENT SCMP_ACT_ERRNO(ENOSYS)

static uint32_t action_for(unsigned treatment, const struct policy_options *options)
{
    const uint32_t refusal = SCMP_ACT_ERRNO(EPERM);
    bool refers = options->has_referee;
    switch (treatment) {
    case ALLOW:
        return SCMP_ACT_ALLOW;
    case REFER:
        return refers ? REFERRAL : SCMP_ACT_ALLOW;
    case REFUSE:
        return refers ? REFERRAL : refusal;
    case UNSUPPORTED:
        return SCMP_ACT_ERRNO(EOPNOTSUPP);
    case OWN_MODE:
        return action_for(!refers && !options->runs_tools && options->has_own_mounts ? ALLOW
                                                                                     : OWN_FILES,
                          options);
    case OWN_FILES:
        return refers ? REFERRAL : SCMP_ACT_ERRNO(0);
    case SIGNAL:
        return refers ? REFERRAL : options->signals_stay_inside ? SCMP_ACT_ALLOW : refusal;
    case FORK:
        return action_for(options->runs_tools   ? ALLOW
                          : options->runs_trees ? REFER
                                                : FORBID,
                          options);
    case TREES_ONLY:
        return action_for(options->runs_tools || options->runs_trees ? ALLOW : FORBID, options);
    case SESSION:
        return action_for(options->runs_trees ? ALLOW : REFUSE, options);
    case EXIT:
        return action_for(options->runs_trees && !options->traces ? REFER : ALLOW, options);
    case SHARED:
        return action_for(options->runs_trees ? REFER : FORBID, options);
    case PIDFD:
        return options->runs_trees ? ABSENT : action_for(FORBID, options);
    case NETWORK:
        return action_for(options->probes_sockets ? PROBE : FORBID, options);
    case FORBID:
        return options->runs_tools ? refusal : refers ? REFERRAL : SCMP_ACT_KILL_PROCESS;
    default:
        return refusal;
    }
}

static int add_call(scmp_filter_ctx filter, int call, const struct rule *rule,
                    const struct policy_options *options)
{
    uint32_t action = action_for(rule->treatment & ~(unsigned)OR_PASS, options);
    struct scmp_arg_cmp conditions[2] = {rule->when};
    unsigned count = rule->when.op ? 1 : 0;
    if ((rule->treatment & OR_PASS) && action != SCMP_ACT_ALLOW) {
        conditions[count++] = (struct scmp_arg_cmp)IS(5, options->pass);
        int status = seccomp_rule_add_array(filter, SCMP_ACT_ALLOW, call, count, conditions);
        if (status != 0)
            return status;
        conditions[count - 1].op = SCMP_CMP_NE;
    }
    return action == ABSENT ? 0 : seccomp_rule_add_array(filter, action, call, count, conditions);
}

/* Negative if this architecture lacks it. An old libseccomp does not know the newest. */
static int number_of(struct bytes word)
{
    static const struct {
        const char *name;
        int number;
    } newest[] = {{"close_range", SYS_close_range},
                  {"landlock_create_ruleset", SYS_landlock_create_ruleset},
                  {"landlock_add_rule", SYS_landlock_add_rule},
                  {"landlock_restrict_self", SYS_landlock_restrict_self}};
    char name[32] = "";
    memcpy(name, word.data, smaller(word.size, sizeof name - 1));
    for (size_t i = 0; i < COUNT_OF(newest); i++)
        if (same_text(name, newest[i].name))
            return newest[i].number;
    return seccomp_syscall_resolve_name(name);
}

static int add_rule(scmp_filter_ctx filter, const struct rule *rule,
                    const struct policy_options *options)
{
    struct bytes rest = bytes_of(rule->calls), word;
    int status = 0;
    while (status == 0 && text_next_word(&rest, &word))
        if (number_of(word) >= 0)
            status = add_call(filter, number_of(word), rule, options);
    return status;
}

/* Where `when` holds, allows the call up to a bound on one argument, and refers it above that. */
static int add_bounded(scmp_filter_ctx filter, int call, struct scmp_arg_cmp when,
                       struct scmp_arg_cmp bound, const struct policy_options *options)
{
    struct scmp_arg_cmp conditions[] = {when, bound};
    int status = seccomp_rule_add_array(filter, SCMP_ACT_ALLOW, call, 2, conditions);
    conditions[1].op = SCMP_CMP_GT;
    return status ? status
                  : seccomp_rule_add_array(filter, action_for(REFER, options), call, 2, conditions);
}

/* The referee notes a request that cannot be met, so that the crash after it is called MLE. */
static int add_private_mappings(scmp_filter_ctx filter, const struct policy_options *options)
{
    const struct scmp_arg_cmp is_private = BITS(3, MAP_SHARED | MAP_HUGETLB, 0);
    const struct scmp_arg_cmp fits = AT_MOST(1, options->machine_memory_bytes);
    return add_bounded(filter, SCMP_SYS(mmap), is_private, fits, options);
}

static int add_own_limits(scmp_filter_ctx filter, const struct policy_options *options)
{
    const struct scmp_arg_cmp on_itself = IS(0, 0), only_reads = AT_MOST(2, 0);
    return add_bounded(filter, SCMP_SYS(prlimit64), on_itself, only_reads, options);
}

/* A pair of local streams is a two-way pipe: neither end can be aimed at anything else. */
static int add_socket_pairs(scmp_filter_ctx filter, const struct policy_options *options)
{
    enum { TYPE_BITS = 0xf }; /* the rest are flags */
    const struct scmp_arg_cmp local = IS(0, AF_UNIX), remote = IS_NOT(0, AF_UNIX);
    uint32_t forbid = action_for(FORBID, options);
    int status = seccomp_rule_add(filter, forbid, SCMP_SYS(socketpair), 1, remote);
    for (unsigned type = SOCK_STREAM; status == 0 && type <= SOCK_SEQPACKET; type++)
        status = seccomp_rule_add(filter, type == SOCK_STREAM ? SCMP_ACT_ALLOW : forbid,
                                  SCMP_SYS(socketpair), 2, local,
                                  (struct scmp_arg_cmp)BITS(1, TYPE_BITS, type));
    return status;
}

static int fill(scmp_filter_ctx filter, const struct policy_options *options)
{
    int status = seccomp_attr_set(filter, SCMP_FLTATR_ACT_BADARCH, SCMP_ACT_KILL_PROCESS);
    for (size_t i = 0; status == 0 && i < COUNT_OF(rules); i++)
        status = add_rule(filter, &rules[i], options);
    if (status == 0)
        status = add_own_limits(filter, options);
    if (status == 0)
        status = add_socket_pairs(filter, options);
    return status ? status : add_private_mappings(filter, options);
}

static void name_referrals(struct buffer *code)
{
    struct sock_filter *program = (struct sock_filter *)code->data;
    for (size_t i = 0; i < code->size / sizeof *program; i++)
        if (program[i].code == (BPF_RET | BPF_K) && program[i].k == REFERRAL)
            program[i].k = SECCOMP_RET_USER_NOTIF;
}

bool policy_compile(const struct policy_options *options, struct buffer *code, struct error *error)
{
    enum { LEVEL_WITH_KILL_PROCESS = 3 };
    seccomp_api_set(LEVEL_WITH_KILL_PROCESS); /* the spawner finds out what the kernel has */
    SCOPED(release_fd) int fd = memfd_create("filter", MFD_CLOEXEC);
    if (fd < 0)
        return error_machine_errno(error, "cannot make the seccomp filter");
    scmp_filter_ctx filter = must_have(seccomp_init(ABSENT));
    int status = fill(filter, options);
    if (status == 0)
        status = seccomp_export_bpf(filter, fd);
    seccomp_release(filter);
    errno = -status;
    if (status != 0 || lseek(fd, 0, SEEK_SET) != 0 || !file_read_fd(fd, MIB, code))
        return error_machine_errno(error, "cannot make the seccomp filter");
    if (!options->traces)
        name_referrals(code);
    return true;
}

void policy_mark_refused(bool *by_number)
{
    for (const struct rule *rule = rules; rule < rules + COUNT_OF(rules); rule++) {
        unsigned treatment = rule->treatment & ~(unsigned)OR_PASS;
        struct bytes rest =
                         bytes_of(treatment == REFUSE || treatment == SESSION ? rule->calls : ""),
                     word;
        while (text_next_word(&rest, &word))
            if (number_of(word) >= 0 && number_of(word) < SANDBOX_CALL_NUMBERS)
                by_number[number_of(word)] = true;
    }
}

void policy_add_call_name(struct buffer *out, int number)
{
    SCOPED(release_memory) char *name = seccomp_syscall_resolve_num_arch(SCMP_ARCH_NATIVE, number);
    if (name)
        buffer_add_text(out, name);
    else
        buffer_printf(out, "system call %d", number);
}
