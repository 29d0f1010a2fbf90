"""The ids of a table's records, which become the names of their documents."""

import math
import unicodedata
from collections.abc import Sequence
from dataclasses import replace
from decimal import Decimal

import pyarrow as pa

from ...errors import CollocError, unknown_name
from ..items import Options, Rows


class RecordIds:
    def __init__(self, column: str, origin: str) -> None:
        self._column, self._origin = column, origin
        self._row_of: dict[str, int] = {}

    def without(self, rows: Rows) -> Rows:
        return replace(rows, table=rows.table.drop_columns(self._name_in(rows.table)))

    def take(self, table: pa.Table, lines: Sequence[int]) -> tuple[list[str], pa.Table]:
        """The ids as text, and the metadata, which has their column too unless it is named as ours."""
        column = self._name_in(table)
        ids = list(map(as_key, table[column].to_pylist()))
        for record_id, line in zip(ids, lines, strict=True):
            if not record_id:
                raise CollocError(f"{self._origin}, row {line}: there is no {column}. Give every record an id.")
            if record_id in self._row_of:
                raise CollocError(
                    f"{self._origin}, row {line}: the {column} {record_id[:60]!r} is on row {self._row_of[record_id]} "
                    "too. Keep the latest of the two."
                )
            self._row_of[record_id] = line
        return ids, table.drop_columns([column] * (column.lower() in ("name", "doc_id")))

    def _name_in(self, table: pa.Table) -> str:
        for name in table.column_names:
            if name.lower() == self._column.lower():
                return str(name)
        raise CollocError(f"{self._origin}: {unknown_name('id column', self._column, table.column_names)}")


def refuse_ids(origin: str, options: Options) -> None:
    if options.id_column:
        raise CollocError(f"{origin} is not a table with a text to a row, as --id-column needs. Ingest it by itself.")


def as_key(value: object) -> str:
    """7 is the same id in a CSV file, in Parquet, and as the 7.0 of a spreadsheet or a data frame."""
    if isinstance(value, float | Decimal):
        value = None if not math.isfinite(value) else int(value) if value == int(value) else value
    text = "" if value is None else unicodedata.normalize("NFC", str(value).strip())
    return text[:-2] if text.endswith(".0") and text[:-2].isdecimal() else text
