"""Lists the tests of a teacher's Python file, or runs one. wire_format.h describes its report.

    test_runner FILE LIBRARIES MODULE...    list them, with stand-ins for the submission's modules

The driver calls run(), with the file's name and the test's on standard input.
"""

from __future__ import annotations

import ast
import builtins
import fnmatch
import importlib.util
import linecache
import os
import struct
import sys
import traceback
import types
import unittest

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, Callable, NoReturn

REPLY_FD, HEAP_FD, LONGEST_WORDS, MOST_FAILURES = 3, 63, 4000, 10
STARTER = os.getpid()

# A test that imports one of these does not mean a file of the submission's.
LIBRARIES = """freezegun gradescope_utils hypothesis matplotlib mock networkx nose numpy pandas
parameterized PIL pytest requests scipy sklearn sympy timeout_decorator torch yaml""".split()
PYTEST_HOOKS = "setup_function teardown_function setup_module teardown_module pytestmark".split()


def send(kind: bytes, words: str = "") -> None:
    body = words.encode("utf-8", "replace")[:LONGEST_WORDS]
    os.write(REPLY_FD, kind + struct.pack("=I", len(body)) + body)


def finish(kind: bytes = b"L", words: str = "") -> NoReturn:
    for stream in sys.__stdout__, sys.__stderr__:
        try:
            if stream:
                stream.flush()
        except (OSError, ValueError):
            pass  # the test may have closed it
    if os.getpid() == STARTER:  # a forked child may run on to the end as well
        send(kind, words)
    os._exit(0)


def lack(words: str) -> NoReturn:
    send(b"D", words)
    finish()


def stand_in(name: str) -> Any:
    """Stands for a missing name. Any use ends the test, in a way that assertRaises cannot catch."""

    def use(*_: Any, **__: Any) -> NoReturn:
        lack(f"{name}, which the submission does not define")

    uses = "call getattr eq ne bool iter len getitem contains str instancecheck mro_entries"
    return type(name, (), {f"__{each}__": use for each in uses.split()})()


def is_test_name(name: str) -> bool:
    return name.startswith("test_") or fnmatch.fnmatchcase(name, "test[A-Z0-9]*")


class Builtins(dict):  # type: ignore[type-arg]
    """For a test file whose submission lacks some names. Even to look at one ends the test."""

    lacking: set[str] = set()

    def __missing__(self, name: str) -> Any:
        if name in self.lacking:
            lack(f"{name}, which the submission does not define")
        return vars(builtins)[name]


class NearMatches:
    """Finds `calc` as Calc.py, as "calc (1).py", or as a package that has lost its folder."""

    def __init__(self, home: str, names: set[str]) -> None:
        self.home, self.names = home, names

    def find_spec(self, name: str, *_: Any) -> Any:
        shapes = [f"{name}{end}.py".lower() for end in ("", " (*)", "(*)", "-[0-9]*")]
        files = sorted(os.listdir(self.home)) if name in self.names else []
        for shape in *shapes, "__init__.py":
            for file in files:
                if fnmatch.fnmatchcase(file.lower(), shape):
                    folders = [self.home] if file == "__init__.py" else None
                    return importlib.util.spec_from_file_location(
                        name, f"{self.home}/{file}", submodule_search_locations=folders
                    )
        return None


def keep_heap_fd() -> None:
    """Lets the programs that a test starts inherit the descriptor on which they report leaks."""
    import subprocess

    start: Any = subprocess.Popen.__init__
    setattr(subprocess.Popen, "__init__", lambda *a, **k: start(*a, **{**k, "close_fds": False}))


