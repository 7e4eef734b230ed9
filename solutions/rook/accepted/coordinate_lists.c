/* List where the pieces stand, then count the pawns in line with the rook that nothing shields. */
struct square {
    int row, col;
};

static bool strictlyBetween(int value, int a, int b)
{
    return a < b ? a < value && value < b : b < value && value < a;
}

static bool anyBetween(const struct square* pieces, int count, struct square a, struct square b)
{
    for (int i = 0; i < count; i++) {
        struct square piece = pieces[i];
        if (a.row == b.row ? piece.row == a.row && strictlyBetween(piece.col, a.col, b.col)
                           : piece.col == a.col && strictlyBetween(piece.row, a.row, b.row))
            return true;
    }
    return false;
}

int numRookCaptures(char** board, int boardSize, int* boardColSize)
{
    size_t squares = (size_t)boardSize * boardColSize[0];
    struct square* pawns = malloc(2 * squares * sizeof *pawns);
    struct square* bishops = pawns + squares;
    struct square rook = {0, 0};
    int pawnCount = 0, bishopCount = 0;
    for (int row = 0; row < boardSize; row++) {
        for (int col = 0; col < boardColSize[row]; col++) {
            struct square here = {row, col};
            if (board[row][col] == 'R')
                rook = here;
            else if (board[row][col] == 'B')
                bishops[bishopCount++] = here;
            else if (board[row][col] == 'p')
                pawns[pawnCount++] = here;
        }
    }

    int captures = 0;
    for (int i = 0; i < pawnCount; i++) {
        bool inLine = pawns[i].row == rook.row || pawns[i].col == rook.col;
        if (inLine && !anyBetween(bishops, bishopCount, rook, pawns[i]) &&
            !anyBetween(pawns, pawnCount, rook, pawns[i]))
            captures++;
    }
    free(pawns);
    return captures;
}
