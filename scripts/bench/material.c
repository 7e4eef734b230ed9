/* Rook solutions and cases, as many as a benchmark wants. */
#include "harness/base/files.h"
#include "harness/base/path.h"
#include "harness/base/random.h"
#include "scripts/bench/bench.h"

#define PROGRAM_HEADERS \
    "#include <stdbool.h>\n#include <stdint.h>\n#include <stdlib.h>\n#include <string.h>\n"

const char *bench_rook_program_source(struct bench *bench)
{
    return bench_file(bench, "rook_program.c",
                      arena_printf(&bench->arena, "%s%s", bench_read(bench, ROOK_SOLUTION),
                                   bench_read(bench, ROOK_MAIN)));
}

const char *bench_rook_program(struct bench *bench)
{
    const char *program = path_join(&bench->arena, bench->folder, "rook_program");
    struct words compile =
        bench_command(bench, "gcc -O2 -o '%s' '%s'", program, bench_rook_program_source(bench));
    bench_time(&compile, "", NULL);
    return program;
}

void bench_write_solutions(struct bench *bench, const char *folder, int count, const char *ending)
{
    static const char *const approaches[] = {"adjacent_letters", "bitboard", "coordinate_lists",
                                             "direction_table", "four_scans"};
    const char *solutions[COUNT_OF(approaches)];
    for (size_t i = 0; i < COUNT_OF(approaches); i++)
        solutions[i] = bench_read(
            bench, arena_printf(&bench->arena, "solutions/rook/accepted/%s.c", approaches[i]));
    folder_remove(path_join(&bench->arena, bench->folder, folder));
    folder_make(path_join(&bench->arena, bench->folder, folder));
    for (int i = 1; i <= count; i++)
        bench_file(bench, arena_printf(&bench->arena, "%s/%d.c", folder, i),
                   arena_printf(&bench->arena, "%s%s\nint solution_number = %d;\n%s",
                                ending[0] ? PROGRAM_HEADERS : "",
                                solutions[(size_t)i % COUNT_OF(solutions)], i, ending));
}

void bench_write_cases(struct bench *bench, int count, bool as_pairs_too)
{
    struct arena *arena = &bench->arena;
    struct words program = bench_command(bench, "'%s'", bench_rook_program(bench));
    struct random random = {1};
    SCOPED_BUFFER(suite);
    buffer_add_text(&suite, "function: " ROOK_PROTOTYPE "\ncases:\n");
    folder_make(path_join(arena, bench->folder, "pairs"));
    for (int i = 1; i <= count; i++) {
        char board[] = ROOK_BOARD;
        for (char *square = board; *square; square++)
            if (*square != '\n')
                *square = "......ppB"[random_up_to(&random, 8)];
        board[9 * random_up_to(&random, 7) + random_up_to(&random, 7)] = 'R';
        SCOPED_BUFFER(answer);
        bench_time(&program, board, &answer);
        buffer_add_text(&suite, "  - board: \"");
        buffer_add_replacing(&suite, bytes_of(board), "\n", "\\n");
        buffer_printf(&suite, "\"\n    expected: %s", buffer_text(&answer));
        if (as_pairs_too) {
            bench_file(bench, arena_printf(arena, "pairs/%d.in", i), board);
            bench_file(bench, arena_printf(arena, "pairs/%d.out", i), buffer_text(&answer));
        }
    }
    bench_file(bench, "functions.yaml", buffer_text(&suite));
}

bool bench_has_bubblewrap(struct bench *bench)
{
    SCOPED_BUFFER(answer);
    struct words trial = bench_command(
        bench, "sh -c 'bwrap --unshare-all --ro-bind / / --proc /proc echo yes || true'");
    bench_time(&trial, "", &answer);
    return answer.size > 0;
}
