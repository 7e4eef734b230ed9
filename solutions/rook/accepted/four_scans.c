/* Find the rook, then one loop each for up, down, left and right. */
int numRookCaptures(char** board, int boardSize, int* boardColSize)
{
    int row = 0, col = 0, width = boardColSize[0];
    while (board[row][col] != 'R') {
        if (++col == width) {
            col = 0;
            row++;
        }
    }

    int up = row - 1, down = row + 1, left = col - 1, right = col + 1;
    while (up >= 0 && board[up][col] == '.')
        up--;
    while (down < boardSize && board[down][col] == '.')
        down++;
    while (left >= 0 && board[row][left] == '.')
        left--;
    while (right < width && board[row][right] == '.')
        right++;

    return (up >= 0 && board[up][col] == 'p') + (down < boardSize && board[down][col] == 'p') +
           (left >= 0 && board[row][left] == 'p') + (right < width && board[row][right] == 'p');
}
