"""Keeps the spans of staged batches on disk."""

from collections import defaultdict
from collections.abc import Iterator
from operator import itemgetter
from typing import NamedTuple

import numpy as np
import pyarrow as pa

from ...arrays import strings, to_arrow
from ...readers.items import Batch
from ...readers.limits import MOST_COLUMNS, many_columns
from ...readers.spans import Span, SpanFinder, column_name
from ...text.coded import Coded
from .spool import Spool

# As Python objects, many would keep the garbage collector busy. As a table, few would cost many statements.
_SPANS_AS_OBJECTS, _SPANS_IN_A_TABLE = 2000, 200_000


class SpanRows(NamedTuple):
    # The columns that every span has. Positions count from the first staged token.
    places: pa.Table
    # As text.
    attributes: pa.Table


class StagedSpans:
    def __init__(self, folder: str | None) -> None:
        self._finder = SpanFinder()
        self._spool: Spool[SpanRows] = Spool(folder)

    def add(self, batch: Batch) -> None:
        self._finder.take(batch)
        if len(self._finder.found) >= _SPANS_AS_OBJECTS:
            self._flush()

    def read(self) -> Iterator[SpanRows]:
        self._finder.close_all()
        self._flush()
        waiting: list[SpanRows] = []
        for rows in self._spool.read():
            if sum(len(earlier.places) for earlier in waiting) >= _SPANS_IN_A_TABLE:
                yield _joined(waiting)
                waiting = []
            waiting.append(rows)
        if waiting:
            yield _joined(waiting)

    def close(self) -> None:
        self._spool.close()

    def _flush(self) -> None:
        spans, self._finder.found = self._finder.found, []
        if spans:
            self._spool.append(_rows(sorted(spans, key=itemgetter(0))))


def _joined(parts: list[SpanRows]) -> SpanRows:
    names = dict.fromkeys(name for part in parts for name in part.attributes.column_names)
    attributes = {
        name: pa.chunked_array(
            own[name].chunk(0) if name in own.column_names else pa.nulls(len(places), pa.large_string())
            for places, own in parts
        )
        for name in names
    }
    return SpanRows(pa.concat_tables(part.places for part in parts), pa.Table.from_pydict(attributes))


def _rows(spans: list[Span]) -> SpanRows:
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
    places["kind"] = strings(mark.kind for mark in marks)
    return SpanRows(pa.Table.from_pydict(places), pa.Table.from_pydict(attributes))


def _column(cells: dict[int, str], size: int) -> pa.Array:
    values = Coded.of(strings(["", *cells.values()])).composed()
    indices = np.full(size, values.indices[0])
    indices[list(cells)] = values.indices[1:]
    return values.spellings.take(to_arrow(indices))
