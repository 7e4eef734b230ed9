/* Commands, options and exit statuses. */
#include <signal.h>
#include <sys/stat.h>

#include "harness/base/text.h"
#include "judge/tests/support.h"

SUITE_IN_FOLDER(command_line);

static const char suite[] = "name: Twice\n"
                            "function: int twice(int n)\n"
                            "cases:\n"
                            "  - {name: zero, n: 0, expected: 0}\n"
                            "  - {name: small one, n: 1, expected: 2}\n"
                            "  - {name: small two, n: 2, expected: 4}\n"
                            "  - {name: 'large [x]', n: 500, expected: 1000}\n";
static const char right[] = "int twice(int n) { return n + n; }\n";
static const char wrong[] = "int twice(int n) { return n * n; }\n";

static void write_both(void)
{
    write_file("suite.yaml", suite);
    write_file("right.c", right);
    write_file("wrong.c", wrong);
}

/* One member of every object in a list, joined with commas. */
static const char *column(json_t *list, const char *key)
{
    SCOPED_BUFFER(joined);
    for (size_t i = 0; i < json_array_size(list); i++)
        buffer_printf(&joined, "%s%s", i ? "," : "", text_at(json_array_get(list, i), key));
    return format("%s", buffer_text(&joined));
}

static const char *of_cases(struct run run, const char *name, const char *key)
{
    return column(json_object_get(candidate_named(run, name), "cases"), key);
}

static const char *of_candidates(struct run run, const char *key)
{
    return column(json_object_get(run.json, "candidates"), key);
}

Test(command_line, version_is_one_line)
{
    cr_expect_eq(shell("rookjudge --version").status, 0);
    struct run run = shell("rookjudge --version | grep -cvE '^rookjudge [0-9]+(\\.[0-9]+){2}$'");
    cr_expect_str_eq(run.out, "0\n");
}

Test(command_line, help_has_examples_and_fits_80_columns)
{
    static const char *const asked[] = {"--help",   "-h",         "help",         "grade --help",
                                        "grade -h", "help grade", "doctor --help"};
    for (size_t i = 0; i < COUNT_OF(asked); i++) {
        struct run run = shell("rookjudge %s", asked[i]);
        cr_expect(run.status == 0 && !run.err[0], "%s: %s", asked[i], run.err);
        expect_contains(run.out, "Usage: rookjudge ");
        expect_contains(run.out, "Examples:\n  rookjudge ");
        for (struct bytes rest = bytes_of(run.out), line; text_next_line(&rest, &line);)
            cr_expect_leq(text_width(line), 80, "%.*s", (int)line.size, line.data);
    }
}

Test(command_line, the_manual_has_every_option_of_grade)
{
    const char *manual = read_file(project_path("judge/docs/commands.md"));
    struct run run = shell("rookjudge grade --help | grep -oE -e '--[a-z-]+' | sort -u");
    expect_contains(run.out, "--fail-fast\n");
    for (struct bytes rest = bytes_of(run.out), line; text_next_line(&rest, &line);)
        expect_contains(manual, format("%.*s", (int)line.size, line.data));
}

