#include "harness/sandbox/landlock_abi.h"
#include "judge/tests/host.h"

SUITE_IN_FOLDER(doctor);

static const char suite[] = "function: int f(void)\ncases: [{expected: 1}]\n";
static const char right[] = "int f(void) { return 1; }\n";

/* Found without the product's help. */
static bool has_namespaces(void)
{
    return shell("unshare -Urmpfnu --mount-proc true").status == 0;
}

static void expect_layers(struct run run, const char *layers)
{
    expect_verdict(run, "AC", "");
    SCOPED(release_memory) char *listed = json_dumps(json_object_get(run.json, "sandbox"), 0);
    cr_expect_str_eq(listed, layers);
}

Test(doctor, finds_what_this_machine_has)
{
    struct run run = shell("rookjudge doctor");
    cr_expect_eq(run.status, 0, "%s", run.out);
    expect_contains(run.out, has_namespaces() ? "namespaces  works" : "namespaces  missing");
    expect_contains(run.out, landlock_abi() > 0 ? "landlock    works" : "landlock    missing");
    expect_contains(run.out, "programs    works");
    expect_contains(run.out, "Ready to grade.");
    cr_expect_str_empty(shell("ls -A \"$TMPDIR\"").out);
}

Test(doctor, without_namespaces_landlock_is_enough)
{
    if (landlock_abi() <= 0)
        cr_skip_test("this machine has no Landlock");
    host_deny_namespaces();
    struct run run = shell(ONLY_C "rookjudge doctor");
    cr_expect_eq(run.status, 0, "%s", run.out);
    expect_contains(run.out, "namespaces  missing cannot create namespaces");
    expect_contains(run.out, "file's size is capped");
    expect_layers(grade(suite, right, ""), "[\"landlock\", \"seccomp\"]");
    run = grade(suite, right, "--sandbox namespaces");
    cr_expect_eq(run.status, 3);
    expect_contains(run.err, "the namespaces sandbox does not work here");
}

Test(doctor, without_landlock_or_a_referee_namespaces_are_enough)
{
    if (!has_namespaces())
        cr_skip_test("this machine has no namespaces");
    host_deny_landlock();
    host_deny_referee();
    struct run run = shell(ONLY_C "rookjudge doctor");
    cr_expect_eq(run.status, 0, "%s", run.out);
    expect_contains(run.out, "Linux 5.13");
    expect_contains(run.out, "cannot name a forbidden call");
    expect_layers(grade(suite, right, ""), "[\"namespaces\", \"seccomp\"]");
}

Test(doctor, with_neither_layer_grading_has_to_be_asked_for)
{
    host_deny_namespaces();
    host_deny_landlock();
    struct run run = shell(ONLY_C "rookjudge doctor");
    cr_expect_eq(run.status, 3);
    expect_contains(run.out, "Not ready: grading needs one of the two layers");
    run = grade(suite, right, "");
    cr_expect_eq(run.status, 3);
    cr_expect_str_empty(run.out);
    expect_contains(run.err, "--sandbox none");
    expect_layers(grade(suite, right, "--sandbox none"), "[]");
}

Test(doctor, a_compiler_is_tried_and_not_only_found)
{
    struct run run = shell(ONLY_C "CC=no-such-compiler rookjudge doctor");
    cr_expect_eq(run.status, 3);
    expect_contains(run.out, "compiler    missing");
    run = shell(ONLY_C "CC=true rookjudge doctor");
    cr_expect_eq(run.status, 3);
    expect_contains(run.out, "programs    missing");
    expect_contains(run.out, "Not ready: grading needs a C compiler");
}

Test(doctor, a_fault_that_is_no_layers_is_shown_as_itself)
{
    struct run run = shell("ulimit -n 20; rookjudge doctor");
    cr_expect_eq(run.status, 3);
    expect_contains(run.err, "ulimit -n");
    expect_lacks(run.out, "Docker");
}
