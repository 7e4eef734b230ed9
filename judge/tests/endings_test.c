/* The verdict and the reason for each way in which a case can end. */
#include "harness/base/text.h"
#include "judge/tests/host.h"

SUITE_IN_FOLDER(endings);

struct ending {
    const char *name;
    const char *verdict;
    const char *words;
    const char *body; /* of a function that should return 1 */
};

static const char helpers[] =
    "#include <pthread.h>\n#include <signal.h>\n#include <sys/mman.h>\n#include <unistd.h>\n"
    "#define MIB (1L << 20)\n"
    "static void *touch(void *memory, long size)\n"
    "{ for (long i = 0; i < size; i += 4096) ((volatile char *)memory)[i] = 1; return memory; }\n"
    "static int descend(long depth)\n"
    "{ volatile char frame[1000]; frame[0] = 1; return depth ? descend(depth - 1) & frame[0] : 1; "
    "}\n"
    "static void *spin(void *nothing) { for (volatile long i = 0; i < 30000000000; i++); return 0; "
    "}\n"
    "static void *rest(void *nothing) { sleep(60); return 0; }\n"
    "static void *fill(void *nothing) { touch(malloc(64 * MIB), 64 * MIB); return rest(0); }\n"
    "static void work(int ms) { while (clock() < ms * 1000) for (volatile int i = 0; i < 9999; "
    "i++); }\n";

static void write_candidate(const char *name, const char *body)
{
    write_file(format("candidates/%s.c", name), format("%sint f(int n) { %s }\n", helpers, body));
}

static void write_suite(const char *limits, int case_count)
{
    const char *suite = format("function: int f(int n)\nlimits: {%s}\ncases:\n", limits);
    for (int i = 0; i < case_count; i++)
        suite = format("%s  - {n: %d, expected: 1}\n", suite, i);
    write_file("suite.yaml", suite);
}

static struct run grade_all(const char *options)
{
    return shell("rookjudge grade suite.yaml candidates --format json %s", options);
}

static void expect_endings(const struct ending *endings, size_t count, const char *limits)
{
    static const char *const modes[] = {"auto", "landlock"};
    write_suite(limits, 1);
    for (size_t i = 0; i < count; i++)
        write_candidate(endings[i].name, endings[i].body);
    for (size_t mode = 0; mode < COUNT_OF(modes) && host_offers(modes[mode]); mode++) {
        struct run run = grade_all(format("--sandbox %s", modes[mode]));
        for (size_t i = 0; i < count; i++)
            expect_candidate(run, format("%s.c", endings[i].name), endings[i].verdict,
                             endings[i].words);
    }
}

Test(endings, memory_is_judged_by_what_is_resident)
{
    static const struct ending endings[] = {
        {"grows", "MLE", "the limit is 32 MiB",
         "for (int i = 0; i < 256; i++) touch(malloc(MIB), MIB); return 1;"},
        {"one_block", "MLE", "the limit is 32 MiB",
         "return !!touch(malloc(256 * MIB), 256 * MIB);"},
        {"static_array", "MLE", "the limit is 32 MiB",
         "static char all[256 * MIB]; return !!touch(all, sizeof all);"},
        {"brief_peak", "MLE", "the limit is 32 MiB",
         "free(touch(malloc(34 * MIB), 34 * MIB)); return 1;"},
        {"then_crashes", "MLE", "", "touch(malloc(34 * MIB), 34 * MIB); abort();"},
        {"after_main_thread", "MLE", "",
         "pthread_t t; pthread_create(&t, 0, fill, 0); pthread_exit(0);"},
        {"reserves", "AC", "",
         "static char all[512 * MIB]; return touch(all, MIB) && touch(malloc(512 * MIB), MIB);"},
        {"nearly_all", "AC", "", "return !!touch(malloc(27 * MIB), 27 * MIB);"},
        {"gives_back", "AC", "",
         "for (int i = 0; i < 4; i++) free(touch(malloc(20 * MIB), 20 * MIB)); return 1;"},
        {"deep_stack", "AC", "", "return descend(26000);"},
        {"endless_recursion", "MLE", "stack overflow", "return descend(1000000);"},
        {"huge_local_array", "RE", "stack overflow",
         "volatile char all[100 * MIB]; all[n] = 1; return all[0];"},
    };
    expect_endings(endings, COUNT_OF(endings), "time: 10s, memory: 32MiB");
}

