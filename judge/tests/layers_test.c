/* scripts/layers.sh has to be able to fail. */
#include "judge/tests/support.h"

SUITE_IN_FOLDER(layers);

static struct run check(void)
{
    return shell("mkdir -p harness scripts && \"$PROJECT/scripts/layers.sh\" .");
}

Test(layers, an_include_against_the_order_fails)
{
    write_file("judge/cli/a.c", "#include \"judge/suite/a.h\"\n");
    cr_expect_eq(check().status, 0);
    write_file("harness/run/a.c", "#include \"judge/suite/a.h\"\n");
    cr_expect_eq(check().status, 1);
    expect_contains(check().err, "harness/run/a.c: may not include from judge/suite");
}

Test(layers, subfolders_that_include_each_other_fail)
{
    write_file("judge/suite/a.c", "#include \"judge/suite/yaml/a.h\"\n");
    write_file("judge/suite/yaml/a.c", "#include \"judge/suite/a.h\"\n");
    expect_contains(check().err, "judge/suite/yaml");
}

Test(layers, a_folder_called_build_fails)
{
    write_file("judge/suite/build/a.c", "");
    expect_contains(check().err, "no source folder may be called build");
}
