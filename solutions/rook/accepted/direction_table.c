/* Find the rook, then walk each direction of a table until something is in the way. */
int numRookCaptures(char** board, int boardSize, int* boardColSize)
{
    static const int steps[4][2] = {{-1, 0}, {0, 1}, {1, 0}, {0, -1}};
    int rookRow = 0, rookCol = 0;
    for (int row = 0; row < boardSize; row++) {
        for (int col = 0; col < boardColSize[row]; col++) {
            if (board[row][col] == 'R') {
                rookRow = row;
                rookCol = col;
            }
        }
    }

    int captures = 0;
    for (int d = 0; d < 4; d++) {
        int row = rookRow + steps[d][0], col = rookCol + steps[d][1];
        while (row >= 0 && row < boardSize && col >= 0 && col < boardColSize[row]) {
            if (board[row][col] != '.') {
                captures += board[row][col] == 'p';
                break;
            }
            row += steps[d][0];
            col += steps[d][1];
        }
    }
    return captures;
}
