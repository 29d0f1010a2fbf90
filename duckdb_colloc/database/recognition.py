"""Tells DuckDB files from others without opening one that this process holds.

Closing any descriptor of a file drops the process's POSIX lock on it. Another process could then write beside ours,
and one of the two changes would be lost. So nothing in the package opens a file before it has asked here.
"""

import os
import shutil
import stat
from collections.abc import Iterator
from contextlib import suppress

FileIdentity = tuple[int, int | str]

_HEADER_BYTES = 12
_COPIED_BYTES = 1 << 22


def is_database(path: str | os.PathLike[str]) -> bool:
    if not os.path.isfile(path):
        return False
    if identity(path) in held_databases():
        return True
    with open(path, "rb") as file:
        return _is_duckdb_header(file.read(_HEADER_BYTES))


def may_be_database(path: str | os.PathLike[str]) -> bool:
    """Windows lets nobody read a file that DuckDB writes. Opening it with DuckDB then tells who has it."""
    try:
        return is_database(path)
    except PermissionError:
        return True


def identity(path: str | os.PathLike[str] | int) -> FileIdentity:
    """The same for every name and link of one file. Some drives on Windows number no files, and their paths serve."""
    status = os.stat(path)
    return status.st_dev, status.st_ino or (path if isinstance(path, int) else os.path.normcase(os.path.realpath(path)))


def held_databases() -> set[FileIdentity]:
    """The DuckDB files that this process has open, through any connection."""
    return set(_held_names())


def name_to_open(path: str | os.PathLike[str]) -> str:
    """DuckDB shares an open database among connections that name it alike, and would open a hard link anew."""
    held_as = _held_names().get(identity(path), "") if os.path.exists(path) else ""
    return held_as if os.path.exists(held_as) and not held_as.startswith("/dev/fd/") else os.path.realpath(path)


def state_of(path: str | os.PathLike[str]) -> object:
    """It changes when the database does. A change is in the file or, until that is checkpointed, in its log."""
    states, real = [], os.path.realpath(os.path.expanduser(path))
    for file in (real, f"{real}.wal"):
        with suppress(OSError):
            status = os.stat(file)
            states.append((status.st_ino, status.st_size, status.st_mtime_ns))
    return tuple(states)


def copy_database(path: str | os.PathLike[str], target: str | os.PathLike[str]) -> None:
    """With its log."""
    if identity(path) in held_databases():
        try:
            with open(target, "wb") as copy:
                copy.writelines(blocks_of(path))
        except OSError as error:
            error.filename = os.fspath(target)
            raise
    else:
        shutil.copyfile(path, target)
    with suppress(FileNotFoundError):
        shutil.copyfile(f"{os.path.realpath(path)}.wal", f"{target}.wal")


def blocks_of(path: str | os.PathLike[str]) -> Iterator[bytes]:
    """A file that this process holds is read through DuckDB's own descriptor."""
    if held := [descriptor for descriptor in _held_descriptors() if identity(descriptor) == identity(path)]:
        offset = 0
        while block := os.pread(held[0], _COPIED_BYTES, offset):
            offset += len(block)
            yield block
    else:
        with open(path, "rb") as file:
            while block := file.read(_COPIED_BYTES):
                yield block


def _held_names() -> dict[FileIdentity, str]:
    held = {}
    for descriptor in _held_descriptors():
        with suppress(OSError):
            held[identity(descriptor)] = os.path.realpath(f"/dev/fd/{descriptor}")
    return held


def _held_descriptors() -> Iterator[int]:
    # Windows has no such folder, and its locks do not have the fault.
    for descriptor in map(int, os.listdir("/dev/fd") if os.path.isdir("/dev/fd") else ()):
        with suppress(OSError):
            if stat.S_ISREG(os.fstat(descriptor).st_mode) and _is_duckdb_header(os.pread(descriptor, _HEADER_BYTES, 0)):
                yield descriptor


def _is_duckdb_header(header: bytes) -> bool:
    return header[8:] == b"DUCK"
