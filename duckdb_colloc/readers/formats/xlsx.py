"""The sheets of an Excel workbook. Their cells are read as they would be from CSV."""

import datetime
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import chain, islice

from python_calamine import CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

from ...errors import CollocError
from ...output.spreadsheets import ABOUT_SHEET
from ...output.terminal import hint
from .. import limits
from ..inputs.decoding import unreadable
from ..inputs.files import File
from ..items import Header, Rows, bad_line
from ..markup.parsing import office_file
from ..tables.headers import SAMPLE_ROWS, Record, first_full_row, known_header, tabulated
from ..tables.partitions import with_partitions

_LARGEST_EXACT = 2**53


def read_rows(file: File, encoding: str | None, header: Header) -> Iterator[Rows]:
    with office_file(file) as (stream, parts):
        if sum(part.file_size for part in parts.infolist() if "/media/" not in part.filename) > limits.LARGEST_WORKBOOK:
            limit = f"{limits.LARGEST_WORKBOOK:,} bytes"
            raise CollocError(f"{file.label} unpacks to over the limit of {limit} for a workbook. Save it as CSV.")
        stream.seek(0)
        with _failing_plainly(file):
            book = CalamineWorkbook.from_filelike(stream)
    shown = (
        one
        for one in book.sheets_metadata
        if (one.visible, one.typ) == (SheetVisibleEnum.Visible, SheetTypeEnum.WorkSheet)
    )
    # A sheet is held whole, so only the first stays loaded while the headers of the others are read.
    samples: dict[str, list[Record]] = {}
    loaded: dict[str, Iterator[Record]] = {}
    for sheet in shown:
        sample = list(islice(records := _records(book, sheet.name, file), SAMPLE_ROWS))
        if sample and (sheet.name, sample[0][1]) != ABOUT_SHEET:
            samples[sheet.name], loaded = sample, loaded or {sheet.name: records}
    chosen = _chosen(samples, header) if samples else []
    if len(chosen) < len(samples):
        read = f"{', '.join(map(repr, chosen))} {'are' if chosen[1:] else 'is'} read"
        hint(f"{file.label}: of its {len(samples)} sheets, only {read}.")
    for name in chosen:
        rest = loaded.pop(name, None) or islice(_records(book, name, file), SAMPLE_ROWS, None)
        for rows in _table(samples[name], rest, header, f"{file.label}, sheet {name!r}" if chosen[1:] else file.label):
            has_texts = (header.text_column or "text").lower() in map(str.lower, rows.table.column_names)
            yield with_partitions(rows, {"sheet": name}) if chosen[1:] and has_texts else rows


def _chosen(samples: dict[str, list[Record]], header: Header) -> list[str]:
    """All that have the text column. Otherwise the first table that is known, and for texts, those with its columns."""
    columns = {name: _columns(sample, header) for name, sample in samples.items()}
    first = next((name for name, sample in samples.items() if known_header(sample, header)), next(iter(samples)))
    if header.text_column is None:
        return [first]
    with_texts = [name for name in samples if (header.text_column.lower() or "text") in columns[name]]
    return with_texts or [
        name
        for name in samples
        if name == first or (columns[name] == columns[first] and not known_header(samples[first], header))
    ]


def _columns(sample: list[Record], header: Header) -> set[str]:
    """A codebook has the name of the text column too, but in a row under its own header."""
    line, cells = known_header(sample, header) or next(
        (row for row in sample if row[0] >= first_full_row(sample)), sample[0]
    )
    is_codebook = any(
        above < line and len(list(filter(None, row))) >= max(2, len(cells)) for above, row in sample[:line]
    )
    return set() if is_codebook else {cell.strip().lower() for cell in cells}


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


def _records(book: CalamineWorkbook, name: str, file: File) -> Iterator[Record]:
    with _failing_plainly(file):
        sheet = book.get_sheet_by_name(name, load_merged_cells=False)
        if sheet.height * sheet.width > limits.MOST_SHEET_CELLS:
            raise _too_large(file)
        for line, values in enumerate(sheet.iter_rows() if sheet.height else (), 1):
            cells = [value if isinstance(value, str) else _text(value) for value in values]
            while cells and not cells[-1].strip():
                cells.pop()
            if cells:
                yield line, cells


def _text(value: object) -> str:
    if isinstance(value, datetime.datetime):
        return value.isoformat(" ").removesuffix(" 00:00:00")
    if isinstance(value, bool):
        return str(value).upper()
    if isinstance(value, float):
        # A fraction gets as many digits as Excel shows.
        return str(int(value)) if value.is_integer() and abs(value) <= _LARGEST_EXACT else f"{value:.15g}"
    return str(value)


def _too_large(file: File) -> CollocError:
    limit = f"{limits.MOST_SHEET_CELLS:,} cells for a sheet, empty ones included"
    return CollocError(f"{file.label} is over the limit of {limit}. Clear any stray cell, or save it as CSV.")


@contextmanager
def _failing_plainly(file: File) -> Iterator[None]:
    """A damaged part may cause any error, or a panic in Rust, which is no Exception."""
    try:
        yield
    except (CollocError, KeyboardInterrupt, SystemExit, GeneratorExit):
        raise
    except BaseException as error:
        raise _too_large(file) if "Cell limit" in str(error) else unreadable(file, ValueError(error)) from error
