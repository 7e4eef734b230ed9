/* The manual's example commands, and its links. */
#include "harness/base/files.h"
#include "harness/base/path.h"
#include "judge/tests/problems.h"

SUITE_IN_FOLDER(manual);

/* The next fenced block, without its fences; `kind` is the word after the first. */
static bool next_block(struct bytes *rest, const char **kind, const char **block)
{
    *kind = NULL;
    *block = "";
    for (struct bytes line; text_next_line(rest, &line);) {
        bool is_fence = bytes_start_with(text_trim(line), "```");
        if (is_fence && *kind)
            return true;
        if (is_fence)
            *kind = arena_text(&test_arena, bytes_after(text_trim(line), 3));
        else if (*kind)
            *block = format("%s%.*s\n", *block, (int)line.size, line.data);
    }
    return false;
}

static const char *first_block(const char *page, const char *wanted)
{
    const char *kind, *block;
    for (struct bytes rest = bytes_of(read_file(project_path(page)));
         next_block(&rest, &kind, &block);)
        if (same_text(kind, wanted))
            return block;
    cr_assert_fail("%s has no %s block", page, wanted);
    return NULL;
}

/* Stand-ins make each command quick, and let it pass where its report shows a candidate failing.
 * make only has to know its goal, and sbatch runs the array's tasks one by one. */
static void write_stand_ins(void)
{
    write_files(
        "bin/rookjudge",
        "#!/bin/sh\ncase $1 in compare | stress) set -- \"$@\" --budget 0.3;; esac\n" ONLY_C
        "out=$(mktemp); \"$REAL\" \"$@\" >\"$out\"; status=$?; cat \"$out\"\n"
        "[ $status = 1 ] && grep -qE '\\b(WA|CE|RE|RF|TLE|MLE|OLE)\\b' \"$out\" || exit $status\n",
        "bin/make",
        "#!/bin/sh\nPATH=${PATH#*:} exec make -C \"$PROJECT\" -n -o all AGAIN=true \"$@\" "
        ">/dev/null\n",
        "bin/sbatch",
        "#!/bin/sh\nfor word; do case $word in --array=1-*) last=${word#*1-};; esac; done\necho 1\n"
        "for k in $(seq $last); do SLURM_ARRAY_TASK_ID=$k bash \"$word\" || exit; done\n",
        NULL);
    setenv("REAL", format("%s", getenv("ROOKJUDGE")), 1);
    shell(
        "chmod +x bin/*; ln -s \"$PROJECT/scripts/slurm.sh\" bin/rookjudge-slurm; ln -s bin build");
    setenv("ROOKJUDGE", format("%s/bin/rookjudge", test_folder()), 1);
    setenv("PATH", format("%s/bin:%s", test_folder(), getenv("PATH")), 1);
}

/* The files that the pages speak of. Those that a page shows are taken from it. */
static void write_the_readers_files(void)
{
    const char *work = "int sum(const int *a, size_t n) { (void)a; return (int)n; }\n";
    write_files("twice.yaml", first_block("README.md", "yaml"), "statement.txt",
                first_block("judge/docs/first-suite.md", ""), "lab.yaml",
                first_block("judge/docs/teaching.md", "yaml"), "adjust.csv",
                first_block("judge/docs/teaching.md", "csv"), "given/lab3.h", "", "given/support.c",
                "int support;\n", "mine.py", "def findPair(nums, target):\n    return [1, 2]\n",
                "mine.c", read_file(project_path("solutions/rook/accepted/bitboard.c")),
                "submissions/a.c", "", "download/Ada Byron_1_assignsubmission_file/lab3.c", work,
                "download/Li Wei_2_assignsubmission_file/lab3.c", work, "sheet.csv",
                "Identifier,Full name,Grade,Maximum Grade,Last modified (grade)\nParticipant 1,Ada "
                "Byron,,100,-\n",
                "export.csv",
                "Student,ID,SIS Login ID,Section,Lab 3 (7)\nPoints Possible,,,,20\n\"Byron, "
                "Ada\",1,ada,A,\n",
                NULL);
    pack_folder("download", "download.zip");
    shell("cp -R \"$PROJECT/cases\" \"$PROJECT/solutions\" .; rm -r solutions/rook/*_exceeded; sed "
          "-i 's/count: 200/count: 5/' cases/rook.yaml;"
          "rookjudge grade lab.yaml --class download.zip -o run.jsonl");
}

