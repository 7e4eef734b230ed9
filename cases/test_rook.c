/* An ordinary Criterion file. It is a whole suite:
 *     rookjudge grade cases/test_rook.c solutions/rook/wrong_answer */
#include <criterion/criterion.h>
#include <string.h>

int numRookCaptures(char **board, int boardSize, int *boardColSize);

static char squares[8][9];

static void clear_board(void)
{
    for (int row = 0; row < 8; row++)
        strcpy(squares[row], "........");
}

/* Pieces are written as in "Rd4 pd7": R is the rook, B a bishop of its side, and p a pawn. */
static int captures(const char *pieces)
{
    char *rows[8];
    int sizes[8];
    for (size_t at = 0; at < strlen(pieces); at += 4)
        squares['8' - pieces[at + 2]][pieces[at + 1] - 'a'] = pieces[at];
    for (int row = 0; row < 8; row++) {
        rows[row] = squares[row];
        sizes[row] = 8;
    }
    return numRookCaptures(rows, 8, sizes);
}

TestSuite(lines, .init = clear_board);
TestSuite(blockers, .init = clear_board);
TestSuite(edges, .init = clear_board);

Test(lines, a_lone_rook)
{
    cr_assert_eq(captures("Rd4"), 0);
}

Test(lines, all_four_ways)
{
    cr_assert_eq(captures("Rd4 pd6 pd2 pb4 pg4"), 4);
}

Test(lines, no_diagonals)
{
    cr_assert_eq(captures("Rd4 pc3 pe5"), 0, "a rook does not take diagonally");
}

Test(lines, from_off_the_diagonal)
{
    cr_assert_eq(captures("Rb2 pd2"), 1);
    cr_assert_eq(captures("Bc2"), 0);
}

Test(blockers, a_bishop)
{
    cr_assert_eq(captures("Rd4 Bd5 pd7"), 0, "the rook cannot pass its own bishop");
}

Test(blockers, a_nearer_pawn)
{
    cr_assert_eq(captures("Rd4 pe4 pg4"), 1, "only the nearer pawn can be taken");
}

Test(edges, pawns_on_every_edge)
{
    cr_assert_eq(captures("Rd4 pd8 pd1 pa4 ph4"), 4);
}

Test(edges, a_corner)
{
    cr_assert_eq(captures("Ra8 pa1 ph8"), 2);
}
