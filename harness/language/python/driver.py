"""Checks and runs Python submissions. wire_format.h describes what it reads and writes.

    driver share                             compile this file
    driver build TASK LIBRARIES SOURCE...    check the entry, and write its code to "product"
    driver run TASK PRODUCT ARG...           run it once
"""

from __future__ import annotations

import builtins
import marshal
import os
import sys
import time

# The submission's modules lie beside this file, and may have the names of those that it needs.
STAGE, WORK = os.path.dirname(os.path.realpath(sys.argv[0])), os.getcwd()
sys.path = [folder for folder in sys.path if folder != STAGE]
STARTUP_MODULES = set(sys.modules)

import struct  # noqa: E402

TYPE_CHECKING = False
if TYPE_CHECKING:
    import ast
    from typing import Any, Callable, Iterator, NoReturn

    Type = tuple[int, int]
    Step = tuple["Function", list[Any]]

VOID, BOOL, SIGNED, UNSIGNED, REAL, CHAR, STRING, OBJECT, LIST, TREE = range(10)
REPLY_FD = 3
BROKEN, OLD_DIALECT, LACKING = 1, 3, 4  # exit statuses: see recipe.h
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

# LeetCode supplies these and their contents too. They are imported only for a name that needs it.
RARER_IMPORTS = "random operator string re copy sys io json datetime statistics".split()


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
            node.val, node.left, node.right = value, None, None  # its own class may be a stub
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
            node.val, node.next, head = item, head, node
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
    """By the declared type where the value allows, and else as what it is, to be shown as wrong."""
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
    def __init__(self, task: list[str], scope: dict[str, Any]) -> None:
        self.is_design, self.scope = task[0] == "design", scope
        self.functions = [Function(text) for text in task[1:]]
        self.supplied = dict(scope)

    def owner(self, function: Function) -> Any:
        """The class that has the function, or None if it stands alone."""
        name = function.name
        own = {k: v for k, v in self.scope.items() if v is not self.supplied.get(k)}
        if self.is_design and len(self.functions) > 1 and name not in own:
            name = self.functions[1].name
        elif callable(own.get(name)) and not hasattr(own.get("Solution"), name):
            return None
        owners = [v for v in own.values() if isinstance(v, type) and hasattr(v, name)]
        if not owners and not callable(self.scope.get(name)):
            raise NameError(f"no class defines {name}")

        def merits(owner: type) -> tuple[bool, ...]:
            is_here = owner.__module__ == self.scope["__name__"]
            return owner is own.get("Solution"), is_here, name in vars(owner)

        return max(owners, key=merits, default=None)

    def find_owners(self) -> None:
        called = self.functions[:1] if self.is_design else self.functions
        self.owners = {each.name: self.owner(each) for each in called if each.name}

    def steps(self, calls: list[Any]) -> list[Step]:
        steps: list[Step] = []
        tree: list[Any] = []
        for index, *values in calls:
            function = self.functions[index]
            pairs = zip(values, function.types[1:])
            steps.append((function, [argument(v, t[0], t[1], self.scope, tree) for v, t in pairs]))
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
            self.write_answers(out, steps, each)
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


def report(error: BaseException, note: str = "") -> NoReturn:
    place, frame = "", error.__traceback__
    while frame:
        path = frame.tb_frame.f_code.co_filename
        is_own = path.startswith(("../", STAGE + "/", WORK + "/"))
        if is_own and frame.tb_frame.f_globals is not globals():
            place = f"{os.path.basename(path)}:{frame.tb_lineno}: "
        if isinstance(error, PermissionError) and path.endswith("multiprocessing/synchronize.py"):
            note = " (the sandbox refused sem_open: with Landlock alone, there is no /dev/shm)"
        frame = frame.tb_next
    words = f"{place}{type(error).__name__}: {error}".rstrip(": ")
    kind = {MemoryError: b"O", ModuleNotFoundError: b"N"}.get(type(error), b"X")
    finish(kind, (words[: 120 if note else 300] + note).encode("utf-8", "replace"))


def copy_stage() -> str:
    """Code that looks beside itself expects its working folder there. Returns the new root."""
    try:
        for folder, _, names in os.walk(STAGE):
            own = os.path.relpath(folder, STAGE)
            os.makedirs(own, exist_ok=True)
            for name in names:
                if name.endswith((".py", ".py3")) and not name.startswith("rookjudge-"):
                    with open(f"{folder}/{name}", "rb") as old, open(f"{own}/{name}", "xb") as new:
                        new.write(old.read())
    except OSError:
        return STAGE  # the working folder is sealed, or has a file of that name
    return WORK


