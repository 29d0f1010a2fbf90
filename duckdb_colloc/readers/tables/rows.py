"""Tables in chunks of rows, from a reader's records or from Arrow."""

from collections.abc import Iterable, Iterator
from typing import Any, TypeVar

import pyarrow as pa

from ...errors import CollocError
from .. import limits
from ..items import Rows

CHUNK_ROWS = 20_000
CHUNK_CHARACTERS = 16_000_000

Row = TypeVar("Row")


def in_chunks(rows: Iterable[tuple[int, int, Row]]) -> Iterator[tuple[list[int], list[Row]]]:
    """Groups (line, size, row) into lines and rows."""
    lines: list[int] = []
    chunk: list[Row] = []
    total = 0
    for line, size, row in rows:
        lines.append(line)
        chunk.append(row)
        total += size
        if len(chunk) >= CHUNK_ROWS or total >= CHUNK_CHARACTERS:
            yield lines, chunk
            lines, chunk, total = [], [], 0
    if chunk:
        yield lines, chunk


def within_held_limits(chunks: Iterable[Rows], origin: str) -> Iterator[Rows]:
    rows = size = 0
    for chunk in chunks:
        rows, size = rows + len(chunk.lines), size + chunk.table.nbytes
        if rows > limits.MOST_HELD_ROWS or size > limits.MOST_HELD_BYTES:
            limit = f"{limits.MOST_HELD_ROWS:,} rows or {limits.MOST_HELD_BYTES:,} bytes"
            raise CollocError(f"{origin} is over the limit of {limit} for a table that is held whole. Split it.")
        yield chunk


def is_arrow(data: Any) -> bool:
    return any(hasattr(data, method) for method in ("__arrow_c_stream__", "__arrow_c_array__", "collect_batches"))


def arrow_rows(data: Any) -> Iterator[Rows]:
    """For a table, or for one column of texts."""
    try:
        if hasattr(type(data), "collect_batches"):
            # A Polars LazyFrame.
            yield from batch_rows(pa.RecordBatchReader.from_stream(data.collect_batches(chunk_size=CHUNK_ROWS)))
            return
        if hasattr(data, "schema") or hasattr(data, "columns"):
            yield from batch_rows(pa.RecordBatchReader.from_stream(data))
            return
        column = pa.chunked_array(data if hasattr(data, "__arrow_c_stream__") else [pa.array(data)])
        table = pa.Table.from_struct_array(column) if pa.types.is_struct(column.type) else pa.table({"text": column})
        yield from batch_rows(table.to_batches())
    except pa.ArrowException as error:
        raise CollocError(f"The table cannot be read as Arrow ({error}). Give each column one type.") from error


def batch_rows(batches: Iterable[pa.RecordBatch]) -> Iterator[Rows]:
    """Large batches are cut, and small ones are joined, because each chunk costs some statements."""
    first = 1
    pieces = (
        _plain_table(batch.slice(start, CHUNK_ROWS)) for batch in batches for start in range(0, len(batch), CHUNK_ROWS)
    )
    for tables in _joined(pieces):
        table = pa.concat_tables(tables)
        yield Rows(table, range(first, first + len(table)))
        first += len(table)


def _joined(tables: Iterable[pa.Table]) -> Iterator[list[pa.Table]]:
    waiting: list[pa.Table] = []
    rows = size = 0
    for table in tables:
        waiting.append(table)
        rows, size = rows + len(table), size + table.nbytes
        if rows >= CHUNK_ROWS or size >= CHUNK_CHARACTERS:
            yield waiting
            waiting, rows, size = [], 0, 0
    if waiting:
        yield waiting


def _plain_table(batch: pa.RecordBatch) -> pa.Table:
    table = pa.Table.from_batches([batch])
    names = [name for name in table.column_names if not name.startswith("__index_level_")]
    return pa.table({name: _plain(table[name]) for name in names})


def _plain(column: pa.ChunkedArray) -> pa.ChunkedArray:
    if pa.types.is_dictionary(column.type):
        return pa.chunked_array([_plain(part.dictionary).take(part.indices) for part in column.chunks])
    return column.cast(pa.large_string()) if pa.types.is_string_view(column.type) else column
