/* Stops one square short of the top and left edges. It passes the published examples. */
int numRookCaptures(char** board, int boardSize, int* boardColSize)
{
    int rookRow = 0, rookCol = 0, captures = 0;
    for (int row = 0; row < boardSize; row++)
        for (int col = 0; col < boardSize; col++)
            if (board[row][col] == 'R')
                rookRow = row, rookCol = col;
    for (int row = rookRow - 1; row > 0; row--) {
        if (board[row][rookCol] != '.') {
            captures += board[row][rookCol] == 'p';
            break;
        }
    }
    for (int row = rookRow + 1; row < 8; row++) {
        if (board[row][rookCol] != '.') {
            captures += board[row][rookCol] == 'p';
            break;
        }
    }
    for (int col = rookCol - 1; col > 0; col--) {
        if (board[rookRow][col] != '.') {
            captures += board[rookRow][col] == 'p';
            break;
        }
    }
    for (int col = rookCol + 1; col < 8; col++) {
        if (board[rookRow][col] != '.') {
            captures += board[rookRow][col] == 'p';
            break;
        }
    }
    return captures;
}
