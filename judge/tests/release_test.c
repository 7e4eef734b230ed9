/* What users kept from the first release has to grade, render and resume as it did then. These
 * tests know only the command line, so that they outlive any change to the engine. */
#include "judge/tests/support.h"

/* A copy, since a resume writes to its file and the stored paths are relative. */
static void enter_release(void)
{
    enter_test_folder();
    cr_assert_eq(
        shell("cp -R \"$PROJECT/judge/tests/data/release-1/.\" . && chmod -R u+w .").status, 0);
}

TestSuite(release, .init = enter_release, .fini = leave_test_folder);

/* The command that wrote stored/NAME.jsonl, whose report is rendered/NAME.json. */
struct pinned {
    const char *name;
    const char *command;
    int status;
};

static const struct pinned lab = {"lab", "grade lab/suite.yaml --class lab/class", 1};
static const struct pinned design = {"design",
                                     "grade design/suite.yaml design/right.c design/wrong.c", 1};
static const struct pinned program = {
    "program", "grade program/suite.yaml program/right.c program/wrong.c", 1};
static const struct pinned pairs = {"pairs", "grade pairs", 1};
static const struct pinned scored = {"scored", "verify scored", 0};
/* Its solution takes under a millisecond, so any machine rounds the limit up to one second. */
static const struct pinned derived = {"derived", "verify derived", 0};

enum likeness { SAME_RUN, ANOTHER_RUN };

static bool depends_on_the_machine(json_t *object, const char *key)
{
    static const char *const keys[] = {"cpu_us", "wall_us", "memory_kib", "sandbox", "warnings"};
    for (size_t i = 0; i < COUNT_OF(keys); i++)
        if (same_text(key, keys[i]))
            return true;
    /* A candidate's own message is the compiler's. */
    return same_text(key, "message") && json_object_get(object, "cases");
}

static const char *shown(json_t *value)
{
    char *text = json_dumps(value, JSON_ENCODE_ANY);
    const char *kept = format("%.300s", text ? text : "nothing");
    free(text);
    return kept;
}

/* Later releases may add members to an object, but may not drop or change any. */
static void expect_superset(json_t *now, json_t *then, enum likeness likeness, const char *where)
{
    if (json_is_object(then) && json_is_object(now)) {
        for (void *at = json_object_iter(then); at; at = json_object_iter_next(then, at)) {
            const char *key = json_object_iter_key(at);
            if (likeness == SAME_RUN || !depends_on_the_machine(then, key))
                expect_superset(json_object_get(now, key), json_object_iter_value(at), likeness,
                                format("%s.%s", where, key));
        }
        /* These are written only when true, so to add one is to change it. */
        static const char *const flags[] = {"hidden", "late"};
        for (size_t i = 0; i < COUNT_OF(flags); i++)
            cr_expect(json_object_get(then, flags[i]) ||
                          !json_is_true(json_object_get(now, flags[i])),
                      "%s was not %s", where, flags[i]);
    } else if (json_array_size(then) && json_array_size(then) == json_array_size(now)) {
        for (size_t i = 0; i < json_array_size(then); i++)
            expect_superset(json_array_get(now, i), json_array_get(then, i), likeness,
                            format("%s[%zu]", where, i));
    } else {
        cr_expect(json_is_number(then) && json_is_number(now)
                      ? json_number_value(now) == json_number_value(then)
                      : json_equal(now, then),
                  "%s was %s, and is now %s", where, shown(then), shown(now));
    }
}

static void expect_as_released(struct run run, const char *name, int status, enum likeness likeness)
{
    json_t *then = shell("cat rendered/%s.json", name).json;
    cr_assert_not_null(then, "rendered/%s.json is not JSON", name);
    cr_expect_eq(run.status, status, "%s: status %d: %s", name, run.status, run.err);
    expect_superset(run.json, then, likeness, name);
}

static void expect_grades(struct pinned pinned)
{
    expect_as_released(shell("rookjudge %s --format json", pinned.command), pinned.name,
                       pinned.status, ANOTHER_RUN);
}

/* A case that was run again would not take the same microseconds on both clocks. */
static void expect_kept(struct run run, json_t *lines)
{
    static const char *const keys[] = {"cpu_us", "wall_us", "memory_kib"};
    json_t *candidates = json_object_get(run.json, "candidates");
    cr_assert_gt(json_array_size(lines), 0);
    for (size_t i = 0; i < json_array_size(lines); i++) {
        json_t *line = json_array_get(lines, i);
        json_t *now = case_at(json_array_get(candidates, (size_t)number_at(line, "candidate")),
                              (size_t)number_at(line, "case"));
        for (size_t k = 0; k < COUNT_OF(keys); k++)
            cr_expect(number_at(now, keys[k]) == number_at(line, keys[k]), "%s was not kept: %s",
                      keys[k], shown(line));
    }
}

static json_t *cases_stored_in(const char *path)
{
    return shell("echo \"[$(grep '^{\"type\":\"case\".*}$' %s | paste -sd, -)]\"", path).json;
}