Test(command_line, mistakes_are_refused_before_any_work)
{
    static const struct {
        const char *arguments, *words;
    } mistakes[] = {
        {"", "Usage:"},
        {"garde", "did you mean \"grade\"?"},
        {"help nothing", "there is no command \"nothing\""},
        {"grade", "usage: rookjudge grade SUITE"},
        {"grade absent.yaml right.c", "absent.yaml"},
        {"grade right.c suite.yaml", "the suite comes first"},
        {"grade suite.yaml", "nothing to grade"},
        {"grade suite.yaml absent.c", "cannot find the candidate absent.c"},
        {"grade suite.yaml suite.yaml", "should end in .c"},
        {"grade suite.yaml pipe.c", "neither a regular file nor a folder"},
        {"grade suite.yaml .tmp", "holds no source file"},
        {"grade suite.yaml right.c --failfast", "did you mean --fail-fast?"},
        {"grade suite.yaml right.c --fail-fast=yes", "takes no value"},
        {"grade suite.yaml right.c --case", "needs a value"},
        {"grade suite.yaml right.c --case zero --case 'x*'", "matches \"x*\""},
        {"grade suite.yaml right.c --format yaml", "not \"yaml\""},
        {"grade suite.yaml right.c --sandbox off", "landlock or none"},
        {"grade suite.yaml right.c -j 0", "-j should be a number"},
        {"grade suite.yaml right.c -j2x", "-j should be a number"},
        {"grade suite.yaml right.c --jobs=", "-j should be a number"},
        {"grade suite.yaml right.c --limit 2s", "NAME=VALUE"},
        {"grade suite.yaml right.c --limit speed=2", "not \"speed\""},
        {"grade suite.yaml right.c --limit time=0", "above zero"},
        {"grade suite.yaml right.c --limit memory=2s", "a size"},
        {"grade suite.yaml right.c -o wrong.c", ".json"},
        {"grade suite.yaml right.c -o absent/out.json", "cannot write absent/out.json"},
    };
    write_both();
    cr_assert_eq(mkfifo("pipe.c", 0600), 0);
    for (size_t i = 0; i < COUNT_OF(mistakes); i++)
        expect_refusal(shell("rookjudge %s", mistakes[i].arguments), mistakes[i].words);
    cr_expect_neq(access(".cache", F_OK), 0, "something was compiled");
    cr_expect_str_eq(read_file("wrong.c"), wrong);
}

Test(command_line, exit_status_says_whose_fault_it_is)
{
    write_both();
    cr_expect_eq(shell("rookjudge grade suite.yaml right.c").status, 0);
    cr_expect_eq(shell("rookjudge grade suite.yaml right.c wrong.c").status, 1);
    struct run run = shell("CC=absent-cc rookjudge grade suite.yaml right.c --format json");
    cr_expect_eq(run.status, 3);
    expect_verdict(run, "JE", "\"absent-cc\", named by $CC");
    cr_expect(json_is_null(json_object_get(candidate_named(run, NULL), "score")));
    run = shell("rookjudge grade suite.yaml right.c >/dev/full");
    cr_expect_eq(run.status, 3);
    expect_contains(run.err, "cannot write to standard output");
}

Test(command_line, json_has_the_documented_shape)
{
    write_both();
    write_file("broken.c", "int twice(int n)\n{\n    return m;\n}\n");
    struct run run = shell("rookjudge grade --format=json suite.yaml ./wrong.c broken.c");
    cr_expect_str_empty(run.err);
    cr_expect_eq(number_at(run.json, "version"), 1);
    cr_expect_geq(json_array_size(json_object_get(run.json, "sandbox")), 2);
    cr_expect_str_eq(of_candidates(run, "suite"), "Twice,Twice");
    cr_expect_str_eq(of_candidates(run, "name"), "wrong.c,broken.c");
    cr_expect_str_eq(of_candidates(run, "path"), "./wrong.c,broken.c");
    cr_expect_str_eq(of_candidates(run, "verdict"), "WA,CE");
    cr_expect_str_eq(of_cases(run, "wrong.c", "name"), "zero,small one,small two,large [x]");
    cr_expect_str_eq(of_cases(run, "wrong.c", "verdict"), "AC,WA,AC,WA");
    cr_expect_str_eq(of_cases(run, "broken.c", "verdict"), "SKIP,SKIP,SKIP,SKIP");
    json_t *graded = candidate_named(run, "wrong.c"), *broken = candidate_named(run, "broken.c");
    cr_expect(number_at(graded, "score") == 2 && number_at(graded, "max_score") == 4);
    cr_expect(number_at(broken, "score") == 0 && number_at(broken, "max_score") == 4);
    cr_expect_str_empty(text_at(graded, "message"));
    expect_contains(text_at(broken, "message"), "broken.c:3:12: error");
    json_t *failed = case_at(graded, 1);
    cr_expect_str_eq(text_at(failed, "message"), "expected 2, got 1");
    cr_expect(json_is_integer(json_object_get(failed, "cpu_us")));
    cr_expect(number_at(failed, "wall_us") > 0 && number_at(failed, "memory_kib") > 0);
}

