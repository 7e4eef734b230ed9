/* What a case gets for each system call that it must not have. */
#include <errno.h>
#include <seccomp.h>

#include "harness/base/text.h"
#include "judge/tests/host.h"

SUITE_IN_FOLDER(policy);

/* With these arguments, a call that got through would only fail, and with another error. */
static const char caller[] =
    "#include <unistd.h>\n"
    "int call(int number)\n"
    "{\n"
    "    const long bad = -4099;\n"
    "    return syscall(number, bad, bad, bad, bad, bad, bad) < 0 ? errno : 0;\n"
    "}\n";

static json_t *make_calls(const char *names, int expected_errno)
{
    SCOPED_BUFFER(suite);
    buffer_add_text(&suite, "function: int call(int number)\ncases:\n");
    for (struct bytes rest = bytes_of(names), word; text_next_word(&rest, &word);) {
        const char *name = arena_text(&test_arena, word);
        int number = seccomp_syscall_resolve_name(name);
        cr_assert_geq(number, 0, "there is no call %s", name);
        buffer_printf(&suite, "  - {name: %s, number: %d, expected: %d}\n", name, number,
                      expected_errno);
    }
    return candidate_named(grade(buffer_text(&suite), caller, ""), NULL);
}

static void expect_each(json_t *candidate, const char *verdict, bool is_named)
{
    for (size_t i = 0; i < json_array_size(json_object_get(candidate, "cases")); i++) {
        json_t *test = case_at(candidate, i);
        cr_expect_str_eq(text_at(test, "verdict"), verdict, "%s: %s", text_at(test, "name"),
                         text_at(test, "message"));
        if (is_named)
            expect_contains(text_at(test, "message"), text_at(test, "name"));
    }
    cr_expect_str_eq(text_at(candidate, "verdict"), verdict, "%s", reason_of(candidate));
}

Test(policy, forbidden_calls_end_the_case_and_are_named)
{
    expect_each(make_calls("socket socketpair connect bind sendmsg execve execveat ptrace "
                           "process_vm_readv process_vm_writev pidfd_open pidfd_getfd "
                           "pidfd_send_signal prlimit64 unshare setns chroot mount umount2 "
                           "pivot_root seccomp bpf perf_event_open userfaultfd memfd_create "
                           "memfd_secret vmsplice shmget semget msgget mq_open add_key request_key "
                           "keyctl inotify_init1 fanotify_init open_by_handle_at setuid setgid "
                           "setresuid setgroups",
                           0),
                "RF", host_has_referee());
}

Test(policy, signals_to_others_are_forbidden_by_every_call)
{
    if (!host_has_referee())
        cr_skip_test("this kernel cannot refer calls");
    expect_each(make_calls("kill tkill tgkill rt_sigqueueinfo rt_tgsigqueueinfo", 0), "RF", true);
}

Test(policy, calls_that_ordinary_programs_try_only_fail)
{
    expect_each(make_calls("truncate setpriority sched_setaffinity sched_setattr ioprio_set "
                           "setpgid mlock mlockall splice",
                           EPERM),
                "AC", false);
    expect_each(make_calls("setxattr fremovexattr listxattr fallocate", EOPNOTSUPP), "AC", false);
}

Test(policy, calls_without_a_rule_seem_not_to_exist)
{
    expect_each(make_calls("clone3 openat2 io_uring_setup io_uring_enter io_setup mknodat ioctl "
                           "fcntl prctl madvise",
                           ENOSYS),
                "AC", false);
}
