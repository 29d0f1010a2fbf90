"""Rows of cells into a table: finds the header below any title, and holds each row to its width."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence

import pyarrow as pa

from ...arrays import strings
from ...errors import CollocError
from ...output.terminal import counted, hint
from ..items import Header, Rows, bad_line
from .rows import in_chunks

SAMPLE_ROWS = 1000
# What an empty cell costs to hold, as if in characters.
_CELL_SIZE = 8
_MOST_TITLE_ROWS = 20

# A row's line, and its cells.
Record = tuple[int, list[str]]


def known_header(sample: list[Record], header: Header) -> Record | None:
    rows = sample[:_MOST_TITLE_ROWS]
    return next((row for row in rows if header.is_known([cell.strip().lower() for cell in row[1]])), None)


def usual_width(sample: list[Record]) -> tuple[int, int]:
    """With the number of rows that have it."""
    widths = Counter(len(cells) for _, cells in sample)
    return max(widths.items(), key=lambda item: (item[1], item[0]), default=(0, 0))


def first_full_row(sample: list[Record]) -> int:
    width, _ = usual_width(sample)
    # Spreadsheets pad a title with empty cells. A table's own index column has no name.
    for line, cells in sample[:_MOST_TITLE_ROWS]:
        if len(cells) == width and (width == 1 or any(map(str.strip, cells[1:]))):
            return line
    return 1


def tabulated(
    records: Iterator[Record],
    sample: list[Record],
    first_line: int,
    name_columns: Callable[[list[list[str]]], Sequence[str]] | None,
    origin: str,
) -> Iterator[Rows]:
    """`records` starts at `first_line`, with the header unless there is a way to name the columns."""
    if titles := sum(line < first_line for line, _ in sample):
        hint(f"{origin}: passed over {counted(titles, 'row')} above the table.")
    if name_columns:
        try:
            names = list(name_columns([cells for line, cells in sample if line >= first_line]))
        except CollocError as error:
            raise CollocError(f"{origin} {error}") from error
    else:
        names = _column_names(next(records, (0, []))[1], origin)
    sized = (
        (line, sum(map(len, cells), _CELL_SIZE * len(names)), _fitted(cells, len(names), origin, line))
        for line, cells in records
    )
    for numbers, chunk in in_chunks(sized):
        columns = [strings(cells) for cells in zip(*chunk, strict=True)]
        yield Rows(pa.table(columns, names), numbers, is_typed=False)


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
