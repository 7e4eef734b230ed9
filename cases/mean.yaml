# A program suite: read numbers until the input ends, and print how many there are and their mean.
# With the argument --sum, print their sum in place of the mean. With no numbers, exit with 1.
name: Mean of numbers
tolerance: 1e-6
solutions: ../solutions/mean
reference: ../solutions/mean/accepted/running_total.c
generator: mean_generator.c
random: {count: 20, seed: 1}
cases:
  - {name: two numbers, input: "1 2\n", expected: "2 1.5\n"}
  - {name: one number, input: "-7\n", expected: "1 -7\n"}
  - name: several lines
    input: |
      1 1
      2
    expected: 3 1.333333
  - {name: large numbers, input: "2000000000 2000000000\n", expected: "2 2000000000\n"}
  - {name: sum, args: [--sum], input: "1 2 3\n", expected: "3 6\n"}
  - {name: no numbers, input: "", expected: "", exit: 1}
