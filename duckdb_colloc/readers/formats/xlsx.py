"""One sheet of an Excel workbook. Its cells are read as they would be from CSV."""

import datetime
import warnings
from collections.abc import Iterator
from contextlib import closing, contextmanager
from itertools import chain, islice
from typing import Any

import openpyxl
from openpyxl.utils.escape import unescape

from ...errors import CollocError
from ...output.terminal import hint
from .. import limits
from ..inputs.decoding import unreadable
from ..inputs.files import File
from ..items import Header, Rows, bad_line
from ..markup.parsing import office_file
from ..tables.headers import SAMPLE_ROWS, Record, first_full_row, known_header, tabulated

_LAST_ROW = 2**20


def read_rows(file: File, encoding: str | None, header: Header) -> Iterator[Rows]:
    with office_file(file) as (stream, parts):
        if sum(part.file_size for part in parts.infolist() if "/media/" not in part.filename) > limits.LARGEST_WORKBOOK:
            limit = f"{limits.LARGEST_WORKBOOK:,} bytes"
            raise CollocError(f"{file.label} unpacks to over the limit of {limit} for a workbook. Save it as CSV.")
        with _failing_plainly(file), warnings.catch_warnings(action="ignore"):
            book = openpyxl.load_workbook(stream, read_only=True, data_only=True, keep_links=False)
        with closing(book):
            sheets = {sheet.title: _records(sheet, file) for sheet in book.worksheets if sheet.sheet_state == "visible"}
            samples = {name: sample for name, rows in sheets.items() if (sample := list(islice(rows, SAMPLE_ROWS)))}
            if not samples:
                return
            name = next((name for name in samples if known_header(samples[name], header)), next(iter(samples)))
            if len(samples) > 1:
                hint(f"{file.label}: of its {len(samples)} sheets, only {name!r} is read.")
            yield from _table(samples[name], sheets[name], header, file.label)


def _table(sample: list[Record], rest: Iterator[Record], header: Header, origin: str) -> Iterator[Rows]:
    """A table need not start in the first column."""
    first = min(next(place for place, cell in enumerate(cells) if cell) for _, cells in sample)
    end = max(len(cells) for _, cells in sample)

    def cropped(record: Record) -> Record:
        line, cells = record
        if any(cells[:first]) or len(cells) > end:
            raise bad_line(origin, line, "a cell lies outside the table's columns. Give it a header, or clear it.")
        return line, cells[first:] + [""] * (end - len(cells))

    sample = list(map(cropped, sample))
    known = known_header(sample, header)
    first_line = known[0] if known else first_full_row(sample)
    records = (record for record in chain(sample, map(cropped, rest)) if record[0] >= first_line)
    return tabulated(records, sample, first_line, None if known else header.name_columns, origin)


def _records(sheet: Any, file: File) -> Iterator[Record]:
    # Some programs record the size of a sheet wrongly.
    sheet.reset_dimensions()
    cells_seen = 0
    with _failing_plainly(file):
        for line, values in enumerate(sheet.iter_rows(values_only=True), 1):
            if (cells_seen := cells_seen + len(values)) > limits.MOST_SHEET_CELLS or line > _LAST_ROW:
                limit = f"{limits.MOST_SHEET_CELLS:,} cells or {_LAST_ROW:,} rows"
                raise CollocError(f"{file.label} is over the limit of {limit} for a sheet. Save it as CSV.")
            cells = ["" if value is None else _text(value) for value in values]
            while cells and not cells[-1].strip():
                cells.pop()
            if cells:
                yield line, cells


def _text(value: Any) -> str:
    if isinstance(value, datetime.datetime):
        return value.isoformat(" ").removesuffix(" 00:00:00")
    if isinstance(value, bool):
        return str(value).upper()
    if isinstance(value, float):
        # As many digits as Excel shows.
        return f"{value:.15g}"
    # Excel escapes control characters, and some programs the two halves of an emoji.
    return unescape(value).encode("utf-16", "surrogatepass").decode("utf-16") if "_x" in str(value) else str(value)


@contextmanager
def _failing_plainly(file: File) -> Iterator[None]:
    """openpyxl lets through whatever a damaged part causes."""
    try:
        yield
    except CollocError:
        raise
    except Exception as error:
        raise unreadable(file, error) from error