/* In a console block, a command starts with "$ " and may go on after a backslash. */
static const char *commands_in(const char *kind, const char *block)
{
    const char *commands = "";
    bool goes_on = false;
    for (struct bytes rest = bytes_of(block), line;
         same_text(kind, "console") && text_next_line(&rest, &line);) {
        if (!goes_on && !bytes_start_with(line, "$ "))
            continue;
        line = bytes_after(line, goes_on ? 0 : 2);
        commands = format("%s%.*s\n", commands, (int)line.size, line.data);
        goes_on = text_ends_with(commands, "\\\n");
    }
    return same_text(kind, "sh") ? block : commands;
}

static struct words pages(void)
{
    struct words names = {0}, paths = {0};
    cr_assert(folder_list(&test_arena, project_path("judge/docs"), &names));
    for (size_t i = 0; i < names.count; i++)
        if (text_ends_with(names.items[i], ".md"))
            words_add(&test_arena, &paths, project_path(format("judge/docs/%s", names.items[i])));
    words_add(&test_arena, &paths, project_path("README.md"));
    return paths;
}

Test(manual, every_example_command_works)
{
    if (shell("command -v parallel").status != 0)
        cr_skip_test("GNU parallel is not installed: scripts/packages.sh manual");
    write_stand_ins();
    write_the_readers_files();
    struct words paths = pages();
    size_t count = 0;
    for (size_t i = 0; i < paths.count; i++) {
        const char *kind, *block;
        for (struct bytes rest = bytes_of(read_file(paths.items[i]));
             next_block(&rest, &kind, &block);) {
            const char *commands = commands_in(kind, block);
            struct run run = shell("set -e\n%s", commands);
            cr_expect_eq(run.status, 0, "%s:\n%s%s", paths.items[i], commands, run.err);
            count += commands[0] != '\0';
        }
    }
    cr_expect_geq(count, 18);
}

Test(manual, the_readme_shows_what_is_really_printed)
{
    const char *shown = first_block("README.md", "console");
    shell("ln -s \"$PROJECT/cases\" \"$PROJECT/solutions\" .; ln -s \"$(dirname \"$ROOKJUDGE\")\" "
          "build");
    write_files("shown", strstr(shown, "Available captures"), "real",
                shell("%s", commands_in("console", shown)).out, NULL);
    const char *without_measures =
        "sed -E 's/[0-9.]+ (us|ms|s|KiB|MiB)\\b//g; s/ +/ /g; s/sandbox: .*//'";
    cr_expect_str_eq(shell("%s shown", without_measures).out,
                     shell("%s real", without_measures).out);
}

Test(manual, every_link_leads_somewhere_and_the_readme_lists_every_page)
{
    struct words paths = pages();
    for (size_t i = 0; i < paths.count; i++) {
        for (const char *at = read_file(paths.items[i]); (at = strstr(at, "](")); at++) {
            char *file = arena_text(&test_arena, (struct bytes){at + 2, strcspn(at + 2, ")")}),
                 *heading = strchr(file, '#');
            if (heading)
                *heading++ = '\0';
            const char *target =
                file[0] ? path_beside(&test_arena, paths.items[i], file) : paths.items[i];
            cr_expect(access(target, F_OK) == 0 &&
                          (!heading || shell("sed -n 's/^#* //p' '%s' | tr 'A-Z ' 'a-z-' | tr -d "
                                             "'`,' | grep -qx -- '%s'",
                                             target, heading)
                                               .status == 0),
                      "%s links to %s#%s", paths.items[i], file, heading ? heading : "");
        }
        if (i + 1 < paths.count)
            expect_contains(read_file(project_path("README.md")),
                            format("(judge/docs/%s) |", path_name(paths.items[i])));
    }
}
