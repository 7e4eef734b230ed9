"""The task and the frames of command.h and wire_format.h."""

from __future__ import annotations

import os
import struct
import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, NoReturn

VOID, BOOL, SIGNED, UNSIGNED, REAL, CHAR, STRING, OBJECT = range(8)
LIST, TREE, NARY_TREE, GRAPH, RANDOM_LIST, NEXT_TREE, MULTILEVEL_LIST = range(8, 15)
REPLY_FD = 3


class Function:
    def __init__(self, text: str) -> None:
        self.name, answer, counts, *types = text.split(":")
        self.answer, self.counts = int(answer), counts == "1"
        self.types = [(int(t.split(".")[0]), int(t.split(".")[1])) for t in types]


def send(kind: bytes, body: bytes) -> None:
    frame = memoryview(kind + struct.pack("=I", len(body)) + body)
    while frame:
        frame = frame[os.write(REPLY_FD, frame) :]


def finish(kind: bytes, body: bytes) -> NoReturn:
    try:
        sys.stdout.flush()
    except (OSError, ValueError, AttributeError):
        pass  # it may have closed its output
    send(kind, body)
    os._exit(0)


def refuse_result(why: str) -> NoReturn:
    finish(b"M", why.encode())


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
