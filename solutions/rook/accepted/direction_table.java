// Find the rook, then walk each direction of a table until something is in the way.
class Solution {
    private static final int[][] STEPS = {{-1, 0}, {0, 1}, {1, 0}, {0, -1}};

    public int numRookCaptures(char[][] board) {
        int rookRow = 0, rookCol = 0, captures = 0;
        for (int row = 0; row < board.length; row++) {
            for (int col = 0; col < board[row].length; col++) {
                if (board[row][col] == 'R') {
                    rookRow = row;
                    rookCol = col;
                }
            }
        }
        for (int[] step : STEPS) {
            int row = rookRow + step[0], col = rookCol + step[1];
            while (row >= 0 && row < board.length && col >= 0 && col < board[row].length) {
                if (board[row][col] != '.') {
                    captures += board[row][col] == 'p' ? 1 : 0;
                    break;
                }
                row += step[0];
                col += step[1];
            }
        }
        return captures;
    }
}
