// Find the rook, then walk each direction of a table until something is in the way.
class Solution {
public:
    int numRookCaptures(vector<vector<char>>& board) {
        const int steps[4][2] = {{-1, 0}, {0, 1}, {1, 0}, {0, -1}};
        int rows = board.size(), cols = board[0].size(), rookRow = 0, rookCol = 0, captures = 0;
        for (int row = 0; row < rows; row++)
            for (int col = 0; col < cols; col++)
                if (board[row][col] == 'R')
                    rookRow = row, rookCol = col;
        for (auto [down, across] : steps) {
            int row = rookRow + down, col = rookCol + across;
            for (; row >= 0 && row < rows && col >= 0 && col < cols; row += down, col += across) {
                if (board[row][col] != '.') {
                    captures += board[row][col] == 'p';
                    break;
                }
            }
        }
        return captures;
    }
};