/* Writes cut.jsonl as a kill would leave it: some whole cases, and a torn line for the next. */
static json_t *cut_after(const char *name, size_t case_count)
{
    const char *whole = read_file(format("stored/%s.jsonl", name));
    const char *end = whole;
    for (size_t i = 0; i <= case_count; i++) {
        end = strstr(end, "{\"type\":\"case\"");
        cr_assert_not_null(end, "%s has too few cases", name);
        end += strlen("{\"type\"");
    }
    write_bytes("cut.jsonl", (struct bytes){whole, (size_t)(end - whole)});
    json_t *kept = cases_stored_in("cut.jsonl");
    cr_assert_eq(json_array_size(kept), case_count);
    return kept;
}

static struct run resume(const char *command)
{
    struct run run = shell("rookjudge %s --resume cut.jsonl --format json", command);
    cr_assert_not_null(run.json, "status %d: %s", run.status, run.err);
    expect_lacks(run.err, "changed");
    expect_lacks(run.err, "no longer");
    return run;
}

/* The early cut leaves whole candidates to do. The late one has results to keep for each that ran.
 */
static void expect_resumes(struct pinned pinned)
{
    size_t total = json_array_size(cases_stored_in(format("stored/%s.jsonl", pinned.name)));
    const size_t cuts[] = {1, total - 1};
    for (size_t i = 0; i < COUNT_OF(cuts); i++) {
        json_t *kept = cut_after(pinned.name, cuts[i]);
        struct run run = resume(pinned.command);
        expect_as_released(run, pinned.name, pinned.status, ANOTHER_RUN);
        expect_kept(run, kept);
        /* The file now has lines of both releases. */
        run = shell("rookjudge report cut.jsonl --format json");
        expect_as_released(run, pinned.name, pinned.status, ANOTHER_RUN);
        expect_kept(run, kept);
        expect_lacks(run.err, "did not finish");
    }
}

Test(release, a_class_grades)
{
    expect_grades(lab);
}

Test(release, a_class_resumes)
{
    expect_resumes(lab);
}

Test(release, a_design_suite_grades)
{
    expect_grades(design);
}

Test(release, a_design_suite_resumes)
{
    expect_resumes(design);
}

Test(release, a_program_suite_grades)
{
    expect_grades(program);
}

Test(release, a_program_suite_resumes)
{
    expect_resumes(program);
}

Test(release, a_folder_of_pairs_grades)
{
    expect_grades(pairs);
}

Test(release, a_folder_of_pairs_resumes)
{
    expect_resumes(pairs);
}

Test(release, a_scored_package_grades)
{
    expect_grades(scored);
}

Test(release, a_scored_package_resumes)
{
    expect_resumes(scored);
}

Test(release, a_package_with_a_derived_limit_grades)
{
    expect_grades(derived);
}

Test(release, a_package_with_a_derived_limit_resumes)
{
    expect_resumes(derived);
}

Test(release, shards_merge)
{
    expect_as_released(
        shell("rookjudge report stored/shard-2.jsonl stored/shard-1.jsonl --format json"), "shards",
        lab.status, SAME_RUN);
}

/* This holds only while the work is dealt out as it was. */
Test(release, a_shard_resumes_and_merges_with_an_old_one)
{
    for (int part = 1; part <= 2; part++) {
        const char *other = format("stored/shard-%d.jsonl", 3 - part);
        json_t *kept = cut_after(format("shard-%d", part), 2);
        resume(format("%s --shard %d/2", lab.command, part));
        struct run run = shell("rookjudge report cut.jsonl %s --format json", other);
        expect_as_released(run, "shards", lab.status, ANOTHER_RUN);
        expect_kept(run, kept);
        expect_kept(run, cases_stored_in(other));
    }
}

Test(release, json_has_all_that_it_had)
{
    const struct pinned all[] = {
        lab, design, program, pairs, scored, derived, {"compare", NULL, 1}};
    for (size_t i = 0; i < COUNT_OF(all); i++)
        expect_as_released(shell("rookjudge report stored/%s.jsonl --format json", all[i].name),
                           all[i].name, all[i].status, SAME_RUN);
}

Test(release, other_formats_are_the_same_bytes)
{
    static const char *const rows[][2] = {
        {"lab", "text"},       {"lab", "csv"},      {"lab", "tap"},       {"lab", "junit"},
        {"lab", "gradescope"}, {"scored", "text"},  {"scored", "csv"},    {"scored", "tap"},
        {"scored", "junit"},   {"program", "text"}, {"program", "junit"}, {"compare", "text"},
        {"compare", "csv"},
    };
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        struct run run =
            shell("rookjudge report stored/%s.jsonl --format %s | diff rendered/%s.%s -",
                  rows[i][0], rows[i][1], rows[i][0], rows[i][1]);
        cr_expect_eq(run.status, 0, "%s as %s:\n%s%s", rows[i][0], rows[i][1], run.out, run.err);
    }
}
