/* make install, and the script that installs packages. */
#include <sys/stat.h>

#include "harness/base/path.h"
#include "judge/tests/support.h"

SUITE_IN_FOLDER(install);

/* With -o, make takes the program under test as it is. */
static struct run make(const char *goal)
{
    const char *program = getenv("ROOKJUDGE");
    return shell("umask 077; make -s -C \"$PROJECT\" -o '%s' BUILD='%s' DESTDIR=\"$PWD/a root\" "
                 "PREFIX=/opt %s",
                 program, path_folder(&test_arena, program), goal);
}

Test(install, the_installed_file_is_all_that_is_needed)
{
    cr_assert_eq(make("install").status, 0);
    write_file("work/suite.yaml", "function: int f(void)\ncases: [{expected: 1}]\n");
    write_file("work/f.c", "int f(void) { return abs(-1); }\n");
    struct run run = shell("mv 'a root/opt/bin/rookjudge' moved && cd work && "
                           "env -i TMPDIR=$TMPDIR ../moved grade suite.yaml f.c --format json");
    expect_verdict(run, "AC", "");
}

Test(install, a_tilde_in_the_prefix_is_the_home_folder)
{
    expect_contains(make("install DESTDIR= PREFIX='~/my tools' -n").out,
                    format("\"%s/my tools/bin/rookjudge\"", test_folder()));
}

Test(install, uninstall_removes_every_file)
{
    cr_assert_eq(make("install").status, 0);
    static const char *const files[] = {"bin/rookjudge-slurm",
                                        "share/man/man1/rookjudge.1",
                                        "share/man/man1/rookjudge-slurm.1",
                                        "share/bash-completion/completions/rookjudge",
                                        "share/rookjudge/suite.schema.json",
                                        "share/doc/rookjudge/judge/docs/suites.md"};
    for (size_t i = 0; i < COUNT_OF(files); i++)
        cr_expect_eq(access(format("a root/opt/%s", files[i]), R_OK), 0, "%s", files[i]);
    cr_expect_eq(shell("'a root/opt/bin/rookjudge' verify 'a "
                       "root/opt/share/rookjudge/examples/cases/knight.yaml'")
                     .status,
                 0);
    cr_expect_str_empty(shell("find 'a root'/opt/*/* ! -perm -o=r").out);
    cr_assert_eq(make("uninstall").status, 0);
    cr_expect_str_empty(shell("find 'a root' ! -type d -o -name '*rookjudge*'").out);
}

static void mock(const char *name, const char *line)
{
    write_file(format("bin/%s", name), format("#!/bin/sh\n%s\n", line));
    cr_assert_eq(chmod(format("bin/%s", name), 0755), 0);
}

/* The script sees only the mocks and a few text tools, so bwrap is missing unless it is mocked. */
static struct run ask_for(const char *groups)
{
    return shell("mkdir -p bin; for tool in cat env find grep sort tr; do\n"
                 "    ln -sf \"$(command -v $tool)\" bin/\n"
                 "done; : >log; PATH=$PWD/bin \"$PROJECT/scripts/packages.sh\" %s",
                 groups);
}

Test(install, root_installs_only_what_is_missing)
{
    mock("id", "echo 0");
    mock("apt-get", "echo \"$*\" >>log");
    mock("sudo", "echo sudo >>log");
    mock("clang-format", "");
    mock("tsc", "");
    mock("eslint", "");
    struct run run = ask_for("bench lint");
    cr_expect_eq(run.status, 0);
    expect_contains(run.out, "Installing with apt-get: bubblewrap clang-tidy shellcheck");
    cr_expect_str_eq(read_file("log"), "update -qq\ninstall -y -qq --no-install-recommends "
                                       "bubblewrap clang-tidy shellcheck\n");
    mock("bwrap", "");
    run = ask_for("bench");
    cr_expect(run.status == 0 && !run.out[0] && !run.err[0]);
    cr_expect_str_empty(read_file("log"));
}

Test(install, a_user_goes_through_sudo_or_is_told_what_to_ask_for)
{
    mock("id", "echo 1000");
    mock("apt-get", "echo \"$1\" >>log");
    struct run run = ask_for("bench");
    cr_expect_eq(run.status, 1);
    expect_contains(run.err, "As root, run: apt-get update && apt-get install bubblewrap");
    cr_expect_str_empty(read_file("log"));
    mock("sudo", "echo sudo >>log; exec \"$@\"");
    expect_contains(ask_for("bench").out, "with sudo apt-get: bubblewrap");
    cr_expect_str_eq(read_file("log"), "sudo\nupdate\nsudo\ninstall\n");
}

Test(install, a_failed_update_is_survived_but_a_failed_install_is_not)
{
    mock("id", "echo 0");
    mock("apt-get", "[ \"$1\" = install ]");
    cr_expect_eq(ask_for("bench").status, 0);
    mock("apt-get", "[ \"$1\" = update ]");
    cr_expect_neq(ask_for("bench").status, 0);
}

Test(install, other_distributions_get_the_names)
{
    struct run run = ask_for("lint");
    cr_expect_eq(run.status, 1);
    expect_contains(run.err, "clang-tools-extra");
    expect_contains(run.err, "Arch:   clang eslint shellcheck typescript");
}

Test(install, an_unknown_group_is_a_mistake)
{
    expect_refusal(ask_for("biuld"), "no group \"biuld\"");
}
