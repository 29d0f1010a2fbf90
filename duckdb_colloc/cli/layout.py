"""Lays rows out in aligned columns for a terminal."""

import math
import shutil
import textwrap
from collections.abc import Iterator, Sequence
from decimal import Decimal
from itertools import zip_longest
from typing import TYPE_CHECKING, Any

from ..analyses.lines.show import Excerpt
from ..output.terminal import cell_width, cut_to, escaped

if TYPE_CHECKING:
    import pyarrow as pa

_GAP = "  "
_NARROWEST_PROSE = 12
_PROSE = ("_context", "description", "parameters", "example", "contexts")
_WIDEST_EXCERPT = 100


def cell_text(value: Any, thousands: str = "") -> str:
    if isinstance(value, list):
        return " ".join(map(cell_text, value))
    if isinstance(value, float):
        if value.is_integer() and abs(value) < 1e15:
            return f"{value:.0f}"
        if 0.999 < value < 1 - 1e-13:
            # A confidence of 0.9999 must not read as 1.
            return f"{value:.{2 - math.floor(math.log10(1 - value))}f}".rstrip("0")
        return f"{value:.3f}" if 0.1 <= abs(value) < 1e9 else f"{value:.4g}"
    if isinstance(value, int) and not isinstance(value, bool):
        return format(value, thousands)
    return "" if value is None else str(value).replace("\n\n", " ¶ ")


def with_one_example(table: "pa.Table") -> "pa.Table":
    """A reader needs each sentence once."""
    if not {"example", "marked_example"} <= {*table.column_names}:
        return table
    table = table.set_column(table.column_names.index("example"), "example", table["marked_example"])
    return table.drop_columns("marked_example")


def table_lines(
    names: Sequence[str], rows: Sequence[Sequence[Any]], fits_terminal: bool, headings: Sequence[str] | None = None
) -> Iterator[str]:
    """Under `headings`, any column of text gives way to fit the terminal. Under the names, only prose does."""
    columns = list(zip(*rows, strict=True)) or [() for _ in names]
    texts = [[escaped(name), *column_texts(column)] for name, column in zip(headings or names, columns, strict=True)]
    widths = [max(map(cell_width, column)) for column in texts]
    to_right = list(map(is_to_the_right, names, columns))
    if fits_terminal:
        is_text = [any(isinstance(value, str) for value in column) for column in columns]
        may_narrow = is_text if headings else [name.endswith(_PROSE) for name in names]
        _narrow([place for place, may in enumerate(may_narrow) if may], names, widths)
    for number, row in enumerate(zip(*texts, strict=True)):
        for parts in zip_longest(*map(_fitted, row, widths, names), fillvalue="") if fits_terminal else [row]:
            yield _GAP.join(map(_padded, parts, widths, to_right)).rstrip()
        if number == 0:
            yield _GAP.join(("─" if text else " ") * width for text, width in zip(row, widths, strict=True)).rstrip()


def excerpt_lines(row: dict[str, Any]) -> list[str]:
    """The row of `show` as paragraphs, under its metadata."""
    excerpt = Excerpt.of(row)
    heading = ", ".join(f"{name}: {cell_text(value)}" for name, value in excerpt.facts.items())
    paragraphs = [heading, *f"{excerpt.before}⟦{excerpt.node}⟧{excerpt.after}".split("\n\n")]
    width = min(shutil.get_terminal_size().columns, _WIDEST_EXCERPT)
    wrapped = (textwrap.fill(escaped(paragraph), width, break_on_hyphens=False) for paragraph in paragraphs)
    return "\n\n".join(wrapped).split("\n")


def is_to_the_right(name: str, column: Sequence[Any]) -> bool:
    return name == "left_context" or any(isinstance(value, int | float | Decimal) for value in column)


def column_texts(column: Sequence[Any]) -> list[str]:
    # Whole numbers among fractions get decimals too, so that the points line up.
    has_fractions = any(isinstance(value, float) and not value.is_integer() for value in column)
    return [
        f"{value:.3f}"
        if has_fractions and isinstance(value, float) and 1 <= abs(value) < 1e9
        else escaped(cell_text(value))
        for value in column
    ]


def _narrow(prose: list[int], names: Sequence[str], widths: list[int]) -> None:
    excess = sum(widths) + len(_GAP) * (len(widths) - 1) - shutil.get_terminal_size().columns
    for _ in range(excess):
        if wide := [place for place in prose if widths[place] > _NARROWEST_PROSE]:
            # A document's name gives way before its text does.
            widths[max(wide, key=lambda place: (names[place] == "name", widths[place]))] -= 1


def _fitted(text: str, width: int, name: str) -> list[str]:
    """Context is cut at its far end, and so is a document's name. Other text wraps."""
    if cell_width(text) <= width:
        return [text]
    if name == "name":
        return [cut_to(text, width)]
    if not name.endswith("_context"):
        return textwrap.wrap(text, width)
    while cell_width(text) > width:
        text = text[1:] if name == "left_context" else text[:-1]
    return [text]


def _padded(text: str, width: int, to_right: bool) -> str:
    padding = " " * (width - cell_width(text))
    return padding + text if to_right else text + padding
