/* What honest programs do must work at every level of confinement. */
#include "judge/tests/host.h"
#include "judge/tests/samples.h"

SUITE_IN_FOLDER(ordinary);

static const char *const modes[] = {"auto", "namespaces", "landlock", "none"};

static void run_everywhere(const char *options)
{
    write_file("suite.yaml", "limits: {time: 5s}\n"
                             "cases:\n"
                             "  - {input: \"41\\n\", expected: ok}\n"
                             "  - {input: \"41\\n\", expected: ok}\n");
    size_t count = strtoul(shell("ls data | wc -l").out, NULL, 10);
    cr_assert_gt(count, 0);
    for (size_t i = 0; i < COUNT_OF(modes); i++)
        if (host_offers(modes[i]))
            expect_all_accepted(format("data --sandbox %s -j 1 %s", modes[i], options), count);
}

static void copy_programs(const char *pattern)
{
    cr_assert_eq(
        shell("mkdir data && cp \"$PROJECT\"/judge/tests/data/ordinary/%s data", pattern).status,
        0);
}

Test(ordinary, programs_work_under_every_sandbox)
{
    copy_programs("*.c");
    run_everywhere("");
    host_become_ordinary_user();
    run_everywhere("");
    host_deny_referee();
    run_everywhere("");
}

Test(ordinary, programs_work_when_sanitized)
{
    copy_programs("*.c");
    run_everywhere("--sanitize");
}

static void libraries_work(const char *extension)
{
    samples_need_language(extension);
    copy_programs(format("*%s", extension));
    run_everywhere("");
    host_deny_referee();
    expect_all_accepted("data", strtoul(shell("ls data | wc -l").out, NULL, 10));
}

Test(ordinary, cpps_library_works)
{
    libraries_work(".cpp");
}

Test(ordinary, javas_library_works)
{
    libraries_work(".java");
}

Test(ordinary, nodes_library_works)
{
    libraries_work(".js");
}

Test(ordinary, pythons_library_works)
{
    libraries_work(".py");
}

Test(ordinary, numpy_works)
{
    if (shell("/usr/bin/python3 -c 'import numpy'").status != 0)
        cr_skip_test("Debian's numpy is not installed: scripts/packages.sh languages");
    setenv("PYTHON", "/usr/bin/python3", 1);
    write_file("data/solve.py",
               "import numpy\nprint('ok' * int(numpy.linalg.det(numpy.eye(3))))\n");
    run_everywhere("");
}

/* Without a referee, these only seem to work. */
Test(ordinary, modes_times_and_locks_take_effect)
{
    if (!host_has_referee())
        cr_skip_test("this kernel cannot refer calls");
    copy_programs("refereed/*.c");
    run_everywhere("");
    host_become_ordinary_user();
    run_everywhere("");
}

/* Writes `files` files of `mib` MiB, and returns whether it could. */
static const char writer[] = "int f(int files, int mib)\n"
                             "{\n"
                             "    static char block[1 << 20], name[16];\n"
                             "    for (int i = 0; i < files; i++) {\n"
                             "        sprintf(name, \"%d\", i);\n"
                             "        FILE *file = fopen(name, \"w\");\n"
                             "        for (int j = 0; file && j < mib; j++)\n"
                             "            if (fwrite(block, sizeof block, 1, file) != 1)\n"
                             "                return 0;\n"
                             "        if (!file || fclose(file) != 0)\n"
                             "            return 0;\n"
                             "    }\n"
                             "    return 1;\n"
                             "}\n";

#define WRITER_SUITE "function: int f(int files, int mib)\nlimits: {time: 20s}\ncases:\n"

Test(ordinary, with_namespaces_the_working_folder_is_capped_as_a_whole)
{
    if (!host_offers("namespaces"))
        cr_skip_test("this machine has no namespaces");
    expect_verdict(grade(WRITER_SUITE "  - {files: 2, mib: 40, expected: 0}\n"
                                      "  - {files: 1100, mib: 0, expected: 0}\n"
                                      "  - {files: 1, mib: 40, expected: 1}\n",
                         writer, "--sandbox namespaces -j 1"),
                   "AC", "");
}

Test(ordinary, with_landlock_alone_each_file_is_capped)
{
    if (!host_offers("landlock"))
        cr_skip_test("this machine has no Landlock");
    expect_verdict(
        grade(WRITER_SUITE "  - {files: 1, mib: 65, expected: 1}\n", writer, "--sandbox landlock"),
        "OLE", "a file larger than the limit of 64 MiB");
}
