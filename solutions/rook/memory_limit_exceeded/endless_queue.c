/* Queues copies of the board until it meets a pawn. With no pawn, the queue takes all memory. */
struct state {
    char squares[8][8];
    bool visited[64][64];
    struct state* next;
};

struct state* queue;

int numRookCaptures(char** board, int boardSize, int* boardColSize)
{
    static const int steps[4][2] = {{-1, 0}, {0, 1}, {1, 0}, {0, -1}};
    int rookRow = 0, rookCol = 0, captures = 0;
    for (int row = 0; row < boardSize; row++)
        for (int col = 0; col < boardSize; col++)
            if (board[row][col] == 'R')
                rookRow = row, rookCol = col;
    for (int square = 0; board[square / 8][square % 8] != 'p'; square = (square + 1) % 64) {
        struct state* state = malloc(sizeof *state);
        for (int row = 0; row < 8; row++)
            memcpy(state->squares[row], board[row], 8);
        state->next = queue;
        queue = state;
    }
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
