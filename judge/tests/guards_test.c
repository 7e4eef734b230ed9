/* Guards whose loss another layer would hide, each looked at by itself. */
#include <arpa/inet.h>
#include <signal.h>
#include <sys/wait.h>

#include "harness/sandbox/landlock_abi.h"
#include "judge/tests/host.h"
#include "judge/tests/problems.h"

SUITE_IN_FOLDER(guards);

#define TWO_CASES "function: int f(int n)\ncases: [{n: 0, expected: 0}, {n: 1, expected: 0}]\n"

/* Tries each word of the spawner's data as the pass, on a harmless call. */
Test(guards, a_case_cannot_find_the_pass)
{
    const char *source =
        "#define _GNU_SOURCE\n#include <link.h>\n#include <sys/prctl.h>\n#include <sys/syscall.h>\n"
        "#include <unistd.h>\n"
        "static int search(struct dl_phdr_info *in, size_t size, void *unused) {\n"
        "  for (const ElfW(Phdr) *p = in->dlpi_phdr; p < in->dlpi_phdr + in->dlpi_phnum; p++) {\n"
        "    const long *words = (void *)((in->dlpi_addr + p->p_vaddr) & ~7UL);\n"
        "    for (size_t i = 0; p->p_type == PT_LOAD && p->p_flags & PF_W && i < p->p_memsz / 8; "
        "i++)\n"
        "      if (syscall(SYS_prctl, PR_SET_DUMPABLE, 1, 0, 0, 0, words[i]) == 0) return 2;\n"
        "  }\n  return 1;\n}\n"
        "int f(int n) { return dl_iterate_phdr(search, 0) - 1; }\n";
    expect_verdict(grade(TWO_CASES, source, ""), "AC", "");
    expect_verdict(grade(TWO_CASES, source, "--sandbox none"), "WA", "got 1");
}

/* The first case makes the spawner read a word of its choosing. The second looks for it. */
Test(guards, a_case_leaves_nothing_on_the_spawners_stack)
{
    const char *source = "#include <sys/stat.h>\nextern char **environ;\n"
                         "int f(int n) {\n"
                         "  static volatile char shifted[] = \"mfgu.cz.uif.gjstu\";\n"
                         "  static char word[3000];\n"
                         "  for (int i = 0; !n && i < 2999; i++) word[i] = shifted[i % 17] - 1;\n"
                         "  if (!n) return chmod(word, 0600) == 0 && 0;\n"
                         "  volatile char *top = __builtin_frame_address(0);\n"
                         "  for (volatile char *at = top - 40000; at < environ[0] - 20; at++) {\n"
                         "    int same = 0;\n"
                         "    while (shifted[same] && at[same] + 1 == shifted[same]) same++;\n"
                         "    if (!shifted[same]) return 1;\n"
                         "  }\n  return 0;\n}\n";
    expect_verdict(grade(TWO_CASES, source, "-j 1"), "AC", "");
}

Test(guards, with_namespaces_a_case_has_its_own_of_each_kind)
{
    if (!host_offers("namespaces"))
        cr_skip_test("this machine has no namespaces");
    static const char *const kinds[] = {"net", "pid", "mnt", "uts", "user"};
    const char *suite = "function: bool shares(char *link, char *ours)\ncases:\n";
    for (size_t i = 0; i < COUNT_OF(kinds); i++) {
        char ours[64] = "";
        const char *link = format("/proc/self/ns/%s", kinds[i]);
        cr_assert_gt(readlink(link, ours, sizeof ours - 1), 0);
        suite = format("%s  - {link: %s, ours: '%s', expected: false}\n", suite, link, ours);
    }
    const char *source = "#include <unistd.h>\nbool shares(char *link, char *ours) {\n"
                         "  char own[64] = \"\";\n"
                         "  return readlink(link, own, 63) < 0 || strcmp(own, ours) == 0;\n}\n";
    expect_verdict(grade(suite, source, "--sandbox namespaces"), "AC", "");
}

/* As the same user, and with no layer that would hide it anyway. The case is the control. */
Test(guards, the_spawners_memory_is_closed_to_its_own_user)
{
    host_become_ordinary_user();
    const char *source = "#include <fcntl.h>\n#include <unistd.h>\n"
                         "int f(int n) {\n  char path[64];\n"
                         "  sprintf(path, \"/proc/%d/environ\", n ? getppid() : getpid());\n"
                         "  return (open(path, O_RDONLY) >= 0) == n;\n}\n";
    expect_verdict(grade(TWO_CASES, source, "--sandbox none"), "AC", "");
}

/* Seccomp lets no case make a socket, so the ruleset is tried in a program of its own. */
Test(guards, landlock_alone_refuses_tcp)
{
    if (landlock_abi() < LANDLOCK_NETWORK_ABI)
        cr_skip_test("this kernel's Landlock knows nothing of the network");
    write_file(
        "probe.c",
        "#include <arpa/inet.h>\n#include <sys/prctl.h>\n"
        "#include \"harness/sandbox/spawner/landlock.c\"\n"
        "void fail_step(const char *step) { _exit(9); }\nint keep_fd(int fd) { return fd; }\n"
        "static int binds(void) {\n"
        "  struct sockaddr_in at = {AF_INET, 0, {htonl(INADDR_LOOPBACK)}};\n"
        "  return bind(socket(AF_INET, SOCK_STREAM, 0), (void *)&at, sizeof at) == 0;\n}\n"
        "int main(void) {\n  static struct spawner spawner = {.stage = \".\", .work = \".\"};\n"
        "  int before = binds();\n  prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0);\n"
        "  syscall(SYS_landlock_restrict_self, landlock_prepare(&spawner), 0);\n"
        "  return 2 * before + binds();\n}\n");
    struct run run = shell(
        "gcc -D_GNU_SOURCE -I\"$PROJECT\" probe.c \"$PROJECT/harness/base/basics.c\" && ./a.out");
    cr_expect_eq(run.status, 2, "status %d: %s", run.status, run.err);
}

