"""Arguments that are files, or lists."""

import os
from collections.abc import Iterable
from typing import TypeAlias

from ._errors import Error

StrPath: TypeAlias = str | os.PathLike[str]
Bytes: TypeAlias = bytes | bytearray | memoryview
File: TypeAlias = StrPath | Bytes
"""A path, or the file's bytes."""

# That of a movie, which is the largest kind of file.
LARGEST_FILE = 64 << 20


def read(file: File) -> bytes:
    if isinstance(file, Bytes):
        return bytes(file)
    with open(os.fspath(file), "rb") as opened:
        contents = opened.read(LARGEST_FILE + 1)
    if len(contents) > LARGEST_FILE:
        raise Error(f"{name_of(file)} is larger than the limit of {LARGEST_FILE >> 20} MiB")
    return contents


def name_of(path: StrPath) -> str:
    """As text that can be shown, whatever bytes the path has."""
    return os.fsencode(path).decode(errors="replace")


def source(path: StrPath) -> tuple[str, bytes]:
    return name_of(path), read(path)


def listed(names: str | int | Iterable[str | int]) -> list[str]:
    """One name or number will do for a list."""
    if isinstance(names, str) or not isinstance(names, Iterable):
        return [str(names)]
    return [str(name) for name in names]
