/* One bit for each square of the 8 x 8 board. Along a ray, the nearest piece is the lowest bit
 * above the rook's, or the highest one below it. */
static uint64_t lowest(uint64_t bits)
{
    return bits & -bits;
}

static uint64_t highest(uint64_t bits)
{
    return bits ? 1ULL << (63 - __builtin_clzll(bits)) : 0;
}

int numRookCaptures(char** board, int boardSize, int* boardColSize)
{
    uint64_t rook = 0, pawns = 0, pieces = 0;
    for (int square = 0; square < 64; square++) {
        char piece = board[square / 8][square % 8];
        rook |= (uint64_t)(piece == 'R') << square;
        pawns |= (uint64_t)(piece == 'p') << square;
        pieces |= (uint64_t)(piece != '.') << square;
    }

    int square = __builtin_ctzll(rook);
    uint64_t rank = pieces & 0xffULL << (square & 56);
    uint64_t file = pieces & 0x0101010101010101ULL << (square & 7);
    uint64_t below = rook - 1, above = ~below ^ rook;
    uint64_t nearest = lowest(rank & above) | lowest(file & above) | highest(rank & below) |
                       highest(file & below);
    return __builtin_popcountll(nearest & pawns);
}
