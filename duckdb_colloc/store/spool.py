"""Lists on disk."""

import pickle
import tempfile
import threading
from collections import defaultdict
from collections.abc import Iterator
from typing import Generic, TypeVar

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
