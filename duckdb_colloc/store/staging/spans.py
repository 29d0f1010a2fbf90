"""Keeps the spans of staged batches on disk."""

from collections import defaultdict
from collections.abc import Iterator

import numpy as np
import pyarrow as pa

from ...arrays import strings, to_arrow
from ...readers.items import Batch
from ...readers.limits import MOST_COLUMNS, many_columns
from ...readers.spans import Span, SpanFinder, column_name
from ...text.coded import Coded
from .spool import Spool

_BUFFERED_SPANS = 100_000

# The columns that every span has, with positions counted from the first staged token, and the attributes as text.
SpanColumns = tuple[dict[str, pa.Array], pa.Table]


class StagedSpans:
    def __init__(self, folder: str | None) -> None:
        self._finder = SpanFinder()
        self._spool: Spool[SpanColumns] = Spool(folder)

    def add(self, batch: Batch) -> None:
        self._finder.take(batch)
        if len(self._finder.found) >= _BUFFERED_SPANS:
            self._flush()

    def read(self) -> Iterator[SpanColumns]:
        self._finder.close_all()
        self._flush()
        return self._spool.read()

    def close(self) -> None:
        self._spool.close()

    def _flush(self) -> None:
        spans, self._finder.found = self._finder.found, []
        if spans:
            self._spool.append(_columns(sorted(spans, key=lambda span: span.first)))


def _columns(spans: list[Span]) -> SpanColumns:
    firsts, lasts, doc_ids, marks = zip(*spans, strict=True)
    numbers = {"doc_id": doc_ids, "first_position": firsts, "last_position": lasts}
    places = {name: to_arrow(np.array(values, dtype=np.int64)) for name, values in numbers.items()}
    cells: dict[str, dict[int, str]] = defaultdict(dict)
    for row, mark in enumerate(marks):
        for attribute, value in mark.attributes.items():
            cells[column_name(mark.kind, attribute)][row] = value
    if len(cells) > MOST_COLUMNS:
        raise many_columns("The markup")
    attributes = {name: _column(values, len(spans)) for name, values in cells.items()}
    return places | {"kind": strings(mark.kind for mark in marks)}, pa.Table.from_pydict(attributes)


def _column(cells: dict[int, str], size: int) -> pa.Array:
    values = Coded.of(strings(["", *cells.values()])).composed()
    indices = np.full(size, values.indices[0])
    indices[list(cells)] = values.indices[1:]
    return values.spellings.take(to_arrow(indices))