Test(guards, a_large_input_is_not_among_a_cases_own_files)
{
    cr_assert_eq(shell("head -c 20000000 /dev/zero | tr '\\0' a >large").status, 0);
    const char *source = "#include <sys/stat.h>\nint main(void) {\n  struct stat status;\n"
                         "  fchmod(0, 0601);\n  fstat(0, &status);\n"
                         "  puts((status.st_mode & 0777) == 0601 ? \"escaped\" : \"held\");\n}\n";
    const char *suite = "cases: [{input_file: large, expected: held}]\n";
    setenv("TMPDIR", "/tmp", 1);
    expect_verdict(grade(suite, source, ""), "AC", "");
    expect_verdict(grade(suite, source, "--sandbox none"), "WA", "");
}

Test(guards, the_spawner_does_for_a_case_no_more_than_it_may)
{
    if (!host_has_referee())
        cr_skip_test("this kernel cannot refer calls");
    const char *source =
        "#include <sys/resource.h>\n#include <sys/stat.h>\n#include <unistd.h>\n"
        "int f(int n) {\n  struct stat status;\n  struct rlimit core;\n  fclose(fopen(\"own\", "
        "\"w\"));\n"
        "  chmod(\"own\", 06755);\n  stat(\"own\", &status);\n  getrlimit(RLIMIT_CORE, &core);\n"
        "  if (n) return core.rlim_max > 1 || setrlimit(RLIMIT_CORE, &(struct rlimit){0}) == 0;\n"
        "  return (status.st_mode & 06000) || truncate(\"own\", 1L << 30) == 0 || errno != "
        "EFBIG;\n}\n";
    expect_verdict(grade(TWO_CASES, source, host_offers("landlock") ? "--sandbox landlock" : ""),
                   "AC", "");
}

Test(guards, a_sealed_folder_cannot_be_opened_up)
{
    write_files("p/problem.yaml",
                "problem_format_version: 2023-07-draft\nname: P\nlimits: {time_limit: 2}\n",
                "p/data/secret/1.in", "\n", "p/data/secret/1.files/given", "x",
                "p/data/secret/1.ans", "held\n", "a.c",
                "#include <sys/stat.h>\nint main(void) {\n  chmod(\".\", 0700);\n  "
                "chmod(\"given\", 0600);\n"
                "  puts(!fopen(\"given\", \"r\") || fopen(\"given\", \"w\") || fopen(\"new\", "
                "\"w\") ? \"escaped\" : \"held\");\n}\n",
                NULL);
    expect_verdict(shell("rookjudge grade p a.c --format json"), "AC", "");
}

/* The grader is stopped, so that it cannot be the one to end the case. */
Test(guards, a_case_dies_with_its_spawner)
{
    write_files(
        "suite.yaml", "limits: {wall: 60s}\ncases: [{input: \"\", expected: \"\"}]\n", "a.c",
        format("#include <unistd.h>\nint main(void) {\n  FILE *out = fopen(\"%s/draft\", \"w\");\n"
               "  fprintf(out, \"%%d %%d\", getppid(), getpid());\n  fclose(out);\n"
               "  rename(\"%s/draft\", \"%s/ids\");\n  sleep(50);\n}\n",
               test_folder(), test_folder(), test_folder()),
        NULL);
    pid_t grader = host_start("exec rookjudge grade suite.yaml a.c --sandbox none >/dev/null 2>&1");
    for (int waits = 0; waits < 6000 && access("ids", F_OK) != 0; waits++)
        usleep(5000);
    char *rest = NULL;
    pid_t spawner = (pid_t)strtol(read_file("ids"), &rest, 10), job = (pid_t)strtol(rest, NULL, 10);
    cr_assert(spawner > 1 && job > 1);
    kill(grader, SIGSTOP);
    kill(spawner, SIGKILL);
    int status = 0;
    for (int waits = 0; waits < 6000 && waitpid(job, &status, 0) < 0;
         waits++) /* until it is our orphan */
        usleep(5000);
    cr_expect_eq(status, SIGKILL);
    kill(grader, SIGKILL);
    host_wait(grader);
}

Test(guards, a_lone_file_does_not_reach_the_next_case)
{
    const char *source =
        "int f(int n) { return fopen(\"note\", \"r\") || !fopen(\"note\", \"w\"); }\n";
    expect_verdict(grade(TWO_CASES, source, "-j 1"), "AC", "");
    expect_verdict(grade(TWO_CASES, source, "-j 1 --sandbox none"), "AC", "");
}

/* It ends before the spawner's first look, unless the machine is busy. */
Test(guards, a_brief_peak_of_memory_is_caught)
{
    const char *source =
        "int f(int n) {\n  static volatile char block[2 << 20];\n"
        "  for (int i = 0; i < sizeof block; i += 4096) block[i] = 1;\n  return 0;\n}\n";
    cr_expect_str_eq(verdicts_of(grade(TWO_CASES, source, "--limit memory=2MiB"), NULL), "MLE MLE");
}