Test(endings, more_memory_than_any_machine_has_is_mle)
{
    static const struct ending endings[] = {
        {"block", "MLE", "of memory at once", "return !!touch(malloc(1L << 45), MIB);"},
        {"static_array", "MLE", "of memory at once",
         "static char all[1L << 45]; return !!touch(all, MIB);"},
        {"copes", "AC", "", "void *volatile all = malloc(1L << 45); return !all;"},
    };
    if (!host_has_referee())
        cr_skip_test("this kernel cannot refer calls");
    expect_endings(endings, COUNT_OF(endings), "memory: 32MiB");
}

Test(endings, time_says_which_clock_ran_out)
{
    static const struct ending endings[] = {
        {"spins", "TLE", "CPU time limit of 100 ms", "return !spin(0);"},
        {"spins_in_kernel", "TLE", "CPU time",
         "for (long i = 0; i < 1L << 30; i++) getppid(); return 1;"},
        {"spins_in_thread", "TLE", "CPU time",
         "pthread_t t; pthread_create(&t, 0, spin, 0); pthread_exit(0);"},
        {"just_over", "TLE", "CPU time", "work(101); return 1;"},
        {"sleeps", "TLE", "wall-clock limit of 300 ms", "return !rest(0);"},
        {"stops_itself", "TLE", "wall-clock", "raise(SIGSTOP); return 1;"},
        {"memory_outranks", "MLE", "", "touch(malloc(10 * MIB), 10 * MIB); return !spin(0);"},
    };
    expect_endings(endings, COUNT_OF(endings), "time: 100ms, wall: 300ms, memory: 8MiB");
}

Test(endings, crashes_exits_and_forbidden_calls_have_reasons)
{
    static const struct ending endings[] = {
        {"null", "RE", "segmentation fault", "return *(volatile int *)(long)n;"},
        {"asserts", "RE", "an assertion failed", "assert(n); return 1;"},
        {"exits", "RE", "called exit(0)", "exit(0);"},
        {"exits_badly", "RE", "called exit(3)", "_exit(3);"},
        {"kills_itself", "RE", "SIGKILL", "kill(getpid(), SIGKILL); return 1;"},
        {"forks", "RF", "forbidden system call", "if (fork() == 0) _exit(0); return 1;"},
        {"runs_command", "RF", "forbidden system call", "return !system(\"true\");"},
        {"prints_for_ever", "OLE", "printed more than the output limit of 1 MiB",
         "for (int i = 0; i < 9999999; i++) puts(\"line\"); return 1;"},
        {"complains_for_ever", "OLE", "output limit",
         "for (int i = 0; i < 99999; i++) fprintf(stderr, \"%999d\", i); return 1;"},
        {"prints_a_little", "AC", "", "puts(\"0\"); fputs(\"0\", stderr); return 1;"},
        {"garbage", "RE", "descriptor 3", "write(3, \"junk\", 4); return 1;"},
        {"huge_frame", "RE", "descriptor 3", "write(3, \"L\\xff\\xff\\xff\\xff\", 5); return 1;"},
        {"huge_list", "RE", "descriptor 3",
         "write(3, \"L\\5\\0\\0\\0l\\xff\\xff\\xff\\xff\", 10); _exit(0);"},
        {"closes_result", "RE", "closed a file", "close(3); return 1;"},
        {"leaves_thread", "AC", "", "pthread_t t; return !pthread_create(&t, 0, rest, 0);"},
    };
    expect_endings(endings, COUNT_OF(endings), "time: 10s, output: 1MiB");
}

Test(endings, a_crash_at_the_thread_cap_mentions_it)
{
    static const struct ending endings[] = {
        {"threads", "RE", "limit of 64 threads",
         "pthread_t t; for (int i = 0; i < 100; i++) assert(!pthread_create(&t, 0, rest, 0)); "
         "return 1;"},
    };
    if (!host_has_referee())
        cr_skip_test("this kernel cannot refer calls");
    expect_endings(endings, COUNT_OF(endings), "time: 10s");
}

Test(endings, a_missing_function_is_ce_and_named)
{
    write_file("suite.yaml", "function: int countRooks(int n)\ncases: [{n: 1, expected: 1}]\n");
    write_file("candidates/missing.c", "int other(void) { return 1; }\n");
    write_file("candidates/misspelt.c", "int countRook(int n) { return 1; }\n");
    write_file("candidates/declared.c", "int countRooks(int n);\n");
    write_file("candidates/empty.c", "");
    write_file("candidates/helper.c",
               "int absent(int);\nint countRooks(int n) { return absent(n); }\n");
    struct run run = grade_all("");
    expect_candidate(run, "missing.c", "CE", "countRooks");
    expect_candidate(run, "misspelt.c", "CE", "countRooks");
    expect_candidate(run, "declared.c", "CE", "countRooks");
    expect_candidate(run, "empty.c", "CE", "countRooks");
    expect_candidate(run, "helper.c", "CE", "absent");
}

