"""Compiles the driver's modules, which are named in order, into the one file "product"."""

import importlib.util
import marshal
import os
import sys

# The submission's modules may have the names of ours, and of those that ours need.
LOADER = """
import marshal, os, sys
sys.path = [each for each in sys.path if each != os.path.dirname(os.path.realpath(sys.argv[0]))]
startup = set(sys.modules)
for name, code in MODULES:
    module = sys.modules[name] = type(sys)(name)
    exec(marshal.loads(code), vars(module))
ours = [sys.modules.pop(name) for name, _ in MODULES]
module.main(startup)
"""


def compiled(name: str) -> bytes:
    with open(os.path.join(os.path.dirname(sys.argv[0]), f"{name}.py"), "rb") as file:
        return marshal.dumps(compile(file.read(), f"rookjudge-{name}", "exec"))


modules = [(name, compiled(name)) for name in sys.argv[1:]]
with open("product", "wb") as product:
    code = compile(f"MODULES = {modules!r}{LOADER}", "rookjudge-loader", "exec")
    product.write(importlib.util.MAGIC_NUMBER + bytes(12) + marshal.dumps(code))
