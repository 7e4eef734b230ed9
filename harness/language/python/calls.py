"""Calls a solution's functions, or times them."""

from __future__ import annotations

import struct
import time

from nodes import Nodes
from wire import BOOL, CHAR, LIST, OBJECT, REAL, SIGNED, VOID, Function, Reader, refuse_result

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, Callable

    Step = tuple[Function, list[Any]]

WARM_UP_NS = MEASURING_NS = 10_000_000


def spellings(name: str) -> tuple[str, str]:
    """A prototype in C does not show whether a method starts with a capital."""
    return name, name[:1].swapcase() + name[1:]


def argument(value: Any, leaf: int, depth: int, nodes: Nodes) -> Any:
    if depth == 1 and leaf < LIST:
        return list(value)
    if depth:
        return [argument(item, leaf, depth - 1, nodes) for item in value]
    return nodes.build(leaf, value) if leaf >= LIST else value


def write(out: bytearray, value: Any, leaf: int, depth: int, nodes: Nodes) -> None:
    """By the declared type where the value allows, and else as what it is, to be shown as wrong."""
    if depth == 0 and leaf >= LIST and (value is None or hasattr(value, "val")):
        value, leaf, depth = nodes.values(leaf, value), SIGNED, 1
    if depth == 1 and leaf == CHAR and isinstance(value, list):
        value = "".join(map(str, value))
    if value is None or leaf in (VOID, OBJECT):
        out += b"n"
    elif isinstance(value, str):
        text = value.encode("utf-8", "surrogateescape")
        out += b"s" + struct.pack("=I", len(text)) + text
    elif not isinstance(value, (int, float)):
        if depth < -8 or not hasattr(value, "__iter__"):
            refuse_result(f"returned a {type(value).__name__}, which is not the type due")
        items = list(value)
        out += b"l" + struct.pack("=I", len(items))
        for item in items:
            write(out, item, leaf, depth - 1, nodes)
    elif leaf == BOOL and value in (0, 1):
        out += b"t" if value else b"f"
    elif leaf == REAL or not -(2**63) <= value < 2**64 or value != int(value):
        out += b"d" + struct.pack("=d", max(min(value, 1e308), -1e308) if value == value else value)
    elif -(2**31) <= value < 2**31:
        out += b"i" + struct.pack("=i", int(value))
    else:
        out += (
            b"q" + struct.pack("=q", int(value))
            if value < 0
            else b"u" + struct.pack("=Q", int(value))
        )


class Caller:
    def __init__(self, task: list[str], scope: dict[str, Any], supplied: dict[str, Any]) -> None:
        self.is_design, self.scope, self.supplied = task[0] == "design", scope, supplied
        self.functions = [Function(text) for text in task[1:]]
        self.nodes = Nodes(scope)

    def owner(self, function: Function) -> Any:
        """The class that has the function, or None if it stands alone."""
        name = function.name
        # Even to look at each supplied name would copy many of the host's pages.
        if not self.is_design and hasattr(self.scope.get("Solution"), name):
            if isinstance(self.scope["Solution"], type):
                return self.scope["Solution"]
        own = {k: v for k, v in self.scope.items() if v is not self.supplied.get(k)}
        names: tuple[str, ...] = (name,)
        if self.is_design and len(self.functions) > 1 and name not in own:
            names = spellings(self.functions[1].name)
        elif callable(own.get(name)) and not hasattr(own.get("Solution"), name):
            return None
        classes = [value for value in own.values() if isinstance(value, type)]
        owners = [each for each in classes if any(hasattr(each, name) for name in names)]
        if not owners and not callable(self.scope.get(names[0])):
            raise NameError(f"no class defines {names[0]}")

        def merits(owner: type) -> tuple[bool, ...]:
            is_here = owner.__module__ == self.scope["__name__"]
            return owner is own.get("Solution"), is_here, names[0] in vars(owner)

        return max(owners, key=merits, default=None)

    def find_owners(self) -> None:
        called = self.functions[:1] if self.is_design else self.functions
        self.owners = {each.name: self.owner(each) for each in called if each.name}
        for method in self.functions[1:] if self.is_design else ():
            owner, names = self.target(self.functions[0]), spellings(method.name)
            method.name = next((name for name in names if hasattr(owner, name)), method.name)

    def steps(self, calls: list[Any]) -> list[Step]:
        steps: list[Step] = []
        for index, *values in calls:
            function = self.functions[index]
            pairs = zip(values, function.types[1:])
            steps.append((function, [argument(v, t[0], t[1], self.nodes) for v, t in pairs]))
        return steps

    def target(self, function: Function) -> Any:
        owner = self.owners[function.name]
        if self.is_design or not owner:
            return owner or self.scope[function.name]
        return getattr(owner(), function.name)

    def run(self, target: Callable[..., Any], steps: list[Step]) -> list[Any]:
        results = [target(*steps[0][1])]
        for function, arguments in steps[1:]:
            result = getattr(results[0], function.name)(*arguments)
            results.append(result[:] if type(result) is list else result)
        return results

    def write_answer(self, out: bytearray, step: Step, result: Any) -> None:
        function, arguments = step
        answer = arguments[function.answer - 1] if function.answer else result
        if function.counts:
            if not isinstance(result, int) or not 0 <= result <= len(answer):
                refuse_result(f"returned {result!r:.40} as the length of {len(answer)} items")
            answer = answer[:result]
        write(out, answer, *function.types[function.answer], self.nodes)

    def time_pass(self, runs: list[Any]) -> tuple[bytearray, int, int]:
        prepared = [self.steps(calls) for calls in runs]
        work = [(self.target(steps[0][0]), steps) for steps in prepared]
        idle = [(lambda *_: None, steps[:1]) for steps in prepared]
        started = time.perf_counter_ns()
        results = [self.run(target, steps) for target, steps in work]
        between = time.perf_counter_ns()
        [self.run(target, steps) for target, steps in idle]
        ended = time.perf_counter_ns()
        out = bytearray()
        for steps, each in zip(prepared, results):
            for step, result in zip(steps, each):
                self.write_answer(out, step, result)
        return out, between - started, ended - between

    def time(self, data: bytes) -> bytearray:
        """Each pass that is reported is the median of many, after a warm-up."""
        started = time.perf_counter_ns()
        _, passes, _, _, repeats = struct.unpack_from("=QIBBH", data, 1)
        runs, out = Reader(data, 17).value(), bytearray()
        for _ in range(passes):
            began, trials = time.perf_counter_ns(), [self.time_pass(runs)]
            while repeats and time.perf_counter_ns() - began < WARM_UP_NS + MEASURING_NS:
                trials.append(self.time_pass(runs))
                if trials[-1][0] != trials[0][0]:
                    break
            out += trials[-1][0]
            for times in list(zip(*trials[len(trials) // 2 :]))[1:]:
                write(out, sorted(times)[len(times) // 2], SIGNED, 0, self.nodes)
        write(out, time.perf_counter_ns() - started, SIGNED, 0, self.nodes)
        return out

    def answer(self, data: bytes) -> bytearray:
        """Each result is read before the next call can change it."""
        if data[:1] == b"T":
            return self.time(data)
        steps, out = self.steps(Reader(data, 0).value()), bytearray()
        first = self.target(steps[0][0])(*steps[0][1])
        self.write_answer(out, steps[0], first)
        for step in steps[1:]:
            self.write_answer(out, step, getattr(first, step[0].name)(*step[1]))
        return out
