# A tree in, a tree out: each value becomes the sum of its subtree. Trees are in level order.
name: Subtree sums
function: struct TreeNode* subtreeSums(struct TreeNode* root)
solutions: ../solutions/subtree_sums
reference: ../solutions/subtree_sums/accepted/children_first.c
constraints:
  root: {length: 0..1000, range: -1000..1000}
random: {count: 30, seed: 1}
cases:
  - {name: two leaves, root: [1, 2, 3], expected: [6, 2, 3]}
  - {name: a zigzag, root: [1, null, 2, 3], expected: [6, null, 5, 3]}
  - {name: sums that cancel, root: [0, 4, -4, -1, null, null, 1], expected: [0, 3, -3, -1, null, null, 1]}
  - {name: one node, root: [7], expected: [7]}
  - {name: no nodes, root: [], expected: []}
