"""Lists and arrays on disk."""

import os
import pickle
import tempfile
import threading
from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from io import BufferedRandom
from itertools import accumulate
from typing import Generic, TypeVar, cast

import numpy as np

from ...arrays import Numbers

_ALIGNMENT = 16
_BUFFER_BYTES = 1 << 18

Entry = TypeVar("Entry")


class Spool(Generic[Entry]):
    """Numbered lists in one file. The file has no name, so it goes when the process does."""

    def __init__(self, folder: str | None) -> None:
        self._file = cast(BufferedRandom, tempfile.TemporaryFile("w+b", _BUFFER_BYTES, dir=folder))  # noqa: SIM115
        self._places: dict[int, list[tuple[int, list[int]]]] = defaultdict(list)
        self._lock = threading.Lock()

    def append(self, entry: Entry, part: int = 0) -> None:
        # The arrays' own memory is written, and on reading they point into what was read. Neither is copied.
        arrays: list[pickle.PickleBuffer] = []
        outline = pickle.dumps(entry, protocol=5, buffer_callback=arrays.append)
        blocks = [memoryview(outline), *(array.raw() for array in arrays)]
        with self._lock:
            self._places[part].append((self._file.seek(0, os.SEEK_END), [len(block) for block in blocks]))
            for block in blocks:
                self._file.writelines([block, bytes(-len(block) % _ALIGNMENT)])
            self._file.flush()

    def read(self, part: int = 0) -> Iterator[Entry]:
        for place, lengths in self._places[part]:
            starts = [0, *accumulate(length + -length % _ALIGNMENT for length in lengths)]
            stored = np.empty(starts.pop(), dtype=np.uint8).data
            with self._lock:
                self._file.seek(place)
                self._file.readinto(stored)
            outline, *arrays = (stored[start : start + length] for start, length in zip(starts, lengths, strict=True))
            yield pickle.loads(outline, buffers=arrays)

    def close(self) -> None:
        # On a full disk the last bytes cannot be written, and nobody will read them.
        with suppress(OSError):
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
