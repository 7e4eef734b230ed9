# A rook hides on an 8 x 8 board. A solution prints "? ROW COLUMN" to ask about a square, and reads
# "here", "attacked" or "safe". After at most 8 questions it prints "! ROW COLUMN". Both count from 1.
name: Hidden rook
interactor: {path: hidden_rook_interactor.c, convention: icpc}
limits: {time: 200ms, memory: 64MiB}
solutions: ../solutions/hidden_rook
cases:
  - {name: top left, input: "1 1\n"}
  - {name: bottom right, input: "8 8\n"}
  - {name: above the diagonal, input: "2 6\n"}
  - {name: below the diagonal, input: "6 2\n"}
  - {name: last row, input: "8 3\n"}
  - {name: last column, input: "7 8\n"}
