"""Writes a table for spreadsheets, so that text stays text."""

import csv
import datetime
import io
import json
import math
from collections.abc import Iterable, Iterator, Mapping, Sequence
from decimal import Decimal
from typing import IO, Any, TextIO

import pyarrow as pa

from ..errors import CollocError
from .formulas import with_formula_guard

# What Excel can hold.
_MOST_ROWS, _MOST_COLUMNS, _LONGEST_CELL, _MOST_DIGITS, _FIRST_YEAR = 1_048_575, 16_384, 32_767, 15, 1901

# The key of a table's metadata that has, as JSON, how it was made.
ABOUT = b"duckdb_colloc"
# The name and the headings of the sheet that has the same.
ABOUT_SHEET = ("About", ["Setting", "Value"])

Rows = Iterable[Sequence[Any]]


def rows_of(table: pa.Table) -> Iterator[tuple[Any, ...]]:
    for batch in table.to_batches(10_000):
        yield from zip(*(column.to_pylist() for column in batch.columns), strict=True)


def as_json(value: Any) -> str:
    if isinstance(value, dict):
        return "{" + ", ".join(f"{as_json(str(key))}: {as_json(item)}" for key, item in value.items()) + "}"
    if isinstance(value, list):
        return "[" + ", ".join(map(as_json, value)) + "]"
    if isinstance(value, float) and not math.isfinite(value):
        # JSON has no infinity, but every parser reads a number this large as one.
        return "null" if math.isnan(value) else f"{'-' * (value < 0)}1e999"
    return str(value) if isinstance(value, Decimal) else json.dumps(value, ensure_ascii=False, default=str)


def write_csv(table: pa.Table, file: TextIO) -> None:
    _write_delimited(table.column_names, rows_of(table), file, ",")


def write_guarded_csv(table: pa.Table, file: TextIO) -> None:
    write_csv_rows(table.column_names, rows_of(table), file)


def write_csv_rows(names: Sequence[str], rows: Rows, file: TextIO) -> None:
    """For Excel, which needs the byte-order mark to read UTF-8."""
    file.write("\ufeff")
    _write_delimited(list(map(_guarded, names)), (list(map(_guarded, row)) for row in rows), file, ",")


def _guarded(value: Any) -> Any:
    """Text that would run as a formula gets a leading apostrophe. So would -inf, which gets a number's spelling."""
    if isinstance(value, str):
        return with_formula_guard(value)
    return as_json(value) if isinstance(value, float) and value == -math.inf else value


def write_tsv(table: pa.Table, file: TextIO) -> None:
    _write_delimited(table.column_names, rows_of(table), file, "\t")


def write_xlsx(table: pa.Table, file: IO[bytes]) -> None:
    if len(table) > _MOST_ROWS or table.num_columns > _MOST_COLUMNS:
        raise _too_large(f"{_MOST_ROWS:,} rows of {_MOST_COLUMNS:,} columns")
    about = json.loads((table.schema.metadata or {}).get(ABOUT, "{}"))
    write_workbook(table.column_names, rows_of(table), about, file)


def write_workbook(names: Sequence[str], rows: Rows, about: Mapping[str, str], file: IO[bytes]) -> None:
    """`about` goes on a second sheet, where a value that is too long for a cell goes on in the next row."""
    import xlsxwriter

    settings = [
        (name, value[start : start + _LONGEST_CELL])
        for name, value in about.items()
        for start in range(0, len(value), _LONGEST_CELL)
    ]
    # XlsxWriter hides a failed write in an error of its own, and leaves its archive open to fail again.
    with xlsxwriter.Workbook(packed := io.BytesIO(), {"in_memory": True}) as book:
        _add_sheet(book, "Results", names, rows)
        if settings:
            _add_sheet(book, *ABOUT_SHEET, settings)
    file.write(packed.getbuffer())


def _add_sheet(book: Any, title: str, names: Sequence[str], rows: Rows) -> None:
    """A value that Excel has no type for, such as infinity or a date in 1851, is written as text."""
    sheet = book.add_worksheet(title)
    bold, day = book.add_format({"bold": True}), book.add_format({"num_format": "yyyy-mm-dd"})
    moment = book.add_format({"num_format": "yyyy-mm-dd hh:mm:ss"})

    def write_text(row: int, column: int, text: str, style: Any = None) -> None:
        if len(text) > _LONGEST_CELL:
            raise _too_large(f"{_LONGEST_CELL:,} characters in a cell")
        if text.startswith("<r>") and text.endswith("</r>"):
            # XlsxWriter would copy this into the file as markup. In pieces, it is escaped.
            sheet.write_rich_string(row, column, text[0], text[1], text[2:])
        else:
            sheet.write_string(row, column, text, style)

    sheet.freeze_panes(1, 0)
    for column, name in enumerate(names):
        write_text(0, column, name, bold)
        sheet.set_column(column, column, max(len(name) + 2, 18))
    for row, values in enumerate(rows, 1):
        for column, value in enumerate(values):
            if isinstance(value, bool):
                sheet.write_boolean(row, column, value)
            elif _is_excel_number(value):
                sheet.write_number(row, column, value)
            elif _is_excel_date(value):
                sheet.write_datetime(row, column, value, moment if isinstance(value, datetime.datetime) else day)
            elif value is not None:
                write_text(row, column, as_json(value) if isinstance(value, list | dict) else str(value))


def _is_excel_number(value: Any) -> bool:
    if isinstance(value, float):
        return math.isfinite(value)
    return isinstance(value, int | Decimal) and abs(value) < 10**_MOST_DIGITS


def _is_excel_date(value: Any) -> bool:
    return isinstance(value, datetime.date) and value.year >= _FIRST_YEAR and not getattr(value, "tzinfo", None)


def _too_large(limit: str) -> CollocError:
    return CollocError(f"The result is over Excel's limit of {limit}. Ask for less, or write .csv or .parquet.")


def _write_delimited(names: Sequence[str], rows: Rows, file: TextIO, separator: str) -> None:
    def cell(value: Any) -> Any:
        return as_json(value) if isinstance(value, list | dict) else value

    class _UnixLines:
        # The csv module quotes a bare \r only if its own line ending has one.
        def write(self, line: str) -> None:
            file.write(line[:-2] + "\n")

    writer = csv.writer(_UnixLines(), delimiter=separator)
    writer.writerow(map(cell, names))
    writer.writerows(map(cell, row) for row in rows)
