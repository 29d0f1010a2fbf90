"""Lists and arrays on disk."""

import pickle
import tempfile
import threading
from collections import defaultdict
from collections.abc import Iterator
from typing import Generic, TypeVar

import numpy as np

from ..arrays import Numbers

Entry = TypeVar("Entry")


class Spool(Generic[Entry]):
    """Numbered lists in one file. The file has no name, so it goes when the process does."""

    def __init__(self, folder: str | None) -> None:
        self._file = tempfile.TemporaryFile(dir=folder, buffering=0)  # noqa: SIM115
        self._places: dict[int, list[tuple[int, int]]] = defaultdict(list)
        self._size = 0
        self._lock = threading.Lock()

    def append(self, entry: Entry, part: int = 0) -> None:
        rest = memoryview(pickle.dumps(entry, protocol=5))
        with self._lock:
            self._places[part].append((self._size, len(rest)))
            self._file.seek(self._size)
            self._size += len(rest)
            while rest:
                rest = rest[self._file.write(rest) :]

    def read(self, part: int = 0) -> Iterator[Entry]:
        for start, length in self._places[part]:
            with self._lock:
                self._file.seek(start)
                pickled = self._file.read(length)
            yield pickle.loads(pickled)

    def close(self) -> None:
        self._file.close()


class DiskArray:
    """Zeroed numbers in a mapped file."""

    def __init__(self, folder: str | None, size: int, kind: type[np.integer]) -> None:
        self._file = tempfile.TemporaryFile(dir=folder)  # noqa: SIM115
        # Writing to a mapped file on a full disk kills the process, so the space is taken first.
        for _ in range(size * np.dtype(kind).itemsize // 2**16 + 1):
            self._file.write(bytes(2**16))
        self._file.flush()
        self.numbers: Numbers = np.memmap(self._file, dtype=kind, mode="r+", shape=size).view(np.ndarray)

    def close(self) -> None:
        del self.numbers
        self._file.close()
