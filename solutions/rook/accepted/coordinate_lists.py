# List where the pieces stand, then count the pawns in line with the rook that nothing shields.
class Solution:
    def numRookCaptures(self, board: List[List[str]]) -> int:
        places = defaultdict(list)
        for row, squares in enumerate(board):
            for col, piece in enumerate(squares):
                places[piece].append((row, col))
        rook = places["R"][0]

        def in_line(a: Tuple[int, int], b: Tuple[int, int]) -> bool:
            return a[0] == b[0] or a[1] == b[1]

        def is_shielded(pawn: Tuple[int, int]) -> bool:
            low, high = sorted((rook, pawn))
            return any(
                low < piece < high and in_line(piece, rook) and in_line(piece, pawn)
                for piece in places["B"] + places["p"]
            )

        return sum(in_line(pawn, rook) and not is_shielded(pawn) for pawn in places["p"])