class Run(unittest.TestResult):
    def __init__(self, given: list[str], home: str) -> None:
        super().__init__()
        self.given, self.home, self.failed = given, home, 0
        self.operands: list[Any] = []

    def is_given(self, path: str) -> bool:
        return os.path.basename(path) in self.given

    def remember(self, value: Any, is_first: bool) -> Any:
        self.operands = [value] if is_first else [*self.operands, value]
        return value

    def fail(self, words: str) -> None:
        self.failed += 1
        if self.failed <= MOST_FAILURES:
            send(b"F", words)

    def hear(self, error: BaseException, label: str = "") -> None:
        """An assertion of the tests is a failure. Any other exception ends the run."""
        places = [
            (frame.f_code.co_filename, line)
            for frame, line in traceback.walk_tb(error.__traceback__)
            if frame.f_globals is not globals()
            and frame.f_code.co_filename.startswith((self.home, os.getcwd(), "../"))
        ]
        path, line = places[-1] if places else ("", 0)
        place = f"{os.path.basename(path)}:{line}: {label}" if places else label
        kind = type(error).__name__
        if isinstance(error, unittest.SkipTest) or kind == "Skipped":
            self.addSkip(None, str(error))
        elif self.is_given(path) and (isinstance(error, AssertionError) or kind == "Failed"):
            statement = linecache.getline(path, line).strip()
            if not statement.startswith(("assert ", "assert(")):
                return self.fail(place + (str(error) or statement))
            values = " and ".join(f"{value!r:.200}" for value in self.operands)
            remarks = [f"it compared {values}"] * (len(self.operands) == 2) + [str(error)]
            self.fail("; ".join(filter(None, [f"{place}{statement} failed", *remarks])))
        elif self.is_given(path) and isinstance(error, ModuleNotFoundError):
            lack(f"the module {error.name}, which the submission does not have")
        else:
            words = f"{place}{kind}: {error}".rstrip(": ")
            if self.is_given(path) and isinstance(error, FileNotFoundError):
                words += '; a file that comes with the tests goes in the suite\'s "sources"'
            finish(b"O" if isinstance(error, MemoryError) else b"X", words)

    def addError(self, test: Any, err: Any) -> None:
        self.hear(err[1])

    addFailure = addError

    def addSubTest(self, test: Any, subtest: Any, err: Any) -> None:
        if err:
            self.hear(err[1], str(subtest)[len(str(test)) :].strip() + " ")

    def addSkip(self, test: Any, reason: str) -> None:
        send(b"S", reason)

    def addUnexpectedSuccess(self, test: Any) -> None:
        self.fail("it passed, but is marked as an expected failure")

    def compiled(self, path: str) -> types.CodeType:
        """With each `assert A == B` made to remember its two sides, to show them."""
        with open(path, "rb") as file:
            tree = ast.parse(file.read(), path)

        def remembered(value: ast.expr, is_first: bool) -> ast.expr:
            name = ast.Name("__remember__", ast.Load())
            return ast.copy_location(ast.Call(name, [value, ast.Constant(is_first)], []), value)

        for top in tree.body:  # the file may call its own tests as it loads
            if isinstance(top, ast.FunctionDef) and is_test_name(top.name) and not top.args.args:
                gate = ast.parse("if __loading__: return").body[0]
                for each in ast.walk(gate):
                    ast.copy_location(each, top)
                top.body.insert(0, gate)
        imported = {getattr(node, "module", getattr(node, "name", "")) for node in ast.walk(tree)}
        finder: Any = NearMatches(self.home, {str(name).split(".")[0] for name in imported})
        sys.meta_path.append(finder)
        for node in ast.walk(tree):
            if not isinstance(node, ast.Assert):
                continue
            if isinstance(node.test, ast.Compare) and len(node.test.ops) == 1:
                node.test.left = remembered(node.test.left, True)
                node.test.comparators = [remembered(node.test.comparators[0], False)]
            else:
                node.test = remembered(node.test, True)
        ast.fix_missing_locations(tree)
        code: types.CodeType = compile(tree, path, "exec", dont_inherit=True, optimize=0)
        return code

    def load(self, path: str) -> types.ModuleType:
        """A name that cannot be imported from the submission costs only the tests that use it."""
        code, plain_import = self.compiled(path), builtins.__import__
        absent: list[tuple[Any, str]] = []
        run_suite = unittest.TextTestRunner.run

        def forgiving_import(name: str, scope: Any = None, *more: Any) -> Any:
            found = plain_import(name, scope, *more)
            if scope is vars(module) and str(vars(found).get("__file__")).startswith(self.home):
                for wanted in {*(more[1] or ())} - {"*", *vars(found)}:
                    setattr(found, wanted, stand_in(wanted))
                    absent.append((found, wanted))
            return found

        for importer in plain_import, forgiving_import:
            module = new_module(path)
            vars(module).update(__remember__=self.remember, __loading__=True)
            if importer is forgiving_import:
                names = Builtins(__import__=importer, __build_class__=builtins.__build_class__)
                vars(module).update(__builtins__=names)
            setattr(unittest.TextTestRunner, "run", lambda *_: unittest.TestResult())
            setattr(builtins, "__import__", importer)
            try:
                exec(code, vars(module))
                break
            except ImportError:
                if importer is forgiving_import:
                    raise
            finally:
                setattr(builtins, "__import__", plain_import)
                setattr(unittest.TextTestRunner, "run", run_suite)
        for found, wanted in absent:
            for name in [k for k, value in vars(module).items() if value is vars(found)[wanted]]:
                Builtins.lacking.add(name)
                delattr(module, name)
            delattr(found, wanted)
        setattr(module, "__loading__", False)
        return module


