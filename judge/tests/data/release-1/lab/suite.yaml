name: Lab
cflags: -std=c99 -DBASE=10
languages:
  c: {flags: -DSTEP=1, time: 2x}
  python: {time: 5x}
headers: [given/lab.h]
sources: [given/support.c]
sizes: {n: a}
groups:
  sum: {points: 40, function: "int sum(const int *a, size_t n)"}
  digits: {points: 60, scoring: all, hidden: true, function: "int digits(int value)"}
cases:
  - {name: three, group: sum, a: [1, 2, 3], expected: 6}
  - {name: negative, group: sum, a: [4, -9], expected: -5, points: 10, hidden: true}
  - {name: long, group: digits, value: 4711, expected: 4}
  - {name: zero, group: digits, value: 0, expected: 1, hidden: false}
