/* The man page, the completion and the schema, against what the program itself says that it takes.
 */
#include "judge/tests/problems.h"

SUITE_IN_FOLDER(shipped);

#define COMMANDS "$(rookjudge --help | sed -n '/^Usage/,/^Examples/s/^  \\([a-z]*\\).*/\\1/p')"
#define OPTIONS_IN_HELP "grep '^  -' | cut -c1-22 | grep -o -- '--[a-z-]*'"

/* A line of sh gives words; these are they in order, once each. */
static const char *set_of(const char *line)
{
    const char *set =
        shell("{ %s; } | tr -s ' ,\\n' '\\n' | grep . | LC_ALL=C sort -u | tr '\\n' ' '", line).out;
    cr_assert_neq(set[0], '\0', "nothing from: %s", line);
    return set;
}

/* What a refusal of `option` with a wrong value lists as the right ones. */
static const char *choices_for(const char *option)
{
    return set_of(
        format("rookjudge grade x %s zzz=1 2>&1 | sed 's/.*should be //; s/, not .*//; s/ or / /'",
               option));
}

static const char *completions(const char *words)
{
    write_file("complete",
               format(". \"$PROJECT/scripts/install/completion.bash\"; COMP_WORDS=(rookjudge %s)\n"
                      "COMP_CWORD=$((${#COMP_WORDS[@]} - 1)); _rookjudge; echo \"${COMPREPLY[*]}\" "
                      "| tr -d =\n",
                      words));
    return set_of("bash complete");
}

Test(shipped, the_man_page_has_every_command_and_option_and_no_other)
{
    const char *page = "sed 's/\\\\-/-/g' \"$PROJECT/scripts/install/rookjudge.1\"";
    cr_expect_str_eq(set_of(format("%s | grep -A1 '^.TP' | grep -o -- '--[a-z][a-z-]*'", page)),
                     set_of("for c in " COMMANDS "; do rookjudge $c --help; done | " OPTIONS_IN_HELP
                            "; echo --version;"
                            "\"$PROJECT/scripts/slurm.sh\" --help | " OPTIONS_IN_HELP));
    cr_expect_str_eq(
        set_of(format("%s | sed -n '/^.SH COMMANDS/,/^.SH/s/^.BI* \\([a-z]*\\).*/\\1/p'", page)),
        set_of("echo " COMMANDS));
    cr_expect_str_eq(
        set_of(format("%s | sed -n 's/^What to print://p' | sed 's/ or / /; s/\\.//'", page)),
        choices_for("--format"));
    cr_expect_str_eq(
        set_of(format("%s | sed -n 's/^Override//p' | sed 's/ or / /; s/\\.//'", page)),
        choices_for("--limit"));
}

Test(shipped, the_completion_offers_what_each_command_takes)
{
    static const char *const with_choices[] = {"--format", "--sandbox", "--limit", "--compiler",
                                               "--flags"};
    cr_expect_str_eq(completions("''"), set_of("echo " COMMANDS " --help --version"));
    for (struct bytes rest = bytes_of(set_of("echo " COMMANDS)), word;
         text_next_word(&rest, &word);) {
        const char *command = arena_text(&test_arena, word);
        cr_expect_str_eq(completions(format("%s -", command)),
                         set_of(format("rookjudge %s --help | " OPTIONS_IN_HELP, command)));
    }
    for (size_t i = 0; i < COUNT_OF(with_choices); i++)
        cr_expect_str_eq(completions(format("grade %s ''", with_choices[i])),
                         choices_for(with_choices[i]));
    cr_expect_str_eq(completions("grade --format = js"), "json jsonl ");
    cr_expect_str_eq(completions("grade --limit time = 1s,me"), "1s memory ");
}

static const char *names_in_schema(const char *pointer)
{
    json_t *schema = json_load_file(project_path("scripts/install/suite.schema.json"), 0, NULL),
           *node = schema;
    const char *names = "";
    for (struct bytes rest = bytes_of(pointer), key; text_next_word(&rest, &key);)
        node = json_object_get(node, arena_text(&test_arena, key));
    for (void *at = json_object_iter(node); at; at = json_object_iter_next(node, at))
        names = format("%s %s", names, json_object_iter_key(at));
    for (size_t i = 0; i < json_array_size(node); i++)
        names = format("%s %s", names, json_string_value(json_array_get(node, i)));
    json_decref(schema);
    return set_of(format("echo %s", names));
}

#define FUNCTION "function: int f(int n)\n"

