#include "judge/tests/host.h"

#include <errno.h>
#include <grp.h>
#include <linux/seccomp.h>
#include <sched.h>
#include <seccomp.h>
#include <signal.h>
#include <spawn.h>
#include <sys/prctl.h>
#include <sys/wait.h>

#include "harness/sandbox/confinement.h"

void host_become_ordinary_user(void)
{
    enum { NOBODY = 65534 };
    if (geteuid() != 0)
        return;
    struct run copied = shell("mkdir .bin && cp \"$ROOKJUDGE\" .bin/ && chown -R %d .", NOBODY);
    cr_assert_eq(copied.status, 0, "%s", copied.err);
    setenv("PATH", format("%s/.bin:%s", test_folder(), getenv("PATH")), 1);
    cr_assert(setgroups(0, NULL) == 0 && setgid(NOBODY) == 0 && setuid(NOBODY) == 0);
    prctl(PR_SET_DUMPABLE, 1, 0, 0, 0);
}

/* Only where the argument has the flag, if that is not 0. */
static void deny(int call, int error_number, unsigned argument, uint64_t flag)
{
    const struct scmp_arg_cmp when = {argument, SCMP_CMP_MASKED_EQ, flag, flag};
    seccomp_api_set(1); /* the level that the product forces cannot load a filter */
    scmp_filter_ctx filter = seccomp_init(SCMP_ACT_ALLOW);
    seccomp_attr_set(filter, SCMP_FLTATR_ACT_BADARCH, SCMP_ACT_ALLOW);
    cr_assert_eq(seccomp_rule_add_array(filter, SCMP_ACT_ERRNO((unsigned)error_number), call,
                                        flag != 0, &when),
                 0);
    cr_assert_eq(seccomp_load(filter), 0);
    seccomp_release(filter);
}

void host_deny_namespaces(void)
{
    deny(SCMP_SYS(clone), EPERM, 0, CLONE_NEWUSER);
    deny(SCMP_SYS(clone3), ENOSYS, 0, 0);
    deny(SCMP_SYS(unshare), EPERM, 0, 0);
    deny(SCMP_SYS(mount), EPERM, 0, 0);
}

void host_deny_landlock(void)
{
    deny(SCMP_SYS(landlock_create_ruleset), ENOSYS, 0, 0);
}

void host_deny_referee(void)
{
    deny(SCMP_SYS(seccomp), EINVAL, 1, SECCOMP_FILTER_FLAG_NEW_LISTENER);
}

void host_deny_tracing(void)
{
    deny(SCMP_SYS(ptrace), EPERM, 0, 0);
}

static bool opens(enum sandbox_mode mode, bool with_referee)
{
    SCOPED_ERROR(why_not);
    struct confinement *confinement = confinement_open(mode, &why_not);
    bool works = confinement && (confinement->has_referee || !with_referee);
    confinement_close(confinement);
    return works;
}

bool host_offers(const char *mode)
{
    return opens(same_text(mode, "namespaces") ? SANDBOX_NAMESPACES
                 : same_text(mode, "landlock") ? SANDBOX_LANDLOCK
                                               : SANDBOX_AUTO,
                 false);
}

bool host_has_referee(void)
{
    return opens(SANDBOX_AUTO, true);
}

pid_t host_start(const char *line)
{
    const char *words[] = {"sh", "-c", line, NULL};
    /* A shell's background jobs ignore SIGINT, and the tests may be one. */
    posix_spawnattr_t attributes;
    sigset_t all;
    sigfillset(&all);
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setsigdefault(&attributes, &all);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSIGDEF);
    pid_t pid = 0;
    cr_assert_eq(prctl(PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0), 0);
    cr_assert_eq(posix_spawn(&pid, "/bin/sh", NULL, &attributes, (char *const *)words, environ), 0);
    posix_spawnattr_destroy(&attributes);
    return pid;
}

int host_wait(pid_t pid)
{
    int status = 0;
    cr_assert_eq(waitpid(pid, &status, 0), pid);
    return WIFSIGNALED(status) ? 128 + WTERMSIG(status) : WEXITSTATUS(status);
}

void host_expect_no_survivors(void)
{
    uint64_t deadline_us = monotonic_us() + 20 * SECOND_US;
    while (waitpid(-1, NULL, WNOHANG) >= 0 && monotonic_us() < deadline_us)
        usleep(2000);
    cr_expect_lt(waitpid(-1, NULL, WNOHANG), 0, "a process has survived");
}

void expect_candidate(struct run run, const char *name, const char *verdicts, const char *words)
{
    json_t *candidate = candidate_named(run, name);
    const char *verdict = text_at(candidate, "verdict");
    SCOPED(release_memory) char *layers = json_dumps(json_object_get(run.json, "sandbox"), 0);
    cr_expect(strstr(verdicts, verdict) && strstr(reason_of(candidate), words),
              "%s under %s: wanted %s with \"%s\", got %s: %.600s", name, layers, verdicts, words,
              verdict, reason_of(candidate));
}
