"""Checks and runs Python submissions. bundle.py makes one file of this and its modules.

    driver build TASK LIBRARIES SOURCE...    check the entry, and write its code to "product"
    driver run TASK PRODUCT ARG...           run it once
    driver host KIND SPAWNER                 fork a process for each of those
"""

from __future__ import annotations

import builtins
import gc
import io
import marshal
import os
import sys

import check
import process
import sample
from calls import Caller
from nodes import supply_class
from wire import LIST, TREE, finish

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, NoReturn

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
RARER_IMPORTS = "random operator string re copy sys io json datetime statistics time".split()
RARER_IMPORTS += "array queue decimal fractions dataclasses enum os threading".split()
SORTED_NAMES = "sortedcontainers SortedList SortedKeyList SortedDict SortedSet".split()

PYTHON_2_ERRORS = tuple(
    [f"'{name}' is not defined" for name in ("xrange", "raw_input", "unichr")]
    + [f"'{name}'" for name in ("iteritems", "itervalues", "iterkeys", "izip", "has_key")]
)
NO_SEMAPHORES = " (the sandbox refused sem_open: with Landlock alone, there is no /dev/shm)"


def report(error: BaseException, note: str = "") -> NoReturn:
    place, frame = "", error.__traceback__
    while frame:
        path = frame.tb_frame.f_code.co_filename
        if path.startswith(("../", os.environ["HOME"] + "/", Job.stage + "/")):
            place = f"{os.path.basename(path)}:{frame.tb_lineno}: "
        if isinstance(error, PermissionError) and path.endswith("multiprocessing/synchronize.py"):
            note = NO_SEMAPHORES
        frame = frame.tb_next
    words = f"{place}{type(error).__name__}: {error}".rstrip(": ")
    kind = {MemoryError: b"O", ModuleNotFoundError: b"N"}.get(type(error), b"X")
    if isinstance(error, NameError) and any(f"'{name}'" in words for name in SORTED_NAMES):
        kind, note = b"N", " (it is in sortedcontainers)"
    if isinstance(error, (NameError, AttributeError)) and words.endswith(PYTHON_2_ERRORS):
        note = " (that is Python 2, which is not supported)"
    finish(kind, (words[: 120 if note else 300] + note).encode("utf-8", "replace"))


def copy_stage() -> str:
    """Code that looks beside itself expects its working folder there. Returns the new root."""
    try:
        for folder, _, names in os.walk(Job.stage):
            own = os.path.relpath(folder, Job.stage)
            os.makedirs(own, exist_ok=True)
            for name in names:
                if name.endswith((".py", ".py3")) and not name.startswith("rookjudge-"):
                    with open(f"{folder}/{name}", "rb") as old, open(f"{own}/{name}", "xb") as new:
                        new.write(old.read())
    except OSError:
        return Job.stage  # the working folder is sealed, or has a file of that name
    return os.getcwd()


def both_ways(module: Any) -> Any:
    """People write both datetime.date(...) and datetime(...)."""
    namesake = getattr(module, module.__name__, None)
    if namesake is None:
        return module
    methods: dict[str, Any] = {}
    methods["__call__"] = lambda _, *words, **named: namesake(*words, **named)
    methods["__getattr__"] = lambda _, name: getattr(namesake, name)
    made = type("module", (type(sys),), methods)(module.__name__)
    vars(made).update(vars(module))
    return made


def supply_names(scope: dict[str, Any], plan: dict[str, Any]) -> None:
    for name in plan["unbound"]:
        if name in SORTED_NAMES:
            sys.path += plan["libraries"]
        for library in ["sortedcontainers"] if name in SORTED_NAMES else RARER_IMPORTS:
            try:
                if name not in scope and name == library:
                    scope[name] = both_ways(__import__(library))
                elif name not in scope and name not in RARER_IMPORTS:
                    scope[name] = getattr(__import__(library), name)
            except (ImportError, AttributeError):
                pass  # it is reported if the name is really used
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