def supply_names(scope: dict[str, Any], plan: dict[str, Any]) -> None:
    for name in plan["unbound"]:
        for library in RARER_IMPORTS:
            if name not in scope and (name == library or hasattr(__import__(library), name)):
                scope[name] = getattr(__import__(library), name, sys.modules[library])
    for name in plan["probed"]:
        scope.pop(name, None)


def supply_locks() -> None:
    """A pool of threads takes locks that are made for processes, which need /dev/shm."""
    import multiprocessing
    import threading

    try:
        multiprocessing.Lock()
    except OSError:
        for owner in multiprocessing, multiprocessing.context.BaseContext:
            setattr(owner, "Lock", lambda *_: threading.Semaphore())


def install(module: Any, plan: dict[str, Any], is_program: bool) -> str:
    """Sets up imports as `python3 ENTRY` or `import ENTRY` would. Returns the files' root."""
    root = copy_stage() if plan["looks_beside_itself"] else STAGE
    module.__file__ = os.path.join(root, plan["entry"])
    home, name = os.path.split(os.path.splitext(module.__file__)[0])
    # A lone function's file may be named after a module that it imports.
    if is_program or plan["has_helpers"]:
        sys.path.insert(0, home)
        own = {each[:-3] for each in os.listdir(home) if each.endswith(".py")}
        for hidden in own - STARTUP_MODULES - {*sys.builtin_module_names}:
            sys.modules.pop(hidden, None)
        if not is_program and name not in sys.modules:
            module.__name__ = name
    sys.path += [root] * (root != home) + plan["libraries"]
    if not is_program and root != home:
        module.__package__ = os.path.dirname(plan["entry"]).replace("/", ".")
    sys.modules[module.__name__] = module
    return root


def run(task: list[str], product: str, arguments: list[str]) -> None:
    is_program = task[0] in ("program", "tests")
    module = type(sys)("__main__" if is_program else "solution")
    scope = vars(module)
    if not is_program:
        scope.update(ListNode=ListNode, TreeNode=TreeNode)
        exec(IMPLICIT_IMPORTS, scope)
    if task[0] == "tests":
        exec("import ast, importlib.util, unittest", {})
    if product == "-":
        return
    with open(product, "rb") as file:
        plan = marshal.loads(file.read())
    if plan["has_threads"]:
        import threading

        threading.excepthook = lambda event: (
            None if event.exc_type is SystemExit else report(event.exc_value or Exception())
        )
    if plan["has_pools"]:
        supply_locks()
    runner: dict[str, Any] = {"__name__": "rookjudge_tests"}
    exec(plan["runner"], runner)  # before the submission's modules can hide those that it needs
    supply_names(scope, plan)
    root = install(module, plan, is_program)
    scope["__builtins__"] = builtins
    sys.argv = [scope["__file__"], *arguments]
    if "contest" not in sys._xoptions:  # there, a solution may be meant to meet the usual limit
        sys.setrecursionlimit(10**6)
    try:
        if task[0] == "tests":
            runner["run"](root, plan["given"])
        if is_program:
            exec(plan["code"], scope)
            return
        caller, data = Caller(task, scope), sys.stdin
        sys.stdin = open(os.devnull, encoding="utf-8")
        try:
            exec(plan["code"], scope)
        except (Exception, SystemExit) as failure:
            # The author's own tests may follow the solution, and fail for want of input.
            try:
                caller.find_owners()
            except NameError:
                if isinstance(failure, SystemExit):
                    raise failure from None
                report(failure, " (in top-level code, before the function was defined)")
        caller.find_owners()
        sys.stdin = data
        finish(b"L", bytes(caller.answer()))
    except (Exception, KeyboardInterrupt) as error:
        report(error)


def refuse(status: int, message: str) -> NoReturn:
    print(message, file=sys.stderr)
    sys.exit(status)


def bound_names(nodes: list[Any], enters_scopes: bool = False) -> Iterator[str]:
    """What these statements may define. A string counts, as it could go to setattr."""
    for node in nodes:
        kind = type(node).__name__
        if kind == "alias":
            yield node.asname or node.name.split(".")[0]
        elif kind == "Constant" and not enters_scopes:
            yield node.value
        elif kind != "Name" or type(node.ctx).__name__ == "Store":
            yield from (getattr(node, key, "") for key in ("name", "id", "arg"))
        if enters_scopes or not kind.endswith(("FunctionDef", "ClassDef")):
            yield from bound_names(list(ast.iter_child_nodes(node)), enters_scopes)


