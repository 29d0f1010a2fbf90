"""CSV and TSV as people and programs save them: any common separator, and either way of quoting.

Python's csv module cuts the cells. DuckDB's sniffer misreads bare quotes and R's files, and CleverCSV's needs the
whole text in memory and over ten times as long.
"""

import csv
import re
from collections.abc import Iterable, Iterator
from contextlib import closing, suppress
from dataclasses import dataclass
from itertools import chain, islice

from ...errors import CollocError
from .. import limits
from ..inputs.decoding import split_lines
from ..inputs.files import File
from ..inputs.rereading import Rereadable
from ..items import Header, Rows, bad_line
from ..tables.guards import without_guards
from ..tables.headers import SAMPLE_ROWS, Record, first_full_row, known_header, tabulated, usual_width
from ..tables.quoting import QUOTED_CELL, Quoting, quoting_of

_SAMPLE_CHARACTERS = 16_000_000
_ESCAPED = re.compile(r'\\(["\\])')
# R quotes every name, and by default puts spaces between them.
_SPACED_NAMES = re.compile(r'"[^"]+"(?: "[^"]+")+')
_ANTCONC_TOTAL = re.compile(r"#(?:Word|Keyword|Search|Total No\. of [\w-]+) (?:Types|Tokens|Hits): \d+\s*")


@dataclass(frozen=True)
class _Dialect:
    separator: str
    quoting: Quoting
    # Typed by hand, with a space after each comma.
    is_padded: bool = False


def read_rows(file: File, encoding: str | None, header: Header, separators: str) -> Iterator[Rows]:
    csv.field_size_limit(2**31 - 1)
    with closing(Rereadable(file, encoding)) as text:
        yield from _rows(text, file.label, header, separators)


def _rows(text: Rereadable, origin: str, header: Header, separators: str) -> Iterator[Rows]:
    remaining = split_lines(text.pieces(), origin)
    lines = _sample(remaining)
    first = next(filter(None, lines), "")
    dialects = [
        _Dialect(mark, _quoting(lines, mark), first.count(mark) == first.count(f"{mark} ") > 0) for mark in separators
    ]
    if _SPACED_NAMES.fullmatch(first):
        dialects = [_Dialect(" ", Quoting.FULL)]
    samples = {dialect: _sample_records(lines, dialect, origin) for dialect in dialects}
    known = {dialect: found for dialect in dialects if (found := known_header(samples[dialect], header))}
    if known:
        dialect = min(known, key=lambda dialect: (known[dialect][0], -len(known[dialect][1])))
        header_line = known[dialect][0]
    else:
        dialect = max(dialects, key=lambda dialect: _fit(samples[dialect]))
    if dialect.separator == "\t" and dialect.quoting is not Quoting.FULL:
        dialect = _Dialect("\t", quoting_of(chain(lines, remaining)))
        remaining = islice(split_lines(text.pieces(), origin), len(lines), None)
    text.stop_keeping()
    sample = samples.get(dialect) or _sample_records(lines, dialect, origin)
    has_row_names = _has_row_names(sample, lines, dialect)
    first_line = sample[0][0] if has_row_names else header_line if known else first_full_row(sample)
    records = _records(chain(lines[first_line - 1 :], remaining), dialect, origin, first_line)
    if has_row_names:
        records = chain([(first_line, ["", *next(records)[1]])], records)
    rows = tabulated(records, sample, first_line, None if known or has_row_names else header.name_columns, origin)
    return without_guards(rows) if dialect.separator in ",;" else rows


def _sample(lines: Iterator[str]) -> list[str]:
    sample, size = [], 0
    for line in islice(lines, SAMPLE_ROWS):
        sample.append("" if _ANTCONC_TOTAL.fullmatch(line) and not size else line)
        if (size := size + len(sample[-1])) > _SAMPLE_CHARACTERS:
            break
    return sample


