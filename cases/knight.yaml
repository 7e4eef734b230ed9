# The rook's problem with another table of directions: how many pawns can the knight take in one move?
name: Available captures for knight
function: int numKnightCaptures(char** board, int boardSize, int* boardColSize)
limits: {time: 100ms, memory: 64MiB}
solutions: ../solutions/knight
reference: ../solutions/knight/accepted/direction_table.c
constraints:
  # N is the knight, B a bishop of its own side, p a pawn that it may take.
  board: {rows: 1..8, cols: 1..8, cells: ".pBN", count: {N: 1}}
random: {count: 50, seed: 1}
cases:
  - name: all eight
    board: |
      .p.p.
      p...p
      ..N..
      p...p
      .p.p.
    expected: 8
  - name: jumps over a wall
    board: |
      .p...
      .BBB.
      .BNBp
      .BBBp
      ...B.
    expected: 2
  - name: corner
    board: |
      Npp
      ppp
      ppp
    expected: 2
  - {name: three along a line, board: [.p.., ...., p..N], expected: 0}
  - {name: one square, board: [N], expected: 0}
