"""Checks a submission without running any of it, and writes its plan to "product"."""

from __future__ import annotations

import builtins
import marshal
import os
import sys

from calls import spellings
from wire import Function

TYPE_CHECKING = False
if TYPE_CHECKING:
    import ast
    from typing import Any, Iterator, NoReturn

BROKEN, OLD_DIALECT, LACKING = 1, 3, 4  # exit statuses: see recipe.h
STAGE = "../stage"


def prepare() -> None:
    """Imports ast only for a build: it is slow to load, and a case has no use for it."""
    global ast
    import ast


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


def note_lacking_packages(text: bytes, libraries: list[str]) -> None:
    from importlib.machinery import PathFinder

    lines = [
        f"{name} (on Debian, install python3-{name})\n"
        for name, clue in (("sortedcontainers", b"Sorted"), ("numpy", b"numpy"))
        if clue in text and not PathFinder.find_spec(name, [*sys.path, *libraries])
    ]
    if lines:
        os.makedirs("overlay", exist_ok=True)
        with open("overlay/rookjudge-lacks", "w", encoding="utf-8") as out:
            out.writelines(lines)


def build(task: list[str], libraries: list[str], paths: list[str]) -> None:
    prepare()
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
        if task[0] == "design" and name.encode() not in b"".join(texts):
            name = spellings(name)[1] if spellings(name)[1].encode() in texts[0] else name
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
        "modules": [name[:-3] for name in os.listdir(os.path.dirname(path)) if name[-3:] == ".py"],
        "has_helpers": len(paths) > 1,
        "has_threads": any(b"threading" in text for text in texts),
        "has_pools": any(b"multiprocessing" in text for text in texts),
        "looks_beside_itself": any(
            b"__file__" in text or (runner and (b'.py"' in text or b".py'" in text))
            for text in texts
        ),
    }
    if names:
        note_lacking_packages(b"".join(texts), libraries)
    with open("product", "wb") as product:
        marshal.dump(plan, product)
