"""How a job's process begins and ends. protocol.h describes hosts and turns."""

from __future__ import annotations

import atexit
import gc
import io
import os
import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Callable

ARGUMENTS_FD, SIGNAL_FD, GO_FD = 4, 61, 62
IS_UNBUFFERED = bool(getattr(sys.stdout, "write_through", False))
LIBC_FLUSH: list[Callable[[None], int]] = []


def say_ready() -> None:
    os.write(SIGNAL_FD, b"\0")
    os.read(GO_FD, 1)
    os.close(SIGNAL_FD)
    os.close(GO_FD)


def open_streams() -> None:
    """As the interpreter does at its start. A stream remembers what kind of file it has."""
    for fd, name in enumerate(("stdin", "stdout", "stderr")):
        old, is_raw = getattr(sys, name), IS_UNBUFFERED and fd > 0
        raw = io.FileIO(fd, "wb" if fd else "rb", closefd=False)
        raw.name = f"<{name}>"
        stream = io.TextIOWrapper(
            raw if is_raw else io.BufferedWriter(raw) if fd else io.BufferedReader(raw),
            old.encoding,
            old.errors,
            "\n",
            line_buffering=not IS_UNBUFFERED and (fd == 2 or raw.isatty()),
            write_through=IS_UNBUFFERED,
        )
        setattr(stream, "mode", "w" if fd else "r")
        setattr(sys, name, stream)
        setattr(sys, f"__{name}__", stream)


def host(library: str, on_confined: Callable[[], None]) -> list[str]:
    """Becomes the spawner. Returns in each job's process, with the command that it stands for."""
    import _thread
    import ctypes
    import random

    if _thread._count():
        sys.exit("a fork would lose the other threads")
    spawner = ctypes.PyDLL(library)
    LIBC_FLUSH.append(spawner.fflush)  # an extension may print through C's streams
    serve = spawner.rookjudge_serve
    serve.restype = ctypes.c_long
    # The plain method of the generator, which takes its seed from the kernel.
    reseed = super(random.Random, getattr(random, "_inst")).seed
    gc.collect()
    gc.freeze()  # or a collection would copy every page
    spawner.rookjudge_confine()
    os.environ.update(HOME=os.getcwd(), TMPDIR=os.getcwd())
    on_confined()
    offset = serve()
    reseed()
    words = os.pread(ARGUMENTS_FD, os.fstat(ARGUMENTS_FD).st_size - offset, offset)
    os.close(ARGUMENTS_FD)
    return words.decode("utf-8", "surrogateescape").split("\0")[:-1]


def leave(status: int) -> None:
    """Tearing the interpreter down would cost more than the whole case. So this does only what a
    program could notice, and returns if some object has a finaliser, as an open file does."""
    threading = sys.modules.get("threading")
    if threading:
        getattr(threading, "_shutdown")()
    atexit._run_exitfuncs()
    if any(hasattr(kind, "__del__") for kind in set(map(type, gc.get_objects()))):
        return
    try:
        LIBC_FLUSH[0](None)
        for stream in sys.stdout, sys.stderr, sys.__stdout__, sys.__stderr__:
            stream.flush()
    except Exception:
        return
    os._exit(status)
