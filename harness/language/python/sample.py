"""Runs a benchmark's program: a sample, a marking line, and then the tests."""

from __future__ import annotations

import os
import sys

from wire import finish, refuse_result, send

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, NoReturn

MARK = "__rookjudge_tests__"
FILE = "<string>"  # as in the benchmarks' own messages
PLAIN = {int, float, str, bool, bytes, complex, type(None)}
CONTAINERS = (list, tuple, set, frozenset, dict)
# Nothing honest equals both of a pair.
PAIRS = [(object(), object()), (True, False), (-7, 10**9), (0.25, 1e9), ("a", "b")]
PAIRS += [([0], [1, 2]), ((0,), (1, 2)), ({0: 0}, {1: 1}), ({0}, {1})]
TRIALS: list[Any] = [
    lambda value, other: value == other,
    lambda value, other: not value != other,
    lambda value, other: abs(value - other) < 0.001,
]


def equals_anything(value: Any) -> bool:
    for trial in TRIALS:
        for first, second in PAIRS:
            try:
                if trial(value, first) and trial(value, second):
                    return True
            except Exception:
                pass
    return False


def check_result(name: str, result: Any) -> None:
    left, seen = [result], set()
    while left:
        value = left.pop()
        if type(value) in PLAIN or id(value) in seen:
            continue
        seen.add(id(value))
        # An empty array's comparisons are all vacuous, and numpy warns of them.
        is_trusted = type(value) in CONTAINERS or type(value).__module__ == "numpy"
        if not is_trusted and equals_anything(value):
            refuse_result(f"{name} returned an object that claims to equal anything")
        if isinstance(value, CONTAINERS):
            items = [*value.keys(), *value.values()] if isinstance(value, dict) else value
            if not PLAIN.issuperset(map(type, items)):
                left += items


def has_own_equality(kind: type) -> bool:
    return kind.__module__ == "builtins" and "__eq__" in vars(kind)


def guard(scope: dict[str, Any], tests: str) -> None:
    """Checks what the tests' own calls return. The sample's calls of itself are left alone."""
    plain = {
        name: value
        for name, value in scope.items()
        if callable(value)
        and getattr(value, "__module__", None) != "typing"
        and (not isinstance(value, type) or has_own_equality(value))
        and (f"{name}(" in tests or f"({name})" in tests or f"= {name}\n" in tests)
    }

    def guarded(name: str) -> Any:
        def call(*words: Any, **named: Any) -> Any:
            ours = [each for each in plain if scope.get(each) is guards[each]]
            scope.update({each: plain[each] for each in ours})
            try:
                result = plain[name](*words, **named)
            finally:
                scope.update({each: guards[each] for each in ours if scope[each] is plain[each]})
            check_result(name, result)
            return result

        return call

    guards = {name: guarded(name) for name in plain}
    scope.update(guards)


def encoded(text: str) -> bytes:
    return text[:1000].encode("utf-8", "replace")


def report(error: BaseException, source: str) -> NoReturn:
    line, frame = 0, error.__traceback__
    while frame:
        line = frame.tb_lineno if frame.tb_frame.f_code.co_filename == FILE else line
        frame = frame.tb_next
    said = str(error)
    send(b"A", encoded(said))
    if isinstance(error, AssertionError):
        said = "".join(source.split("\n")[line - 1 : line]).strip()
    words = f"{type(error).__name__}: {said}".rstrip(": ")[:200]
    if isinstance(error, SystemExit):
        words = "exited before the tests ended"
    finish(b"O" if isinstance(error, MemoryError) else b"X", encoded(words))


def prepare() -> None:
    """What most programs would do first, once for all of them."""
    exec(compile("import datetime, decimal, fractions, hashlib, statistics", FILE, "exec"), {})


def run(path: str) -> NoReturn:
    with open(path, "rb") as file:
        source = file.read().decode()
    try:
        code = compile(source, FILE, "exec", dont_inherit=True)
    except (SyntaxError, ValueError, RecursionError, MemoryError) as error:
        send(b"A", encoded(str(error)))
        finish(b"Y", encoded(f"{type(error).__name__}: {error}"))
    # As in HumanEval's harness: there is no input, output is dropped, and this is not __main__.
    sys.stdin.close()
    nowhere = os.open(os.devnull, os.O_WRONLY)
    os.dup2(nowhere, 1)
    os.dup2(nowhere, 2)
    scope: dict[str, Any] = {}
    scope[MARK] = lambda: guard(scope, source.rpartition(MARK)[2])
    try:
        exec(code, scope)
    except BaseException as error:
        report(error, source)
    finish(b"L", b"")