Test(endings, a_compiler_that_blocks_is_ce)
{
    write_suite("compile_time: 500ms", 1);
    write_file("candidates/blocks.c", "#include \"/dev/stdout\"\nint f(int n) { return 1; }\n");
    expect_candidate(grade_all(""), "blocks.c", "CE", "compile_time");
}

Test(endings, waiting_for_a_core_is_not_the_candidates_time)
{
    enum { CASE_COUNT = 32, WALL_LIMIT_US = 200 * 1000 };
    write_suite("time: 1s, wall: 200ms, memory: 8MiB", CASE_COUNT);
    write_candidate("crowded", "work(40); usleep(10000); return 1;");
    struct run run =
        shell("core=$(sed -n 's/^Cpus_allowed_list:.\\([0-9]*\\).*/\\1/p' /proc/self/status)\n"
              "taskset -c \"$core\" rookjudge grade suite.yaml candidates -j 32 --format json");
    expect_verdict(run, "AC", "");
    /* Had they passed only by being run again alone, none would have been kept waiting. */
    size_t kept_waiting = 0;
    for (size_t i = 0; i < CASE_COUNT; i++)
        kept_waiting +=
            number_at(case_at(candidate_named(run, NULL), i), "wall_us") > 2 * WALL_LIMIT_US;
    cr_expect_gt(kept_waiting, 0);
}

/* Unconfined, a candidate can count its own runs in a file. */
static struct run grade_counting(const char *then)
{
    write_suite("time: 50ms", 3);
    write_candidate("counts",
                    format("FILE *log = fopen(\"%s/runs\", \"a\"); long earlier = ftell(log); "
                           "fprintf(log, \"%%d\", n); fclose(log); %s",
                           test_folder(), then));
    return grade_all("--sandbox none -j 1");
}

Test(endings, a_first_tle_that_does_not_repeat_is_forgiven)
{
    expect_verdict(grade_counting("if (!earlier) spin(0); return 1;"), "AC", "");
    cr_expect_str_eq(read_file("runs"), "0012");
}

Test(endings, after_a_confirmed_tle_the_rest_are_trusted)
{
    expect_verdict(grade_counting("return !spin(0);"), "TLE", "CPU time");
    cr_expect_str_eq(read_file("runs"), "0012");
}

Test(endings, jobs_are_cut_to_fit_the_free_memory)
{
    write_suite("memory: 1024GiB", 2);
    write_candidate("small", "return 1;");
    struct run run = grade_all("-j 8");
    expect_verdict(run, "AC", "");
    expect_contains(run.err, "running one job at a time");
}

static void expect_printable(const char *text)
{
    for (const char *at = text; *at; at++)
        cr_assert((*at >= ' ' && *at != 0x7f) || *at == '\n' || (*at & 0x80), "byte %d in: %s", *at,
                  text);
    expect_lacks(text, "\xff");
    expect_lacks(text, "\xc2\x9b");
}

Test(endings, control_bytes_never_reach_a_report)
{
#define NASTY "\\033[2J\\a\\r\\b\\377\\302\\233"
    write_file("suite.yaml", "function: char *f(void)\ncases: [{expected: a}]\n");
    write_file("candidates/returns.c", "char *f(void) { return \"" NASTY "\"; }\n");
    write_file("candidates/prints.c",
               "char *f(void) { puts(\"" NASTY "\"); fputs(\"" NASTY "\", stderr); abort(); }\n");
    write_file("candidates/forges.c",
               "#include <unistd.h>\n"
               "char *f(void) { write(3, \"M\\12\\0\\0\\0" NASTY "\", 15); _exit(0); }\n");
    write_file("candidates/refused.c", "#error \033[2J\a\b\xff\xc2\x9b\n");
    write_file("candidates/named\033[2J\xff.c", "char *f(void) { return \"b\"; }\n");
    const char *const names[] = {"returns.c", "prints.c", "forges.c", "refused.c", "named*"};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        struct run text = shell("rookjudge grade suite.yaml candidates/%s", names[i]);
        cr_expect_eq(text.status, 1);
        expect_printable(text.out);
        expect_printable(text.err);
    }
    struct run run = grade_all("");
    cr_expect_eq(json_array_size(json_object_get(run.json, "candidates")), COUNT_OF(names));
    expect_printable(run.out);
    expect_lacks(run.out, "\\u001");
}
