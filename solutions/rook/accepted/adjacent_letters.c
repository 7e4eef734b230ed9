/* With the empty squares dropped, a pawn that can be taken stands right next to the rook. */
int numRookCaptures(char** board, int boardSize, int* boardColSize)
{
    int width = boardColSize[0];
    char* letters = malloc(2 * (size_t)boardSize * width + boardSize + width + 1);
    char* end = letters;
    for (int row = 0; row < boardSize; row++) {
        for (int col = 0; col < width; col++)
            if (board[row][col] != '.')
                *end++ = board[row][col];
        *end++ = '/';
    }
    for (int col = 0; col < width; col++) {
        for (int row = 0; row < boardSize; row++)
            if (board[row][col] != '.')
                *end++ = board[row][col];
        *end++ = '/';
    }

    int captures = 0;
    for (const char* pair = letters; pair + 1 < end; pair++)
        captures += memcmp(pair, "pR", 2) == 0 || memcmp(pair, "Rp", 2) == 0;
    free(letters);
    return captures;
}