class Job:
    """What can be done before any candidate or case is known is done in the constructor."""

    stage = ""

    @staticmethod
    def find_stage() -> None:
        Job.stage = os.path.realpath(check.STAGE)

    def __init__(self, kind: str, startup_modules: set[str]) -> None:
        self.is_program = kind in ("program", "tests", "sample")
        self.kept_modules = {*startup_modules, *sys.builtin_module_names}
        self.module = type(sys)("__main__" if self.is_program else "solution")
        self.scope = vars(self.module)
        if kind == "build":
            check.prepare()
        elif not self.is_program:
            exec(IMPLICIT_IMPORTS, self.scope)
            supply_class(self.scope, LIST)
            supply_class(self.scope, TREE)
            sys.stdin = io.TextIOWrapper(io.BytesIO())  # a descriptor would not outlast the fork
        elif kind == "tests":
            exec("import ast, importlib.util, unittest", {})
        self.supplied = dict(self.scope)

    def install(self, plan: dict[str, Any]) -> str:
        """Sets up imports as `python3 ENTRY` or `import ENTRY` would. Returns the files' root."""
        module, root = self.module, copy_stage() if plan["looks_beside_itself"] else self.stage
        module.__file__ = f"{root}/{plan['entry']}"
        home, _, name = module.__file__.rpartition(".")[0].rpartition("/")
        # A lone function's file may be named after a module that it imports.
        if self.is_program or plan["has_helpers"]:
            sys.path.insert(0, home)
            for hidden in plan["modules"]:
                if hidden not in self.kept_modules:
                    sys.modules.pop(hidden, None)
            if not self.is_program and name not in sys.modules:
                module.__name__ = name
        sys.path += [root] * (root != home) + plan["libraries"]
        if not self.is_program and root != home:
            module.__package__ = os.path.dirname(plan["entry"]).replace("/", ".")
        sys.modules[module.__name__] = module
        return root

    def call(self, task: list[str], code: Any) -> NoReturn:
        caller = Caller(task, self.scope, self.supplied)
        data = os.pread(0, os.fstat(0).st_size, 0)
        os.lseek(0, 0, os.SEEK_END)
        for leaf in {leaf for each in caller.functions for leaf, _ in each.types if leaf > TREE}:
            supply_class(self.scope, leaf)
        try:
            exec(code, self.scope)
        except (Exception, SystemExit) as failure:
            # The author's own tests may follow the solution, and fail for want of input.
            try:
                caller.find_owners()
            except NameError:
                if isinstance(failure, SystemExit):
                    raise failure from None
                report(failure, " (in top-level code, before the function was defined)")
        caller.find_owners()
        finish(b"L", bytes(caller.answer(data)))

    def run(self, task: list[str], product: str, arguments: list[str]) -> None:
        fd = os.open(product, os.O_RDONLY)
        plan = marshal.loads(os.read(fd, os.fstat(fd).st_size))
        os.close(fd)
        if plan["has_threads"]:
            import threading

            threading.excepthook = lambda event: (
                None if event.exc_type is SystemExit else report(event.exc_value or Exception())
            )
        if plan["has_pools"]:
            supply_locks()
        runner: dict[str, Any] = {"__name__": "rookjudge_tests"}
        if task[0] == "tests":  # before the submission's modules can hide those that it needs
            exec(plan["runner"], runner)
        supply_names(self.scope, plan)
        root = self.install(plan)
        self.scope["__builtins__"] = builtins
        sys.argv = [self.scope["__file__"], *arguments]
        if "contest" not in sys._xoptions:  # there, a solution may be meant to meet the usual limit
            sys.setrecursionlimit(10**6)
        try:
            if task[0] == "tests":
                runner["run"](root, plan["given"])
            if not self.is_program:
                self.call(task, plan["code"])
            exec(plan["code"], self.scope)
        except (Exception, KeyboardInterrupt) as error:
            report(error)


def main(startup_modules: set[str]) -> None:
    words = sys.argv[1:]
    job = Job("build" if words[0] == "build" else words[1].split(",")[0], startup_modules)
    is_forked = words[0] == "host"
    if is_forked:
        if job.is_program:
            exec(IMPLICIT_IMPORTS, {})  # most programs want some of them
        if words[1] == "sample":
            sample.prepare()
        words = process.host(words[2], Job.find_stage)
        words = words[words.index("../stage/rookjudge-driver.pyc") + 1 :]
        if (job.is_program and words[1] != "sample") or os.isatty(1):
            process.open_streams()
            gc.freeze()
    elif words[0] == "run":
        Job.find_stage()
        process.say_ready()
    try:
        if words[0] == "build":
            check.build(words[1].split(","), words[2].split(":")[1:], words[3:])
        elif words[1] == "sample":
            sample.run(words[2])
        else:
            job.run(words[1].split(","), words[2], words[3:])
    except SystemExit as ending:
        if is_forked and (ending.code is None or type(ending.code) is int):
            process.leave((ending.code or 0) & 255)
        raise
    if is_forked:
        process.leave(0)
