%YAML 1.2
---
limits: {time: 2s, memory: 64}
tolerance: 1e-6
groups: {a: {points: 5, scoring: all}}
headers: {a.h: x}
languages: {c: {flags: -O1, time: 2x}}
cases:
- &first
  input: #..#
  expected: Case #1: 7 # remark
  group: a
- {<<: *first, name: why?, args: [a], exit: 1, files: {f: !!binary NQo=}}