Test(command_line, output_files_are_written_beside_the_report)
{
    write_both();
    write_file("old.json", "an earlier file");
    struct run run = shell("rookjudge grade suite.yaml wrong.c -o old.json --output=report.txt");
    cr_expect_eq(run.status, 1);
    expect_contains(run.out, "wrong answer on \"small one\"");
    cr_expect_str_eq(read_file("report.txt"), run.out);
    expect_verdict(shell("cat old.json"), "WA", "expected 2, got 1");
}

Test(command_line, case_selects_by_glob_or_by_exact_name)
{
    struct run run = grade(suite, wrong, "--case 'large [x]' --case 'small*' --case '*one'");
    cr_expect_str_eq(of_cases(run, NULL, "name"), "small one,small two,large [x]");
    run = grade(suite, wrong, "--case zero");
    cr_expect_eq(run.status, 0);
    cr_expect_eq(number_at(candidate_named(run, NULL), "max_score"), 1);
}

Test(command_line, fail_fast_gives_the_same_results_at_any_number_of_jobs)
{
    /* The first failure is slow, so that other workers meet later ones before it. */
    static const char source[] = "#include <unistd.h>\n"
                                 "int twice(int n) {\n"
                                 "    if (n == 1) usleep(50000);\n"
                                 "    if (n == 500) abort();\n"
                                 "    return n * n;\n"
                                 "}\n";
    for (int jobs = 1; jobs <= 4; jobs++) {
        struct run run = grade(suite, source, format("--fail-fast -j%d", jobs));
        cr_expect_str_eq(of_cases(run, NULL, "verdict"), "AC,WA,SKIP,SKIP", "-j%d", jobs);
        cr_expect_eq(number_at(candidate_named(run, NULL), "score"), 1);
    }
    struct run run = grade(suite, source, "--jobs 4");
    cr_expect_str_eq(of_cases(run, NULL, "verdict"), "AC,WA,AC,RE");
    expect_verdict(run, "WA", "expected 2, got 1");
}

Test(command_line, limit_overrides_the_suite)
{
    static const char source[] = "int twice(int n) {\n"
                                 "    volatile char *block = malloc(24 << 20);\n"
                                 "    for (int i = 0; i < 24 << 20; i += 4096) block[i] = 1;\n"
                                 "    printf(\"%4000d\", n);\n"
                                 "    return n + n;\n"
                                 "}\n";
    const char *tight = format("limits: {memory: 8MiB}\n%s", suite);
    expect_verdict(grade(tight, source, "--case zero"), "MLE", "8 MiB");
    expect_verdict(grade(tight, source, "--case zero --limit memory=64"), "AC", "");
    expect_verdict(grade(tight, source, "--case zero --limit memory=64,output=1KiB"), "OLE",
                   "1 KiB");
    struct run run = shell("rookjudge grade suite.yaml solution.c --case zero "
                           "--limit time=9 --limit memory=64MB --limit time=2500ms");
    expect_contains(run.out, "with 2.50 s and 64 MiB each");
}

Test(command_line, sanitize_finds_what_a_plain_run_misses)
{
    static const char source[] = "int twice(int n) {\n"
                                 "    volatile char *block = malloc(3);\n"
                                 "    block[3 + n] = 1;\n"
                                 "    return n + n;\n"
                                 "}\n";
    expect_verdict(grade(suite, source, "--case zero"), "AC", "");
    expect_verdict(grade(suite, source, "--case zero --sanitize"), "RE", "solution.c:3");
}

Test(command_line, sandbox_none_reports_no_layers)
{
    struct run run = grade(suite, right, "--sandbox none");
    expect_verdict(run, "AC", "");
    json_t *layers = json_object_get(run.json, "sandbox");
    cr_expect(json_is_array(layers) && json_array_size(layers) == 0);
}

Test(command_line, candidates_are_named_by_their_paths_below_a_folder)
{
    static const char *const files[] = {"class/s10.c",     "class/s9.c", "class/deep/er/x y.c",
                                        "class/.hidden.c", "class/a.h",  "-dash.c"};
    write_file("suite.yaml", suite);
    for (size_t i = 0; i < COUNT_OF(files); i++)
        write_file(files[i], right);
    struct run run = shell("rookjudge grade --format json -- suite.yaml class/ -dash.c");
    cr_expect_eq(run.status, 0, "%s", run.err);
    cr_expect_str_eq(of_candidates(run, "name"), "deep/er/x y.c,s9.c,s10.c,-dash.c");
}

