/* From a Moodle download to the filled-in worksheet with a cold cache, against compiling and
 * linking each student's file in the ordinary way on as many cores. */
#include <archive.h>
#include <archive_entry.h>
#include <stdio.h>

#include "harness/base/path.h"
#include "harness/sandbox/machine.h"
#include "scripts/bench/bench.h"

enum { STUDENTS = 300, CASES = 100, ROUNDS = 2 };

static void add_to_zip(struct archive *zip, const char *path, const char *text)
{
    struct archive_entry *entry = must_have(archive_entry_new());
    archive_entry_set_pathname(entry, path);
    archive_entry_set_mode(entry, AE_IFREG | 0644);
    archive_entry_set_size(entry, (la_int64_t)strlen(text));
    archive_write_header(zip, entry);
    archive_write_data(zip, text, strlen(text));
    archive_entry_free(entry);
}

/* Writes class.zip and sheet.csv, and for gcc each source with a main, listed in programs.txt. */
static void write_class(struct bench *bench)
{
    struct arena *arena = &bench->arena;
    const char *solution = bench_read(bench, ROOK_SOLUTION);
    const char *rook_main = bench_read(bench, ROOK_MAIN);
    SCOPED_BUFFER(sheet);
    SCOPED_BUFFER(programs);
    buffer_add_text(&sheet, "Identifier,Full name,Grade,Maximum Grade,Last modified (grade)\n");
    struct archive *zip = must_have(archive_write_new());
    archive_write_set_format_zip(zip);
    archive_write_open_filename(zip, path_join(arena, bench->folder, "class.zip"));
    for (int id = 1; id <= STUDENTS; id++) {
        const char *source = arena_printf(arena, "%s\nint student_number = %d;\n", solution, id);
        add_to_zip(zip, arena_printf(arena, "Student %d_%d_assignsubmission_file/rook.c", id, id),
                   source);
        buffer_printf(&sheet, "Participant %d,Student %d,,100.00,-\n", id, id);
        bench_file(bench, arena_printf(arena, "student%d.c", id),
                   arena_printf(arena, "%s%s", source, rook_main));
        buffer_printf(&programs, "%s/student%d\n", bench->folder, id);
    }
    archive_write_free(zip);
    bench_file(bench, "sheet.csv", buffer_text(&sheet));
    bench_file(bench, "programs.txt", buffer_text(&programs));
}

bool bench_whole_class(struct bench *bench)
{
    const char *folder = bench->folder;
    write_class(bench);
    bench_file(bench, "reference.c", bench_read(bench, ROOK_SOLUTION));
    const char *suite = bench_file(
        bench, "class.yaml",
        arena_printf(&bench->arena,
                     "function: " ROOK_PROTOTYPE "\nreference: reference.c\nrandom: %d\n"
                     "constraints: {board: {rows: 8, cols: 8, cells: .pBR, count: {R: 1}}}\n",
                     CASES));
    struct words compile =
        bench_command(bench, "xargs -a '%s/programs.txt' -P %u -I {} gcc -O2 -o {} {}.c", folder,
                      machine_cores());
    double compile_us = 0, grade_us = 0;
    for (int round = 0; round < ROUNDS; round++) {
        struct words grade =
            bench_command(bench,
                          "env 'XDG_CACHE_HOME=%s/cold%d' '%s' grade '%s' --class '%s/class.zip' "
                          "--gradebook '%s/sheet.csv' -o '%s/grades.csv'",
                          folder, round, bench->rookjudge, suite, folder, folder, folder);
        keep_least(&grade_us, bench_time(&grade, "", NULL));
        keep_least(&compile_us, bench_time(&compile, "", NULL));
    }
    printf("%d students by %d cases on %u cores, best of %d rounds (target: at most 2)\n", STUDENTS,
           CASES, machine_cores(), ROUNDS);
    printf("  %-34s %6.1f s   %5.2f\n", "gcc -O2, compile and link", compile_us / 1e6, 1.0);
    printf("  %-34s %6.1f s   %5.2f\n", "rookjudge, zip to gradebook", grade_us / 1e6,
           grade_us / compile_us);
    return grade_us <= 2 * compile_us;
}
