"""Checks and runs Python candidates. wire_format.h describes what it reads and writes.

    driver share                   compile this file
    driver build TASK SOURCE...    check the sources, and write their code to "product"
    driver run TASK PRODUCT ARG... run one case
"""

from __future__ import annotations

import builtins
import marshal
import os
import struct
import sys
import time

TYPE_CHECKING = False
if TYPE_CHECKING:
    from types import CodeType
    from typing import Any, Callable, NoReturn

    Type = tuple[int, int]
    Step = tuple["Function", list[Any]]

VOID, BOOL, SIGNED, UNSIGNED, REAL, CHAR, STRING, OBJECT, LIST, TREE = range(10)
REPLY_FD = 3
OLD_DIALECT = 3  # an exit status: see recipe.h
WARM_UP_NS = MEASURING_NS = 10_000_000

# math's pow would hide the built-in one, which takes a modulus. People write both bisect(...) and
# bisect.bisect_left(...).
IMPLICIT_IMPORTS = """
import bisect, collections, copy, functools, heapq, itertools, math, operator, re, string, sys
from bisect import *
from collections import *
from copy import deepcopy
from functools import *
from heapq import *
from itertools import *
from math import *
from operator import add, and_, itemgetter, mul, or_, sub, xor
from string import ascii_letters, ascii_lowercase, ascii_uppercase, digits
from typing import *
from collections import Counter, OrderedDict, ChainMap
from builtins import pow
import random
bisect = type("module", (type(sys),), {"__call__": staticmethod(bisect_right)})("bisect")
vars(bisect).update(vars(sys.modules["bisect"]))
"""


class ListNode:
    def __init__(self, val: int = 0, next: ListNode | None = None) -> None:
        self.val, self.next = val, next


class TreeNode:
    def __init__(
        self, val: int = 0, left: TreeNode | None = None, right: TreeNode | None = None
    ) -> None:
        self.val, self.left, self.right = val, left, right


class Function:
    def __init__(self, text: str) -> None:
        self.name, answer, counts, *types = text.split(":")
        self.answer, self.counts = int(answer), counts == "1"
        self.types = [(int(t.split(".")[0]), int(t.split(".")[1])) for t in types]


def finish(kind: bytes, body: bytes) -> NoReturn:
    try:
        sys.stdout.flush()
    except (OSError, ValueError):
        pass  # it may have closed its output
    with open(REPLY_FD, "wb") as reply:
        reply.write(kind + struct.pack("=I", len(body)) + body)
    os._exit(0)


class Reader:
    def __init__(self, data: bytes, at: int) -> None:
        self.data, self.at = data, at

    def take(self, layout: str, size: int) -> Any:
        self.at += size
        return struct.unpack_from(layout, self.data, self.at - size)[0]

    def value(self) -> Any:
        tag = self.take("c", 1)
        if tag in b"iqud":
            return self.take("=Q" if tag == b"u" else "=" + tag.decode(), 4 if tag == b"i" else 8)
        if tag in b"nft":
            return None if tag == b"n" else tag == b"t"
        count = self.take("=I", 4)
        if tag == b"s":
            return self.take(f"{count}s", count).decode("utf-8", "surrogateescape")
        end = self.at + 5 * count
        if self.data[self.at : end : 5] == b"i" * count:  # all small integers, read at once
            items, self.at = self.data[self.at : end], end
            return [number for (number,) in struct.iter_unpack("=xi", items)]
        return [self.value() for _ in range(count)]


