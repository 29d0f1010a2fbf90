"""CSV and TSV as people save them: any common separator, empty rows, a title above the header."""

import csv
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from itertools import chain, islice

import pyarrow as pa

from ..arrays import strings
from ..errors import CollocError
from ..terminal import counted, hint
from . import limits
from .decoding import read_text, split_lines
from .files import File
from .items import Header, Rows, bad_line
from .rows import in_chunks

_SAMPLE_LINES = 1000
_SAMPLE_CHARACTERS = 16_000_000
# What an empty cell costs to hold, as if in characters.
_CELL_SIZE = 8
_MOST_TITLE_ROWS = 20
_QUOTED_CELL = re.compile(r'"[^"]*+(?:""[^"]*+)++"')

Record = tuple[int, list[str]]


@dataclass(frozen=True)
class _Dialect:
    separator: str
    has_quoting: bool


def delimited_rows(file: File, encoding: str | None, header: Header, separators: str) -> Iterator[Rows]:
    csv.field_size_limit(2**31 - 1)
    origin = file.label
    remaining = split_lines(read_text(file, encoding), origin)
    sample = _sample(remaining)
    dialects = [_Dialect(separator, _has_quoting(sample, separator)) for separator in separators]
    samples = {dialect: _sample_records(sample, dialect, origin) for dialect in dialects}
    known = [
        (line, -len(cells), dialects.index(dialect))
        for dialect, records in samples.items()
        for line, cells in records[:_MOST_TITLE_ROWS]
        if header.is_known([cell.strip().lower() for cell in cells])
    ]
    if known:
        first_line, _, choice = min(known)
        dialect = dialects[choice]
    else:
        dialect = max(dialects, key=lambda dialect: _fit(samples[dialect]))
        first_line = _first_full_row(samples[dialect])
    if titles := sum(line < first_line for line, _ in samples[dialect]):
        hint(f"{origin}: passed over {counted(titles, 'row')} above the table.")

    records = _records(chain(sample[first_line - 1 :], remaining), dialect, origin, first_line)
    if header.name_columns and not known:
        names = list(header.name_columns([cells for line, cells in samples[dialect] if line >= first_line]))
    else:
        names = _column_names(next(records, (0, []))[1], origin)
    sized = (
        (line, sum(map(len, cells), _CELL_SIZE * len(names)), _fitted(cells, len(names), origin, line))
        for line, cells in records
    )
    for numbers, chunk in in_chunks(sized):
        columns = [strings(cells) for cells in zip(*chunk, strict=True)]
        yield Rows(pa.table(columns, names), numbers, is_typed=False)


def _sample(lines: Iterator[str]) -> list[str]:
    sample, size = [], 0
    for line in islice(lines, _SAMPLE_LINES):
        sample.append(line)
        if (size := size + len(line)) > _SAMPLE_CHARACTERS:
            break
    return sample


def _has_quoting(sample: list[str], separator: str) -> bool:
    """Many TSV files have no quoting, and a bare " in them would swallow the rows that follow."""
    if separator not in "\t ":
        return True
    rows = [line for line in sample if line.strip()]
    rows = rows[next((place for place, row in enumerate(rows) if separator in row), 0) :]
    if separator == " " or not rows:
        return False
    is_ragged = len({row.count("\t") for row in rows}) > 1
    has_open_quote = any(cell[:1] == '"' and cell.count('"') % 2 for row in rows for cell in _split(row, "\t"))
    return bool(re.match(r'"\w*"(\t|$)', rows[0])) or (is_ragged and has_open_quote)


def _records(lines: Iterable[str], dialect: _Dialect, origin: str, first_line: int = 1) -> Iterator[Record]:
    read = _quoted_records if dialect.has_quoting else _bare_records
    for number, cells in read(lines, dialect.separator, origin, first_line):
        if len(cells) > limits.MOST_CELLS_IN_A_ROW:
            problem = f"the row is over the limit of {limits.MOST_CELLS_IN_A_ROW:,} cells. Check --format."
            raise bad_line(origin, number, problem)
        yield number, cells


def _bare_records(lines: Iterable[str], separator: str, origin: str, first_line: int) -> Iterator[Record]:
    for number, line in enumerate(lines, first_line):
        if line.strip():
            cells = _split(line, separator)
            yield number, [_unquoted(cell) for cell in cells] if '""' in line else cells


def _quoted_records(lines: Iterable[str], separator: str, origin: str, first_line: int) -> Iterator[Record]:
    number, size = first_line, 0

    def measured() -> Iterator[str]:
        nonlocal size
        for line in lines:
            if size + len(line) > limits.LONGEST_RECORD:
                raise limits.long_record(origin, number, "the row", 'Close its open ", or split the document.')
            size += len(line) + 1
            yield f"{line}\n"

    reader = csv.reader(measured(), delimiter=separator, strict=True)
    try:
        for cells in reader:
            if any(map(str.strip, cells)):
                yield number, cells
            number, size = first_line + reader.line_num, 0
    except csv.Error as error:
        raise bad_line(origin, number, f'a quoted cell is broken ({error}). Write a " inside one as "".') from error


def _split(line: str, separator: str) -> list[str]:
    return line.split(None if separator == " " else separator, limits.MOST_CELLS_IN_A_ROW)


def _unquoted(cell: str) -> str:
    return cell[1:-1].replace('""', '"') if _QUOTED_CELL.fullmatch(cell) else cell


def _sample_records(sample: list[str], dialect: _Dialect, origin: str) -> list[Record]:
    records = []
    # The sample may end inside a cell, and the dialect may be the wrong one.
    with suppress(CollocError):
        for record in _records(sample, dialect, origin):
            records.append(record)
    return records


def _usual_width(records: list[Record]) -> tuple[int, int]:
    widths = Counter(len(cells) for _, cells in records)
    return max(widths.items(), key=lambda item: (item[1], item[0]), default=(0, 0))


def _fit(records: list[Record]) -> tuple[bool, int]:
    width, rows = _usual_width(records)
    return width > 1, rows


def _first_full_row(records: list[Record]) -> int:
    width, _ = _usual_width(records)
    # Spreadsheets pad a title with empty cells. A table's own index column has no name.
    for line, cells in records[:_MOST_TITLE_ROWS]:
        if len(cells) == width and (width == 1 or any(map(str.strip, cells[1:]))):
            return line
    return 1


def _column_names(header: list[str], origin: str) -> list[str]:
    names = [cell.strip() or f"column{place}" for place, cell in enumerate(header, 1)]
    if repeated := [name for name, uses in Counter(map(str.lower, names)).items() if uses > 1]:
        remedy = "If it has no header, give --format." if repeated[0].isdecimal() else "Rename one."
        raise CollocError(f"{origin} has two columns named {repeated[0][:40]!r}. {remedy}")
    return names


def _fitted(cells: list[str], width: int, origin: str, line: int) -> list[str]:
    if len(cells) < width or any(map(str.strip, cells[width:])):
        remedy = "Quote any cell that holds the separator." if len(cells) > width else "Complete it, or remove it."
        raise bad_line(origin, line, f"the row has {counted(len(cells), 'cell')}, not {width}. {remedy}")
    return cells[:width]