Test(command_line, no_two_candidates_share_a_name)
{
    write_file("suite.yaml", suite);
    write_file("ann/main.c", right);
    write_file("bob/main.c", right);
    write_file("late/ann/main.c", right);
    struct run run = shell("rookjudge grade suite.yaml ann bob/main.c late --format json");
    cr_expect_str_eq(of_candidates(run, "name"), "ann/main.c,bob/main.c,late/ann/main.c");
}

Test(command_line, a_file_named_twice_is_graded_once)
{
    write_file("suite.yaml", suite);
    write_file("class/ann.c", right);
    cr_assert_eq(symlink("ann.c", "class/bob.c"), 0);
    struct run run = shell("rookjudge grade suite.yaml class ./class/ann.c $PWD/class/ "
                           "--format json");
    cr_expect_str_eq(of_candidates(run, "name"), "ann.c,bob.c");
}

Test(command_line, a_hundred_candidates_keep_their_own_results)
{
    write_file("suite.yaml", suite);
    /* Copies under one file name are compiled once. */
    for (int i = 0; i < 100; i++)
        write_file(format("class/s%d/twice.c", i), i % 3 ? right : wrong);
    struct run run = shell("rookjudge grade suite.yaml class -j4 --format json -o report.txt");
    json_t *candidates = json_object_get(run.json, "candidates");
    cr_assert_eq(json_array_size(candidates), 100);
    for (size_t i = 0; i < 100; i++) {
        json_t *candidate = json_array_get(candidates, i);
        cr_expect_str_eq(text_at(candidate, "name"), format("s%zu/twice.c", i));
        cr_expect_str_eq(text_at(candidate, "verdict"), i % 3 ? "AC" : "WA");
    }
    expect_contains(read_file("report.txt"), "100 candidates: 66 AC, 34 WA\n");
    cr_expect_str_eq(shell("grep -c '^    expected' report.txt").out, "1\n");
    cr_expect_str_empty(shell("ls -A .tmp").out, "scratch files were left behind");
}

Test(command_line, one_candidate_uses_several_workers)
{
    /* Each case waits for the other's file, so both pass only if they run side by side. */
    static const char source[] = "#include <unistd.h>\n"
                                 "int main(int argc, char **argv) {\n"
                                 "    fclose(fopen(argv[1], \"w\"));\n"
                                 "    for (int i = 0; i < 500 && access(argv[2], F_OK); i++)\n"
                                 "        usleep(20000);\n"
                                 "    puts(access(argv[2], F_OK) ? \"alone\" : \"met\");\n"
                                 "}\n";
    const char *a = format("%s/a", test_folder()), *b = format("%s/b", test_folder());
    const char *meeting = format("limits: {time: 10s, memory: 16MiB}\ncases:\n"
                                 "  - {args: [%s, %s], expected: met}\n"
                                 "  - {args: [%s, %s], expected: met}\n",
                                 a, b, b, a);
    expect_verdict(grade(meeting, source, "-j2 --sandbox none"), "AC", "");
}

Test(command_line, an_interrupted_run_leaves_no_report_and_no_scratch_files)
{
    write_file("suite.yaml",
               format("limits: {time: 5s}\ncases: [{args: [%s/up], expected: ''}]", test_folder()));
    write_file("sleeps.c", "#include <unistd.h>\n"
                           "int main(int c, char **v) { fopen(v[1], \"w\"); sleep(15); }\n");
    struct run run = shell("rookjudge grade suite.yaml sleeps.c --sandbox none -o out.json &\n"
                           "for i in $(seq 500); do [ -e up ] || sleep 0.02; done\n"
                           "kill $!; wait $!");
    cr_expect_eq(run.status, 128 + SIGTERM);
    cr_expect_str_empty(run.out);
    cr_expect_str_eq(shell("ls -A .tmp; ls").out, "sleeps.c\nsuite.yaml\nup\n");
}