def _quoting(sample: list[str], separator: str) -> Quoting:
    return quoting_of(sample) if separator == "\t" else Quoting.NONE if separator == " " else Quoting.FULL


def _has_row_names(sample: list[Record], lines: list[str], dialect: _Dialect) -> bool:
    """R's write.table puts a name before each row, and nothing above those."""
    if len(sample) < 2 or any(len(cells) != len(sample[0][1]) + 1 for _, cells in sample[1:]):
        return False
    if not any(cells[-1].strip() for _, cells in sample[1:]):
        return False
    are_numbered = all(cells[0] == str(number) for number, (_, cells) in enumerate(sample[1:], 1))
    are_quoted = all(lines[line - 1].startswith('"') for line, _ in sample)
    return are_quoted or (are_numbered and dialect.separator == "\t" and len(sample[0][1]) > 1)


def _records(lines: Iterable[str], dialect: _Dialect, origin: str, first_line: int = 1) -> Iterator[Record]:
    if dialect.quoting is Quoting.FULL:
        records = _quoted_records(iter(lines), dialect, origin, first_line, has_backslashes=False)
    else:
        records = _bare_records(lines, dialect, first_line)
    for number, cells in records:
        if len(cells) > limits.MOST_CELLS_IN_A_ROW:
            problem = f"the row is over the limit of {limits.MOST_CELLS_IN_A_ROW:,} cells. Check --format."
            raise bad_line(origin, number, problem)
        yield number, cells


def _bare_records(lines: Iterable[str], dialect: _Dialect, first_line: int) -> Iterator[Record]:
    sign = '"' if dialect.quoting is Quoting.WITHIN_LINES else '""'
    for number, line in enumerate(lines, first_line):
        if line.strip():
            cells = _split(line, dialect.separator)
            yield number, [_unquoted(cell, sign) for cell in cells] if sign in line else cells


def _quoted_records(
    lines: Iterator[str], dialect: _Dialect, origin: str, first_line: int, has_backslashes: bool
) -> Iterator[Record]:
    """R and Spark write a quote as \\". The first row that only makes sense that way decides for the rest."""
    number, size = first_line, 0
    of_this_row: list[str] = []

    def measured() -> Iterator[str]:
        nonlocal size
        for line in lines:
            if size + len(line) > limits.LONGEST_RECORD:
                raise limits.long_record(origin, number, "the row", 'Close its open ", or split the document.')
            size += len(line) + 1
            of_this_row.append(line)
            if has_backslashes:
                line = _ESCAPED.sub(lambda escape: '""' if escape[1] == '"' else "\\", line)
            yield f"{line}\n"

    reader = csv.reader(measured(), delimiter=dialect.separator, skipinitialspace=dialect.is_padded, strict=True)
    try:
        for cells in reader:
            if any(map(str.strip, cells)):
                yield number, cells
            number, size = first_line + reader.line_num, 0
            of_this_row.clear()
    except csv.Error as error:
        if has_backslashes or not any('\\"' in line for line in of_this_row):
            problem = f'a quoted cell is broken ({error}). Write a " inside one as "".'
            raise bad_line(origin, number, problem) from error
        yield from _quoted_records(chain(of_this_row, lines), dialect, origin, number, has_backslashes=True)


def _split(line: str, separator: str) -> list[str]:
    return line.split(None if separator == " " else separator, limits.MOST_CELLS_IN_A_ROW)


def _unquoted(cell: str, sign: str) -> str:
    return cell[1:-1].replace('""', '"') if QUOTED_CELL.fullmatch(cell) and sign in cell[:-1] else cell


def _sample_records(sample: list[str], dialect: _Dialect, origin: str) -> list[Record]:
    records = []
    # The sample may end inside a cell, and the dialect may be the wrong one.
    with suppress(CollocError):
        for record in _records(sample, dialect, origin):
            records.append(record)
    return records


def _fit(records: list[Record]) -> tuple[bool, int]:
    width, rows = usual_width(records)
    return width > 1, rows
