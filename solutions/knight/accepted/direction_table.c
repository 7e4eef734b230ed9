/* Find the knight, then look at the one square that each jump of a table lands on. */
int numKnightCaptures(char** board, int boardSize, int* boardColSize)
{
    static const int jumps[8][2] = {{-2, -1}, {-2, 1}, {-1, -2}, {-1, 2},
                                    {1, -2},  {1, 2},  {2, -1},  {2, 1}};
    int knightRow = 0, knightCol = 0;
    for (int row = 0; row < boardSize; row++) {
        for (int col = 0; col < boardColSize[row]; col++) {
            if (board[row][col] == 'N') {
                knightRow = row;
                knightCol = col;
            }
        }
    }

    int captures = 0;
    for (int d = 0; d < 8; d++) {
        int row = knightRow + jumps[d][0], col = knightCol + jumps[d][1];
        if (row >= 0 && row < boardSize && col >= 0 && col < boardColSize[row])
            captures += board[row][col] == 'p';
    }
    return captures;
}
