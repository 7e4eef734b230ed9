name: Tally
functions:
  - Tally* tallyCreate(int start)
  - void tallyAdd(Tally* obj, int value)
  - int tallyTotal(Tally* obj)
  - void tallyFree(Tally* obj)
reference: right.c
constraints:
  start: 0..9
  value: -50..50
random: {count: 3, seed: 7}
cases:
  - {name: written, calls: [Tally, add, total], args: [[1], [2], []], expected: [null, null, 3]}
  - {name: from the reference, calls: [Tally, add, total], args: [[1], [-2], []]}
