"""The stored tokens as arrays, a slice at a time."""

from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass

import numpy as np

from ...arrays import Numbers, to_numpy
from ...database.engine import Engine
from ..staging.spool import DiskArray

SLICE_TOKENS = 500_000


@dataclass
class Slice:
    """`own` has the places of its own tokens. The others are the margin on either side."""

    columns: dict[str, Numbers]
    own: range

    def __getitem__(self, name: str) -> Numbers:
        return self.columns[name]


@dataclass
class StoredText:
    engine: Engine
    # Where to keep what does not fit in memory.
    folder: str | None
    workers: int
    last_position: int

    def slices(self, columns: str, margin: int, after: int, until: int | None = None) -> Iterator[Slice]:
        """Each has `position` too."""
        until = self.last_position if until is None else until
        query = f"SELECT position, {columns} FROM _tokens WHERE position > $after AND position <= $until"
        for start in range(after, until, SLICE_TOKENS):
            stop = min(start + SLICE_TOKENS, until)
            table = self.engine.table(query, after=start - margin, until=stop + margin)
            arrays = {name: to_numpy(table[name]) for name in table.column_names} if len(table) else {}
            # A user's index or settings can take the rows out of their order.
            if arrays and (np.diff(arrays["position"]) < 0).any():
                order = np.argsort(arrays["position"])
                arrays = {name: column[order] for name, column in arrays.items()}
            if arrays and (own := range(*np.searchsorted(arrays["position"], [start, stop], side="right"))):
                yield Slice(arrays, own)

    @contextmanager
    def by_word_id(self, query: str, kind: type[np.integer]) -> Iterator[Numbers]:
        """The values of a query for (word_id, value), and 0 for other words."""
        engine = self.engine
        size = engine.value("SELECT coalesce(max(word_id), 0) + 1 FROM _words")
        with closing(DiskArray(self.folder, size, kind)) as values:
            for batch in engine.call(lambda: engine.connection.sql(query).to_arrow_reader(SLICE_TOKENS)):
                values.numbers[to_numpy(batch[0])] = to_numpy(batch[1])
            yield values.numbers
