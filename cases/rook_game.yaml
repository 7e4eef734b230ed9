name: Rook game
# The rook starts on a1. The game asks for a square to move to, asks again if the rook cannot get
# there in one move, and prints "rook on SQUARE" after each move. At "quit" it saves the square in the
# file that its argument names, and a later game goes on from there.
build: make
run: ./game
solutions: ../solutions/rook_game
cases:
  - name: moves along lines
    args: [saved]
    steps:
      - type: a5
      - expect: "rook on a5\n"
      - type: h5
      - expect: "rook on h5\n"
      - waits: true
  - name: refuses a diagonal
    args: [saved]
    hint: A rook keeps either its file or its rank.
    steps:
      - type: c3
      - type: a4
      - expect: "rook on a4\n"
      - type: b5
      - expect: ""
      - waits: true
  - name: saves at the end
    args: [saved]
    steps: [{type: d1}, {type: quit}]
    output_files: {saved: "d1\n"}
  - name: goes on from a saved game
    run: printf 'a7\nquit\n' | ./game saved && printf 'g7\nquit\n' | ./game saved
    output_files: {saved: "g7\n"}
  - name: needs a file
    stderr: "^usage: "
    check: regex
    exit: nonzero
