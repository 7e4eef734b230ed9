/* The autograder zip, unpacked and run as Gradescope does. */
#include "judge/tests/fixtures.h"
#include "judge/tests/host.h"

TestSuite(autograder, .init = enter_test_folder, .fini = leave_test_folder, .timeout = 600);

static void unpack(const char *options)
{
    write_file("course/lab 3/suite.yaml",
               DOUBLING "reference: ../model/twice.c\nheaders: [../common/two.h]\n"
                        "cases:\n  - {name: one, n: 1, points: 3}\n"
                        "  - {name: secret, n: 7, hidden: true}\n");
    write_file("course/model/twice.c", DOUBLES);
    write_file("course/common/two.h", "#define TWO 2\n");
    struct run run = shell("rookjudge autograder 'course/lab 3/suite.yaml' -o a.zip %s && "
                           "rm -r course && mkdir -p autograder/submission autograder/results && "
                           "unzip -q a.zip -d autograder/source && "
                           "cp autograder/source/run_autograder autograder/",
                           options);
    cr_assert_eq(run.status, 0, "%s", run.err);
    setenv("AUTOGRADER_ROOT", format("%s/autograder", test_folder()), 1);
}

/* Its output is results.json. */
static struct run submit(void)
{
    struct run run = shell("cd autograder && ./run_autograder >results/stdout; status=$?\n"
                           "cat results/results.json; rm -rf submission/*; exit $status");
    cr_assert_not_null(run.json, "%s%s", run.out, run.err);
    return run;
}

static void expect_score(double score, const char *words)
{
    struct run run = submit();
    cr_expect(run.status == 0 && json_object_get(run.json, "score"), "%s%s", run.out, run.err);
    cr_expect_eq(number_at(run.json, "score"), score, "%s", run.out);
    expect_contains(run.out, words);
}

Test(autograder, the_zip_builds_rookjudge_and_grades_without_namespaces)
{
    host_deny_namespaces();
    unpack(host_offers("landlock") ? "" : "--sandbox none");
    write_file("mocks/apt-get", "#!/bin/sh\nexit 1\n");
    write_file("mocks/sudo", "#!/bin/sh\nexit 1\n");
    struct run run = shell("chmod +x mocks/*; PATH=$PWD/mocks:$PATH CFLAGS='-O0 -pipe' "
                           "bash autograder/source/setup.sh");
    cr_assert_eq(run.status, 0, "%s%s", run.out, run.err);
    write_file("autograder/submission/twice.c", "#include \"two.h\"\nint times(int, int);\n"
                                                "int twice(int n) { return times(TWO, n); }\n");
    write_file("autograder/submission/times.c", "int times(int a, int b) { return a * b; }\n");
    expect_score(4, "\"passed\"");
    write_file("autograder/submission/lab/main.c", ADDS_ONE);
    expect_score(3, "\"visibility\": \"hidden\", \"status\": \"failed\"");
    write_file("autograder/submission/main.c", "int twice(int n) { return m; }");
    expect_score(0, "could not be compiled");
    expect_score(0, "could not be compiled");
    write_file("autograder/submission/main.c", DOUBLES);
    setenv("CC", "no-such-compiler", 1);
    run = submit();
    cr_expect_neq(run.status, 0);
    expect_lacks(run.out, "\"score\"");
    expect_contains(run.out, "no-such-compiler");
}

Test(autograder, setup_fails_on_a_suite_that_does_not_work_there)
{
    unpack("--sandbox none");
    write_file("mocks/apt-get", "#!/bin/sh\nexit 1\n");
    write_file("mocks/sudo", "#!/bin/sh\nexit 1\n");
    write_file("mocks/make", "#!/bin/sh\nmkdir -p bin && ln -sf \"$ROOKJUDGE\" bin/rookjudge\n");
    const char *setup = "chmod +x mocks/*; PATH=$PWD/mocks:$PATH bash autograder/source/setup.sh";
    cr_expect_eq(shell("%s", setup).status, 0);
    struct run run =
        shell("cd autograder/source; cp arguments saved; echo --compiler=c=absent >>arguments;"
              "cd ../..; %s && cd autograder/source && mv saved arguments",
              setup);
    cr_expect_eq(run.status, 0);
    expect_contains(run.err, "could not be tried");
    write_file("autograder/source/suite/model/twice.c", "int twice(");
    expect_refusal(shell("%s", setup), "the reference does not compile");
    write_file("autograder/source/suite/lab 3/suite.yaml", "cases: [");
    expect_refusal(shell("%s", setup), "The suite does not work on this image");
}

Test(autograder, a_grader_that_cannot_start_leaves_valid_results_with_no_score)
{
    unpack("--limit time=3s --sandbox none");
    cr_expect_str_eq(read_file("autograder/source/arguments"),
                     "suite/lab 3/suite.yaml\n--sandbox=none\n--limit=time=3s\n");
    struct run run = submit();
    cr_expect_neq(run.status, 0);
    cr_expect_null(json_object_get(run.json, "score"));
    expect_contains(text_at(run.json, "output"), "tell the course staff");
}

Test(autograder, a_suite_that_could_not_work_there_is_refused)
{
    write_file("twice.c", DOUBLES);
    write_file("suite.yaml",
               format(DOUBLING "reference: %s/twice.c\n" DOUBLING_CASES, test_folder()));
    expect_refusal(shell("rookjudge autograder suite.yaml"), "Gradescope will have no /");
    expect_refusal(shell("rookjudge autograder no/suite.yaml"), "cannot read no/suite.yaml");
    expect_refusal(shell("rookjudge autograder suite.yaml -o suite.yaml"), "should end in .zip");
    cr_expect_neq(access("autograder.zip", F_OK), 0);
}
