/* Scans round and round for the first pawn, and so never ends on a board that has none. */
int numRookCaptures(char** board, int boardSize, int* boardColSize)
{
    static const int steps[4][2] = {{-1, 0}, {0, 1}, {1, 0}, {0, -1}};
    int rookRow = 0, rookCol = 0, captures = 0;
    for (int row = 0; row < boardSize; row++)
        for (int col = 0; col < boardSize; col++)
            if (board[row][col] == 'R')
                rookRow = row, rookCol = col;
    volatile int square = 0;
    while (board[square / 8][square % 8] != 'p')
        square = (square + 1) % 64;
    for (int d = 0; d < 4; d++) {
        for (int row = rookRow, col = rookCol; row >= 0 && row < 8 && col >= 0 && col < 8;
             row += steps[d][0], col += steps[d][1]) {
            if (board[row][col] == 'p')
                captures++;
            if (board[row][col] == 'p' || board[row][col] == 'B')
                break;
        }
    }
    return captures;
}