def check_defined(tree: ast.Module, name: str, is_elsewhere: bool, path: str) -> None:
    """Refuses only what cannot work. Which class is called is settled once the code has run."""
    nodes = list(ast.walk(tree))
    classes = {node.name: node for node in nodes if isinstance(node, ast.ClassDef)}
    owners = [each for each in classes if name in bound_names(classes[each].body)]
    rivals = [each for each in owners if classes[each] in tree.body]
    outer = set(bound_names(tree.body))
    if name in outer or "Solution" in owners:
        return
    if len(rivals) > 1 and not ("Solution" in classes and classes["Solution"].bases):
        refuse(BROKEN, f"{path}: error: several classes define {name}: {', '.join(rivals)}")
    may_borrow = outer & {"*", "Solution"} or any(each.bases for each in classes.values())
    is_assigned = any(
        name in getattr(node, "names", ())
        or (getattr(node, "attr", "") == name and isinstance(getattr(node, "ctx"), ast.Store))
        for node in nodes
    )
    if not (owners or is_assigned or (may_borrow and is_elsewhere)):
        refuse(LACKING, f"{path}: error: no class defines {name}")


def survey_names(tree: ast.Module) -> tuple[list[str], list[str]]:
    """The names that nothing defines, and those that the code tests for being undefined."""

    def names(roots: list[Any]) -> set[str]:
        return {n.id for root in roots for n in ast.walk(root) if isinstance(n, ast.Name)}

    bound = {*bound_names(tree.body, True), *vars(builtins), "__file__"}
    tries = [node for node in ast.walk(tree) if isinstance(node, ast.Try)]
    probed = [names(each.body) for each in tries if "NameError" in names(each.handlers)]
    return [] if "*" in bound else sorted(names([tree]) - bound), sorted(set().union(*probed))


def read_source(path: str) -> bytes:
    """A browser's spaces and stray bytes are repaired, but only in a file that needs it."""
    with open(path, "rb") as file:
        text = file.read()
    repaired = text.decode("utf-8", "replace").replace("\xa0", " ").replace("\u200b", "").encode()
    try:
        if repaired != text:
            ast.parse(text)
        return text
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        copy = os.path.join("overlay", os.path.relpath(path, STAGE))
        os.makedirs(os.path.dirname(copy), exist_ok=True)
        with open(copy, "wb") as out:
            out.write(repaired)
        return repaired


def build(task: list[str], libraries: list[str], paths: list[str]) -> None:
    global ast
    import ast

    path, texts = paths[0], [read_source(each) for each in paths]
    try:
        tree = ast.parse(texts[0], path)
        code = compile(tree, path, "exec", dont_inherit=True)
    except (SyntaxError, ValueError, RecursionError, MemoryError) as error:
        line, column = getattr(error, "lineno", 1), getattr(error, "offset", 1)
        shown = (getattr(error, "text", None) or "").rstrip()
        cause = str(getattr(error, "msg", error))
        status = OLD_DIALECT if "Missing parentheses in call to 'print'" in cause else BROKEN
        refuse(status, f"{path}:{line}:{column}: error: {cause}\n    {shown}")
    sys.setrecursionlimit(10**5)
    names = [Function(text).name for text in task[1:]]
    if task[0] == "design":  # a class of another name is known by its methods
        names = names[:1] if names[0] in bound_names(tree.body) else names[1:] or names
    for name in filter(None, names):
        is_elsewhere = bool(libraries) or any(name.encode() in text for text in texts[1:])
        check_defined(tree, name, is_elsewhere, path)
    unbound, probed = survey_names(tree) if names else ([], [])
    runner, given = b"", b""
    if task[0] == "tests":
        runner, given = (read_source(f"{STAGE}/rookjudge-{name}") for name in ("tests.py", "given"))
        tests = {*os.listdir(STAGE)} & {*given.decode().splitlines()}
        texts += [read_source(f"{STAGE}/{name}") for name in tests if name.endswith(".py")]
    plan = {
        "code": code,
        "runner": compile(runner, "rookjudge-tests.py", "exec", dont_inherit=True),
        "given": given.decode().splitlines(),
        "entry": os.path.relpath(path, STAGE),
        "libraries": libraries,
        "unbound": unbound,
        "probed": probed,
        "has_helpers": len(paths) > 1,
        "has_threads": any(b"threading" in text for text in texts),
        "has_pools": any(b"multiprocessing" in text for text in texts),
        "looks_beside_itself": any(
            b"__file__" in text or (runner and (b'.py"' in text or b".py'" in text))
            for text in texts
        ),
    }
    with open("product", "wb") as product:
        marshal.dump(plan, product)


def main() -> None:
    if sys.argv[1] == "share":
        import py_compile

        py_compile.compile(sys.argv[0], "product", doraise=True)
    elif sys.argv[1] == "build":
        build(sys.argv[2].split(","), sys.argv[3].split(":")[1:], sys.argv[4:])
    else:
        run(sys.argv[2].split(","), sys.argv[3], sys.argv[4:])


if __name__ == "__main__":
    main()