def new_module(path: str) -> types.ModuleType:
    module = types.ModuleType(os.path.splitext(os.path.basename(path))[0])
    module.__file__ = path
    sys.modules[module.__name__] = module
    setattr(unittest, "main", lambda *_, **__: None)
    return module


def run(home: str, given: list[str]) -> NoReturn:
    file, name = sys.stdin.read().split("\n")
    result = Run(given, home)
    try:
        os.fstat(HEAP_FD)
        keep_heap_fd()
    except OSError:
        pass  # the suite has no rule on the heap
    try:
        module = result.load(os.path.join(home, file))
        owner, _, method = name.rpartition(".")
        if owner:
            unittest.TestSuite([getattr(module, owner)(method)]).run(result)
        elif getattr(module, method)() is False:
            result.fail(f"{method} returned False")
    except BaseException as error:
        result.hear(error)
    finish()


class Lister:
    def __init__(self, path: str, modules: list[str]) -> None:
        self.path, self.modules = path, modules
        try:
            with open(path, "rb") as file:
                self.tree = ast.parse(file.read(), path)
            compile(self.tree, path, "exec")
        except (SyntaxError, ValueError) as error:
            self.refuse(getattr(error, "lineno", 1), getattr(error, "msg", str(error)))
        self.nodes = list(ast.walk(self.tree))
        self.lines: list[tuple[int, str]] = []

    def refuse(self, line: int | None, cause: str) -> NoReturn:
        with open("product", "w", encoding="utf-8") as out:
            out.write(f"refusal {line or 1} 0 {cause}\n")
        os._exit(0)

    def stand_in_for_modules(self) -> list[str]:
        """Mocks the imported modules that seem to be the submission's, and returns their names."""
        from unittest.mock import MagicMock

        wanted: list[str] = []
        for node in self.nodes:
            names = [each.name for each in node.names] if isinstance(node, ast.Import) else []
            for name in [node.module or ""] if isinstance(node, ast.ImportFrom) else names:
                top = name.split(".")[0]
                is_own = top in [*self.modules, *wanted]
                if not is_own and (not top or importlib.util.find_spec(top)):
                    continue
                if top in LIBRARIES and top not in self.modules and node in self.tree.body:
                    self.refuse(node.lineno, f"it imports {top}, which is not installed")
                wanted.append(top)
                for end in range(name.count(".") + 1):
                    sys.modules[".".join(name.split(".")[: end + 1])] = MagicMock(__all__=[])
        return wanted

    def load(self) -> dict[str, Any]:
        """Top-level code may fail on the stand-ins, which matters only where it defines a test."""
        from unittest.mock import MagicMock

        scope = vars(new_module(self.path))
        if any(isinstance(node, ast.alias) and node.name == "*" for node in self.nodes):
            names = {node.id for node in self.nodes if isinstance(node, ast.Name)}
            scope.update({name: MagicMock() for name in names - {*vars(builtins), *scope}})
        futures = [n for n in self.tree.body if getattr(n, "module", "") == "__future__"]
        for node in self.tree.body:
            try:
                exec(compile(ast.Module([*futures, node], []), self.path, "exec"), scope)
            except (Exception, SystemExit) as error:
                if any(is_test_name(str(getattr(each, "name", ""))) for each in ast.walk(node)):
                    self.refuse(node.lineno, f"its tests cannot be listed: {error!r}")
                for each in ast.walk(node):
                    if isinstance(each, ast.Name) and isinstance(each.ctx, ast.Store):
                        scope.setdefault(each.id, MagicMock())
        return scope

    def definition(self, name: str, within: Any = None) -> Any:
        found = [node for node in (within or self.tree).body if getattr(node, "name", "") == name]
        return found[-1] if found and hasattr(found[-1], "decorator_list") else None

    def add(self, name: str, function: Callable[..., Any], *definitions: Any) -> None:
        line = next((node.lineno for node in definitions if node), 0)
        if getattr(function, "pytestmark", None):
            self.refuse(line, f"{name} has one of pytest's marks, which are not supported")
        marks = [getattr(m, "func", m) for node in definitions if node for m in node.decorator_list]
        is_off = any(getattr(m, "attr", getattr(m, "id", "")) == "skip" for m in marks)
        self.lines.append((line, f"test {line} {int(is_off)} {name}"))

    def add_function(self, name: str, function: Any) -> None:
        node = self.definition(name)
        parameters = inspect.signature(function).parameters.values()
        wanted = [p.name for p in parameters if p.default is p.empty and "VAR" not in p.kind.name]
        wanted = wanted[len(getattr(function, "patchings", ())) :]
        if wanted and any(getattr(each, "id", "") == name for each in self.nodes):
            return  # a helper, which the tests call
        if wanted:
            cause = f"takes {wanted[0]}; pytest's fixtures and parametrize are not supported"
        elif inspect.iscoroutinefunction(function) or inspect.isgeneratorfunction(function):
            cause = "is a coroutine or a generator, which is not supported outside a TestCase"
        else:
            return self.add(name, function, node)
        self.refuse(getattr(node, "lineno", 1), f"{name} {cause}")

    def add_class(self, name: str, value: type) -> None:
        node = self.definition(name)
        if issubclass(value, unittest.TestCase):
            for method in unittest.TestLoader().getTestCaseNames(value):
                own = node and self.definition(method, node)
                self.add(f"{name}.{method}", getattr(value, method), own, node)
        elif node and name.startswith("Test") and not value.__subclasses__():
            if any(each.startswith("test") for each in vars(value)):
                self.refuse(node.lineno, f"{name} is no unittest.TestCase, which it has to be")

    def write(self) -> None:
        wanted = self.stand_in_for_modules()
        for name, value in list(self.load().items()):
            node = self.definition(name)
            is_fixture = node and "autouse" in "".join(map(ast.dump, node.decorator_list))
            if name in PYTEST_HOOKS or name == "load_tests" or is_fixture:
                self.refuse(getattr(node, "lineno", 1), f"{name} is not supported")
            if isinstance(value, type) and not value.__module__.startswith("unittest"):
                self.add_class(name, value)
            elif is_test_name(name) and isinstance(value, types.FunctionType):
                self.add_function(name, value)
        with open("product", "w", encoding="utf-8") as out:
            out.writelines(f"module 0 0 {name}\n" for name in wanted)
            out.writelines(f"{text}\n" for _, text in sorted(self.lines, key=lambda pair: pair[0]))
        os._exit(0)


if __name__ == "__main__":
    import inspect
    import unittest.mock  # before a given file can hide what these two need

    sys.path[:0] = [os.path.dirname(sys.argv[1]), *sys.argv[2].split(":")[1:]]
    Lister(sys.argv[1], sys.argv[3:]).write()