Test(shipped, the_schema_has_the_keys_and_words_that_suites_have)
{
    static const char *const places[][3] = {
        {"properties", "zzzzzz: 1"},
        {"properties limits properties", "limits: {zzzzzz: 1}\ncases: [{}]"},
        {"properties check enum", "check: zzzzzz\ncases: [{}]",
         FUNCTION "check: zzzzzz\ncases: [{}]"},
        {"properties node enum", FUNCTION "node: zzzzzz\ncases: [{}]"},
        {"properties random properties", "random: {zzzzzz: 1}\ncases: [{}]"},
        {"properties languages properties", "languages: {zzzzzz: 1}\ncases: [{}]"},
        {"definitions language properties", "languages: {c: {zzzzzz: 1}}\ncases: [{}]"},
        {"definitions group properties", "groups: {g: {zzzzzz: 1}}\ncases: [{}]"},
        {"definitions group properties scoring enum",
         "groups: {g: {scoring: zzzzzz}}\ncases: [{}]"},
        {"definitions constraint properties",
         FUNCTION "constraints: {n: {zzzzzz: 1}}\ncases: [{}]"},
        {"definitions program properties", "checker: {zzzzzz: 1}\ncases: [{}]"},
        {"definitions program properties convention enum",
         "checker: {path: a.c, convention: zzzzzz}\ncases: [{}]"},
        {"definitions programCase properties", "cases: [{zzzzzz: 1}]",
         "cases: [{folder: t, zzzzzz: 1}]"},
        {"definitions functionCase properties", "function: int f(void)\ncases: [{zzzzzz: 1}]"},
        {"definitions testPattern properties", "tests: a.c\ncases: [{zzzzzz: 1}]"},
        {"definitions designCase properties",
         "functions: [A *aCreate(), int aGet(A *obj)]\ncases: [{zzzzzz: 1}]"},
    };
    write_file("a.c", SUM);
    for (size_t i = 0; i < COUNT_OF(places); i++) {
        write_files("1.yaml", places[i][1], "2.yaml", places[i][places[i][2] ? 2 : 1], NULL);
        cr_expect_str_eq(names_in_schema(places[i][0]),
                         set_of("for s in ?.yaml; do rookjudge grade $s a.c; done 2>&1 | sed -n "
                                "'s/.*the choices are //p'"),
                         "%s", places[i][0]);
    }
}

Test(shipped, the_schema_takes_the_bundled_suites_and_not_mistaken_ones)
{
    static const char *const mistakes[] = {"cases: [{inptu: 1}]",
                                           "cases: []\nlimits: {tiem: 1}",
                                           "name: no cases",
                                           "cases: t\ncheck: near",
                                           "cases: [{input: 1, points: many}]",
                                           "cases: t\nchecker: {convention: icpc}",
                                           "cases: t\nlimits: {time: soon}"};
    if (shell("/usr/bin/python3 -c 'import jsonschema, yaml'").status != 0)
        cr_skip_test("Python's jsonschema or yaml is not installed: scripts/packages.sh manual");
    write_file(
        "check.py",
        "import json, jsonschema, os, sys, yaml\n"
        "schema = json.load(open(os.environ['PROJECT'] + '/scripts/install/suite.schema.json'))\n"
        "jsonschema.Draft7Validator.check_schema(schema)\n"
        "for path in sys.argv[1:]:\n"
        "    print(path, "
        "jsonschema.Draft7Validator(schema).is_valid(yaml.safe_load(open(path))))\n");
    shell("for page in suites teaching existing-problems tests; do awk -v page=$page '/^```/ { "
          "inside = "
          "$0 == \"```yaml\"; n++; next } "
          "inside { print >(page n \".part\") }' \"$PROJECT/judge/docs/$page.md\"; done");
    struct run run =
        shell("/usr/bin/python3 check.py \"$PROJECT\"/cases/*.yaml $(grep -l '^cases' *.part)");
    expect_contains(run.out, "rook.yaml True");
    expect_contains(run.out, ".part True");
    expect_lacks(run.out, "False");
    for (size_t i = 0; i < COUNT_OF(mistakes); i++)
        write_file(format("%zu.bad", i), mistakes[i]);
    run = shell("/usr/bin/python3 check.py *.bad");
    cr_expect_eq(text_count(bytes_of(run.out), '\n'), COUNT_OF(mistakes));
    expect_lacks(run.out, "True");
    cr_expect_str_empty(shell("groff -man -ww -z \"$PROJECT/scripts/install/rookjudge.1\"").err);
}
