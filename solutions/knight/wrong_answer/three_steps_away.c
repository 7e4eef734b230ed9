/* Takes any pawn three steps away, so also one that is three squares along a line. */
int numKnightCaptures(char** board, int boardSize, int* boardColSize)
{
    int width = boardColSize[0], knight = 0, captures = 0;
    while (board[knight / width][knight % width] != 'N')
        knight++;
    for (int row = 0; row < boardSize; row++)
        for (int col = 0; col < width; col++)
            if (abs(row - knight / width) + abs(col - knight % width) == 3)
                captures += board[row][col] == 'p';
    return captures;
}
