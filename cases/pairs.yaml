# An answer in any order: every pair of different numbers that add up to the target.
name: Pairs with a sum
function: int** pairsWithSum(int* nums, int numsSize, int target, int* returnSize, int** returnColumnSizes)
check: unordered-deep
solutions: ../solutions/pairs
reference: ../solutions/pairs/accepted/hash_table.c
constraints:
  nums: {length: 0..100, range: -1000..1000, distinct: true}
  target: -2000..2000
random: {count: 30, seed: 1}
cases:
  - {name: two pairs, nums: [4, 1, 3, 2], target: 5, expected: [[1, 4], [2, 3]]}
  - {name: negative numbers, nums: [-7, 0, 9, 2], target: 2, expected: [[-7, 9], [0, 2]]}
  - {name: half of the target, nums: [3, 1, 5], target: 6, expected: [[1, 5]]}
  - {name: no pair, nums: [1, 2], target: 9, expected: []}
  - {name: no numbers, nums: [], target: 0, expected: []}
