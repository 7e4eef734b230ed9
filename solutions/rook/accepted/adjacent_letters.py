# With the empty squares dropped, a pawn that can be taken stands right next to the rook.
class Solution:
    def numRookCaptures(self, board: List[List[str]]) -> int:
        letters = "/".join(map("".join, [*board, *zip(*board)])).replace(".", "")
        return letters.count("pR") + letters.count("Rp")
