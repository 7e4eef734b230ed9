# A design problem: remember the latest `capacity` numbers, and give their mean (0 for none).
name: Sliding window
functions:
  - Window* windowCreate(int capacity)
  - void windowAdd(Window* obj, int value)
  - double windowMean(Window* obj)
  - void windowFree(Window* obj)
solutions: ../solutions/window
reference: ../solutions/window/accepted/ring.c
constraints:
  capacity: 1..100
  value: -10^9..10^9
random: {count: 30, seed: 1}
cases:
  - name: fills up
    calls: [Window, mean, add, add, mean]
    args: [[3], [], [1], [2], []]
    expected: [null, 0, null, null, 1.5]
  - name: forgets the oldest
    calls: [Window, add, add, add, mean, add, mean]
    args: [[2], [10], [20], [40], [], [-40], []]
    expected: [null, null, null, null, 30, null, 0]
  - name: large numbers
    calls: [Window, add, add, add, mean]
    args: [[3], [1000000000], [1000000000], [999999999], []]
    expected: [null, null, null, null, 999999999.66667]
