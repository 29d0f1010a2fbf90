"""Parquet. Its footer gives the size of each column in each group of rows, which sets how many are read at a time."""

from collections.abc import Iterator
from typing import IO

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq

from ...arrays import Numbers, to_numpy
from ...errors import CollocError
from .. import limits
from ..inputs.decoding import seekable
from ..inputs.files import File
from ..items import Header, Rows
from ..tables.rows import CHUNK_CHARACTERS, CHUNK_ROWS, batch_rows

_MOST_BYTES_PER_CHARACTER = 4


def read_rows(file: File, encoding: str | None, header: Header) -> Iterator[Rows]:
    try:
        with seekable(file) as source:
            yield from batch_rows(_batches(source, file.label))
    except (pa.ArrowException, OSError) as error:
        raise CollocError(f"{file.label} cannot be read as Parquet ({str(error).strip()}). Mend it.") from error


def _batches(source: IO[bytes], origin: str) -> Iterator[pa.RecordBatch]:
    footer = pq.ParquetFile(source)
    largest_row = _largest_mean_row(footer.metadata, origin)
    parquet = pq.ParquetFile(source, metadata=footer.metadata, read_dictionary=_repeating_columns(footer))
    first_row = 1
    for batch in parquet.iter_batches(min(CHUNK_CHARACTERS // largest_row + 1, CHUNK_ROWS)):
        sizes = sum((_lengths(column) for column in batch.columns), np.zeros(len(batch), dtype=np.int64))
        if (is_long := sizes > limits.LONGEST_RECORD).any():
            raise _long_row(origin, first_row + int(is_long.argmax()))
        first_row += len(batch)
        _, starts = np.unique(np.cumsum(sizes) // CHUNK_CHARACTERS, return_index=True)
        for start, length in zip(starts, np.diff(starts, append=len(batch)), strict=True):
            yield batch.slice(start, length)


def _largest_mean_row(metadata: pq.FileMetaData, origin: str) -> int:
    """In bytes, over the groups of rows."""
    largest, first_row = 1, 1
    for group in map(metadata.row_group, range(metadata.num_row_groups)):
        size = sum(group.column(place).total_uncompressed_size for place in range(group.num_columns))
        largest = max(largest, size // max(group.num_rows, 1))
        if largest > _MOST_BYTES_PER_CHARACTER * limits.LONGEST_RECORD:
            raise _long_row(origin, first_row)
        first_row += group.num_rows
    return largest


def _repeating_columns(parquet: pq.ParquetFile) -> list[str]:
    """A long string that many rows share is stored once, and the footer counts it once. So it is read once, too."""
    metadata = parquet.metadata
    texts = {field.name for field in parquet.schema_arrow if _is_text(field.type)}
    groups = [metadata.row_group(place) for place in range(metadata.num_row_groups)]
    return [
        column.path
        for place, column in enumerate(parquet.schema)
        if column.path in texts
        # Arrow would hold all the distinct strings of a larger column.
        and all(group.column(place).total_uncompressed_size <= limits.MOST_HELD_BYTES for group in groups)
    ]


def _lengths(column: pa.Array) -> Numbers:
    """In characters, for strings."""
    if pa.types.is_dictionary(column.type) and _is_text(column.type.value_type):
        # The dictionary may be that of a whole group of rows.
        used = column.indices.dictionary_encode()
        lengths = pc.utf8_length(column.dictionary.take(used.dictionary)).take(used.indices)
    elif _is_text(column.type):
        lengths = pc.utf8_length(column)
    else:
        return np.zeros(len(column), dtype=np.int64)
    return to_numpy(lengths.fill_null(0))


def _is_text(kind: pa.DataType) -> bool:
    return bool(pa.types.is_string(kind) or pa.types.is_large_string(kind))


def _long_row(origin: str, row: int) -> CollocError:
    return limits.long_record(origin, row, "the row", "Split the document.")
