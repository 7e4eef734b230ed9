function: int f(char** b, int bSize, int* bColSize, struct TreeNode* t, double x)
constraints:
  b: {rows: 1..8, cells: ".#", count: {"#": ..9}}
  x: [-2^31, 5*10^4]
reference: r.c
random: {count: 2, seed: 1}
cases:
  - b:
      #.#
      ...
    t: [1,#,2]
    x: 1e3
    expected: 0x1f