def make_tree(order: list[Any], scope: dict[str, Any], made: list[Any]) -> Any:
    made.clear()
    for position, value in enumerate(order):
        if value is not None:
            node = scope["TreeNode"](value)
            if made:
                setattr(made[(position - 1) // 2], "left" if position % 2 else "right", node)
            made.append(node)
    return made[0] if made else None


def argument(value: Any, leaf: int, depth: int, scope: dict[str, Any], tree: list[Any]) -> Any:
    if depth == 1 and leaf < LIST:
        return list(value)
    if depth:
        return [argument(item, leaf, depth - 1, scope, tree) for item in value]
    if leaf == TREE and isinstance(value, list):
        return make_tree(value, scope, tree)
    if leaf == TREE:
        return next(node for node in tree if node.val == value)
    if leaf == LIST:
        head = None
        for item in reversed(value):
            node = scope["ListNode"](item)
            node.next, head = head, node
        return head
    return value


def list_values(node: Any) -> list[Any]:
    values, seen = [], set()
    while node is not None:
        if id(node) in seen:
            finish(b"M", b"returned a list with a cycle")
        seen.add(id(node))
        values.append(node.val)
        node = node.next
    return values


def tree_values(root: Any) -> list[Any]:
    """Subtrees may be shared, but a tree cannot be deeper than it has different nodes."""
    values: list[Any] = []
    seen: set[int] = set()
    level, depth = [root], 0
    while level:
        nodes = [node for node in level if node is not None]
        values += [None if node is None else node.val for node in level]
        seen.update(map(id, nodes))
        depth += bool(nodes)
        if depth > len(seen):
            finish(b"M", b"returned a tree with a cycle")
        level = [child for node in nodes for child in (node.left, node.right)]
    while values and values[-1] is None:
        values.pop()
    return values


def write(out: bytearray, value: Any, leaf: int, depth: int) -> None:
    """By the suite's type where the value allows, and else as what it is, to be shown as wrong."""
    if depth == 0 and leaf >= LIST and (value is None or hasattr(value, "val")):
        value, leaf, depth = (list_values if leaf == LIST else tree_values)(value), SIGNED, 1
    if depth == 1 and leaf == CHAR and isinstance(value, list):
        value = "".join(map(str, value))
    if value is None or leaf in (VOID, OBJECT):
        out += b"n"
    elif isinstance(value, str):
        text = value.encode("utf-8", "surrogateescape")
        out += b"s" + struct.pack("=I", len(text)) + text
    elif not isinstance(value, (int, float)):
        if depth < -8 or not hasattr(value, "__iter__"):
            finish(b"M", f"returned a {type(value).__name__}, which is not the type due".encode())
        items = list(value)
        out += b"l" + struct.pack("=I", len(items))
        for item in items:
            write(out, item, leaf, depth - 1)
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
    def __init__(self, task: list[str], scope: dict[str, Any], owners: list[str]) -> None:
        self.is_design, self.scope = task[0] == "design", scope
        self.functions = [Function(text) for text in task[1:]]
        self.owners = owners

    def steps(self, case: list[Any]) -> list[Step]:
        steps: list[Step] = []
        tree: list[Any] = []
        for index, *values in case:
            function = self.functions[index]
            pairs = zip(values, function.types[1:])
            steps.append((function, [argument(v, t[0], t[1], self.scope, tree) for v, t in pairs]))
        return steps

    def target(self, function: Function) -> Callable[..., Any]:
        owner = self.owners[self.functions.index(function)]
        if self.is_design or not owner:
            return self.scope[owner or function.name]  # type: ignore[no-any-return]
        return getattr(self.scope[owner](), function.name)  # type: ignore[no-any-return]

    def run(self, target: Callable[..., Any], steps: list[Step]) -> list[Any]:
        results = [target(*steps[0][1])]
        for function, arguments in steps[1:]:
            result = getattr(results[0], function.name)(*arguments)
            results.append(result[:] if type(result) is list else result)
        return results

    def write_answers(self, out: bytearray, steps: list[Step], results: list[Any]) -> None:
        for (function, arguments), result in zip(steps, results):
            answer = arguments[function.answer - 1] if function.answer else result
            if function.counts:
                if not isinstance(result, int) or not 0 <= result <= len(answer):
                    finish(
                        b"M",
                        f"returned {result!r:.40} as the length of {len(answer)} items".encode(),
                    )
                answer = answer[:result]
            write(out, answer, *function.types[function.answer])

    def time_pass(self, cases: list[Any]) -> tuple[bytearray, int, int]:
        prepared = [self.steps(case) for case in cases]
        work = [(self.target(steps[0][0]), steps) for steps in prepared]
        idle = [(lambda *_: None, steps[:1]) for steps in prepared]
        started = time.perf_counter_ns()
        results = [self.run(target, steps) for target, steps in work]
        between = time.perf_counter_ns()
        [self.run(target, steps) for target, steps in idle]
        ended = time.perf_counter_ns()
        out = bytearray()
        for steps, each in zip(prepared, results):
            self.write_answers(out, steps, each)
        return out, between - started, ended - between

    def time(self, data: bytes) -> bytearray:
        """Each pass that is reported is the median of many, after a warm-up."""
        started = time.perf_counter_ns()
        _, passes, _, _, repeats = struct.unpack_from("=QIBBH", data, 1)
        cases, out = Reader(data, 17).value(), bytearray()
        for _ in range(passes):
            began, trials = time.perf_counter_ns(), [self.time_pass(cases)]
            while repeats and time.perf_counter_ns() - began < WARM_UP_NS + MEASURING_NS:
                trials.append(self.time_pass(cases))
                if trials[-1][0] != trials[0][0]:
                    break
            out += trials[-1][0]
            for times in list(zip(*trials[len(trials) // 2 :]))[1:]:
                write(out, sorted(times)[len(times) // 2], SIGNED, 0)
        write(out, time.perf_counter_ns() - started, SIGNED, 0)
        return out

    def answer(self) -> bytearray:
        data = sys.stdin.buffer.read()
        if data[:1] == b"T":
            return self.time(data)
        steps, out = self.steps(Reader(data, 0).value()), bytearray()
        self.write_answers(out, steps, self.run(self.target(steps[0][0]), steps))
        return out


def report(error: BaseException, files: list[str]) -> NoReturn:
    place, frame = "", error.__traceback__
    while frame:
        if frame.tb_frame.f_code.co_filename in files:
            place = f"{frame.tb_frame.f_code.co_filename}:{frame.tb_lineno}: "
        frame = frame.tb_next
    words = f"{place}{type(error).__name__}: {error}".rstrip(": ")
    kind = {MemoryError: b"O", ModuleNotFoundError: b"N"}.get(type(error), b"X")
    finish(kind, words[:300].encode("utf-8", "replace"))


def allow_imports(codes: dict[str, CodeType]) -> None:
    """Lets the entry import the submission's other files."""
    from importlib.machinery import ModuleSpec

    class Finder:
        def find_spec(self, name: str, *_: Any) -> Any:
            loader: Any = self
            is_package = any(other.startswith(name + ".") for other in codes)
            is_own = is_package or name in codes
            return ModuleSpec(name, loader, is_package=is_package) if is_own else None

        def create_module(self, _: Any) -> None:
            return None

        def exec_module(self, module: Any) -> None:
            for name in module.__name__, module.__name__ + ".__init__":
                exec(codes.get(name, ""), vars(module))

    sys.meta_path.insert(0, Finder())


def run(task: list[str], product: str, arguments: list[str]) -> None:
    scope: dict[str, Any] = {"__name__": "solution", "ListNode": ListNode, "TreeNode": TreeNode}
    if task[0] != "program":
        exec(IMPLICIT_IMPORTS, scope)
    if product == "-":
        return
    with open(product, "rb") as file:
        owners, codes = marshal.loads(file.read())
    entry = next(iter(codes.values()))
    if len(codes) > 1:
        allow_imports(codes)
    files = [code.co_filename for code in codes.values()]
    if any("threading" in code.co_names for code in codes.values()):
        import threading

        threading.excepthook = lambda event: (
            None if event.exc_type is SystemExit else report(event.exc_value or Exception(), files)
        )
    sys.setrecursionlimit(10**6)
    try:
        if task[0] == "program":
            module = sys.modules["__main__"] = type(sys)("__main__")
            module.__file__ = entry.co_filename
            sys.argv = [entry.co_filename, *arguments]
            exec(entry, vars(module))
            return
        caller, data = Caller(task, scope, owners), sys.stdin
        sys.stdin = open(os.devnull, encoding="utf-8")
        try:
            exec(entry, scope)
        except (Exception, SystemExit):
            # The author's own tests may follow the solution, and fail for want of input.
            if any(f.name and (o or f.name) not in scope for f, o in zip(caller.functions, owners)):
                raise
        sys.stdin = data
        finish(b"L", bytes(caller.answer()))
    except (Exception, KeyboardInterrupt) as error:
        report(error, files)


def find_owner(tree: Any, task: list[str], function: Function, path: str) -> str:
    """The class that defines the function, or "" if it stands alone."""
    import ast

    def names(node: Any) -> list[str]:
        return [each.name for each in node.body if isinstance(each, ast.FunctionDef)]

    classes = {node.name: names(node) for node in tree.body if isinstance(node, ast.ClassDef)}
    name = function.name
    if task[0] == "design":
        wanted = Function(task[1]).name
        if wanted in classes and name in (wanted, *classes[wanted]):
            return wanted
        name = Function(task[2]).name if name == wanted and len(task) > 2 else name
    owners = [owner for owner, methods in classes.items() if name in methods]
    if len(owners) > 1:
        sys.exit(f"{path}: error: several classes define {name}: {', '.join(owners)}")
    if not owners and (task[0] == "design" or name not in names(tree)):
        sys.exit(f"{path}: error: no class defines {name}")
    return owners[0] if owners else ""


def build(task: list[str], paths: list[str]) -> None:
    import ast

    codes: dict[str, CodeType] = {}
    owners: list[str] = []
    for path in paths:
        name = os.path.basename(path)
        with open(path, "rb") as file:
            text = file.read().decode("utf-8", "replace")
        try:
            try:
                tree = ast.parse(text, name)
            except SyntaxError:  # a browser's spaces, perhaps
                tree = ast.parse(text.replace("\xa0", " ").replace("\u200b", ""), name)
            code = builtins.compile(tree, name, "exec", dont_inherit=True)
        except (SyntaxError, ValueError, RecursionError, MemoryError) as error:
            if codes:
                continue  # it matters only if the entry imports it
            line, column = getattr(error, "lineno", 1), getattr(error, "offset", 1)
            shown = (getattr(error, "text", None) or "").rstrip()
            cause = str(getattr(error, "msg", error))
            print(f"{path}:{line}:{column}: error: {cause}\n    {shown}", file=sys.stderr)
            sys.exit(OLD_DIALECT if "Missing parentheses in call to 'print'" in cause else 1)
        if not codes:
            functions = map(Function, task[1:])
            owners = [f.name and find_owner(tree, task, f, path) for f in functions]
        module = os.path.relpath(os.path.splitext(path)[0], os.path.dirname(paths[0]))
        codes.setdefault(module.replace("../", "").replace("/", "."), code)
    with open("product", "wb") as product:
        marshal.dump((owners, codes), product)


def main() -> None:
    if sys.argv[1] == "share":
        import py_compile

        py_compile.compile(sys.argv[0], "product", doraise=True)
    elif sys.argv[1] == "build":
        build(sys.argv[2].split(","), sys.argv[3:])
    else:
        run(sys.argv[2].split(","), sys.argv[3], sys.argv[4:])


if __name__ == "__main__":
    main()
