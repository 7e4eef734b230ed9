name: Divisor
limits: {time: 2s, memory: 128MiB}
checker: {path: check.c, convention: testlib, args: [proper]}
cases:
  - {name: input, input: "12\n", expected: "6\n"}
  - {name: file, input: "15\n", args: [from.txt], files: {from.txt: "4\n"}, points: 2}
  - {name: prime, input: "7\n", exit: 3}
