# Find the rook, then walk each direction of a table until something is in the way.
class Solution:
    def numRookCaptures(self, board: List[List[str]]) -> int:
        rook_row = next(row for row, squares in enumerate(board) if "R" in squares)
        rook_col = board[rook_row].index("R")
        captures = 0
        for down, across in ((-1, 0), (0, 1), (1, 0), (0, -1)):
            row, col = rook_row + down, rook_col + across
            while 0 <= row < len(board) and 0 <= col < len(board[row]):
                if board[row][col] != ".":
                    captures += board[row][col] == "p"
                    break
                row, col = row + down, col + across
        return captures
