"""Tables in chunks of rows, from JSON Lines, Parquet and Arrow."""

import json
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import chain
from typing import Any, TypeVar

import pyarrow as pa

from ..errors import CollocError
from .decoding import read_bytes
from .files import File
from .items import bad_line

_CHUNK_ROWS = 20_000
_CHUNK_CHARACTERS = 16_000_000

Row = TypeVar("Row")


@dataclass
class Rows:
    table: pa.Table
    lines: Sequence[int]
    # False where every cell is a string because the format has no types.
    is_typed: bool = True


def in_chunks(rows: Iterable[tuple[int, int, Row]]) -> Iterator[tuple[list[int], list[Row]]]:
    """Groups (line, size, row) into lines and rows."""
    lines: list[int] = []
    chunk: list[Row] = []
    total = 0
    for line, size, row in rows:
        lines.append(line)
        chunk.append(row)
        total += size
        if len(chunk) >= _CHUNK_ROWS or total >= _CHUNK_CHARACTERS:
            yield lines, chunk
            lines, chunk, total = [], [], 0
    if chunk:
        yield lines, chunk


def json_rows(lines: Iterable[str], origin: str) -> Iterator[Rows]:
    for numbers, records in in_chunks(_json_objects(lines, origin)):
        names = dict.fromkeys(name for record in records for name in record)
        yield Rows(pa.table({name: _json_column([record.get(name) for record in records]) for name in names}), numbers)


def _json_objects(lines: Iterable[str], origin: str) -> Iterator[tuple[int, int, dict[str, Any]]]:
    remaining = iter(lines)
    for number, line in enumerate(remaining, 1):
        if not line.strip():
            continue
        is_array = line.lstrip().startswith("[")
        try:
            parsed = json.loads("\n".join(chain([line], remaining)) if is_array else line)
            records = parsed if is_array else [parsed]
            if "\\ud" in line.lower() or is_array:
                json.dumps(parsed, ensure_ascii=False).encode()
        except json.JSONDecodeError as error:
            problem = f"this is not JSON ({error.msg}). Write one object to a line."
            raise bad_line(origin, number + error.lineno - 1, problem) from error
        except (ValueError, RecursionError) as error:
            raise bad_line(origin, number, f"this JSON cannot be stored ({error}). Mend it.") from error
        for place, record in enumerate(records):
            if not isinstance(record, dict):
                raise bad_line(origin, number, 'this is not a JSON object. Write one to a line, as {"text": "..."}.')
            if record and all(isinstance(value, dict) for value in record.values()):
                raise bad_line(origin, number, "this holds columns, not a row. In pandas, save with orient='records'.")
            yield number + place, len(line) // len(records), record


def _json_column(values: list[Any]) -> pa.Array:
    """Objects, and values of mixed types, are kept as JSON text."""
    try:
        column = pa.array(values)
        if "struct" not in str(column.type):
            return column
    except (pa.ArrowException, OverflowError):
        pass
    texts = [value if isinstance(value, str | None) else json.dumps(value, ensure_ascii=False) for value in values]
    return pa.array(texts)


def parquet_rows(file: File) -> Iterator[Rows]:
    import pyarrow.parquet as pq

    # Parquet is read from its end, so a stream has to be held whole.
    is_stream = file.compression or file.path == "-"
    try:
        with pq.ParquetFile(pa.py_buffer(b"".join(read_bytes(file))) if is_stream else file.path) as parquet:
            yield from _batch_rows(parquet.iter_batches(_CHUNK_ROWS))
    except (pa.ArrowException, OSError) as error:
        raise CollocError(f"{file.label} cannot be read as Parquet ({str(error).strip()}). Mend it.") from error


def is_arrow(data: Any) -> bool:
    return hasattr(data, "__arrow_c_stream__") or hasattr(data, "__arrow_c_array__")


def arrow_rows(data: Any) -> Iterator[Rows]:
    """For a table, or for one column of texts."""
    try:
        if hasattr(data, "schema") or hasattr(data, "columns"):
            yield from _batch_rows(pa.RecordBatchReader.from_stream(data))
            return
        column = pa.chunked_array(data if hasattr(data, "__arrow_c_stream__") else [pa.array(data)])
        table = pa.Table.from_struct_array(column) if pa.types.is_struct(column.type) else pa.table({"text": column})
        yield from _batch_rows(table.to_batches())
    except pa.ArrowException as error:
        raise CollocError(f"The table cannot be read as Arrow ({error}). Give each column one type.") from error


def _batch_rows(batches: Iterable[pa.RecordBatch]) -> Iterator[Rows]:
    first = 1
    for batch in batches:
        for start in range(0, len(batch), _CHUNK_ROWS):
            table = pa.Table.from_batches([batch.slice(start, _CHUNK_ROWS)])
            names = [name for name in table.column_names if not name.startswith("__index_level_")]
            yield Rows(pa.table({name: _plain(table[name]) for name in names}), range(first, first + len(table)))
            first += len(table)


def _plain(column: pa.ChunkedArray) -> pa.ChunkedArray:
    if pa.types.is_dictionary(column.type):
        return pa.chunked_array([_plain(part.dictionary).take(part.indices) for part in column.chunks])
    return column.cast(pa.large_string()) if pa.types.is_string_view(column.type) else column
