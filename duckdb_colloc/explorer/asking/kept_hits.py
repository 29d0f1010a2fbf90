"""Keeps the hits of the last few searches, so that another page, order or sample of them finds nothing again.
The margins of a sketch from tags are kept likewise."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any

import pyarrow as pa

from ...analyses.core.source import Source
from ...analyses.core.statement import with_literals

# 32 bytes each.
_MOST_HITS, _MOST_IN_ALL, _MOST_SEARCHES = 2_000_000, 8_000_000, 50


@dataclass
class Shelf:
    """None stands for hits that are too many to keep."""

    hits: dict[object, pa.Table | None] = field(default_factory=dict)
    lock: threading.Lock = field(default_factory=threading.Lock)


@dataclass(frozen=True)
class KeepingSource(Source):
    shelf: Shelf = field(default_factory=Shelf)

    @contextmanager
    def keeping(self, hits: str, parameters: dict[str, Any]) -> Iterator[str]:
        statement = self.statement(hits, parameters)
        key = statement.printed()
        with self.shelf.lock:
            is_known, kept = key in self.shelf.hits, self.shelf.hits.pop(key, None)
        if not is_known:
            found = self.table(f"FROM ({hits}) LIMIT {_MOST_HITS + 1}", **parameters)
            kept = found if len(found) <= _MOST_HITS else None
        with self.shelf.lock:
            shelved = self.shelf.hits
            shelved[key] = kept
            while len(shelved) > _MOST_SEARCHES or sum(map(len, filter(None, shelved.values()))) > _MOST_IN_ALL:
                del shelved[next(iter(shelved))]
        if kept is None:
            yield hits
            return
        with self.given(name := f"kept_{len(self.steps)}", kept, with_literals(hits, statement.parameters)):
            yield f"FROM {name}"
