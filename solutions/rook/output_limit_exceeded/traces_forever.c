/* Prints the board at each step of a search for a pawn, which never ends if there is none. */
int numRookCaptures(char** board, int boardSize, int* boardColSize)
{
    static const int steps[4][2] = {{-1, 0}, {0, 1}, {1, 0}, {0, -1}};
    int rookRow = 0, rookCol = 0, captures = 0;
    for (int row = 0; row < boardSize; row++)
        for (int col = 0; col < boardSize; col++)
            if (board[row][col] == 'R')
                rookRow = row, rookCol = col;
    char picture[8 * 9];
    memset(picture, '\n', sizeof picture);
    for (int row = 0; row < 8; row++)
        memcpy(picture + 9 * row, board[row], 8);
    for (int square = 0; board[square / 8][square % 8] != 'p'; square = (square + 1) % 64)
        fwrite(picture, 1, sizeof picture, stdout);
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
