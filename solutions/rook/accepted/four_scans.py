# Find the rook, then scan up, down, left and right, ending at the first piece.
class Solution:
    def numRookCaptures(self, board: List[List[str]]) -> int:
        row = next(row for row, squares in enumerate(board) if "R" in squares)
        col = board[row].index("R")
        file = [squares[col] for squares in board]
        scans = (file[:row][::-1], file[row + 1 :], board[row][:col][::-1], board[row][col + 1 :])
        return sum(next((s for s in scan if s != "."), "") == "p" for scan in scans)
