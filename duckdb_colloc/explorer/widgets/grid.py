"""Rows as a table, with an interval drawn in each."""

import math
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import groupby
from typing import Any, NamedTuple

import pyarrow as pa

from .sheets import Sheet

Row = dict[str, Any]

ROWS_ON_A_PAGE = 50


class Axis:
    """Round ticks around some values. `at` gives a value's place, from 0 to 1."""

    # Its left end and its width.
    pixels: tuple[int, int] | None = None
    # Where bars start.
    origin = 0

    def __init__(self, values: Iterable[float | None], most_ticks: int = 5) -> None:
        finite = [value for value in values if value is not None and math.isfinite(value)] or [0]
        low, high = min(finite), max(finite)
        rough = (high - low or 1) / most_ticks
        step = next(size for factor in (1, 2, 5, 10) if (size := factor * 10 ** math.floor(math.log10(rough))) >= rough)
        first = math.floor(low / step)
        self.ticks = [round(step * count, 12) for count in range(first, max(math.ceil(high / step), first + 1) + 1)]

    def at(self, value: float) -> float:
        return float(min(max((value - self.ticks[0]) / (self.ticks[-1] - self.ticks[0]), 0), 1))

    def place(self, value: float) -> str:
        """As a length in SVG. Office programs misread percentages, so a file has `pixels`."""
        if self.pixels:
            return f"{self.pixels[0] + self.pixels[1] * self.at(value):.1f}"
        return f"{100 * self.at(value):.2f}%"

    @staticmethod
    def label(tick: float) -> str:
        size, sign = next(((size, sign) for size, sign in ((1e6, "M"), (1e3, "k")) if abs(tick) >= 10 * size), (1, ""))
        return f"{tick / size:.6g}{sign}".replace("-", "−")


class RatioAxis(Axis):
    """On it, twice as much is as far from 1 as half as much."""

    origin = 1

    def __init__(self, values: Iterable[float | None]) -> None:
        self._powers = Axis([-1, 1, *(math.log2(value) for value in values if value)], 4)
        self.ticks = [2.0**power for power in self._powers.ticks if power == int(power)]

    def at(self, value: float) -> float:
        return self._powers.at(math.log2(value)) if value else 0

    @staticmethod
    def label(tick: float) -> str:
        return Axis.label(tick) if tick >= 1 else f"1/{Axis.label(1 / tick)}"


class Column(NamedTuple):
    key: str
    heading: str
    # Classes of the style sheet. A `word` is corpus text, a `minor` column is hidden in a narrow window,
    # and a `filed` one is only in a download.
    looks: str = "number"
    link: Callable[[Row], str | None] | None = None
    help: str = ""
    places: int = 2
    # Whether a value under 1 shows its first three digits, however small it is.
    keeps_digits: bool = False
    # The sign and the column of a second word, which stands in the same cell.
    partner: tuple[str, "Column"] | None = None

    @property
    def words(self) -> list["Column"]:
        """A spreadsheet has a column for each word of a pair."""
        if not self.partner:
            return [self]
        return [
            self._replace(heading=f"{self.heading}: first"),
            self.partner[1]._replace(heading=f"{self.heading}: second"),
        ]


class Intervals(NamedTuple):
    """From a bound to a plain score; from 0 to a bound if there is none; or, with `upper`, around a plain score."""

    bound: str
    plain: str | None
    legend: tuple[str, str]
    upper: str | None = None
    # Makes its axis of the rows' values, where that is not the usual one.
    axis: Callable[[list[float | None]], Axis] | None = None

    def values(self, row: Row) -> list[float | None]:
        return [row[key] for key in (self.bound, self.plain, self.upper) if key]


class Pager(NamedTuple):
    parameter: str
    number: int
    total: int
    noun: str = "row"

    @property
    def last(self) -> int:
        return max(math.ceil(self.total / ROWS_ON_A_PAGE), 1)

    @property
    def start(self) -> int:
        return (self.number - 1) * ROWS_ON_A_PAGE

    @property
    def end(self) -> int:
        return min(self.start + ROWS_ON_A_PAGE, self.total)


@dataclass
class Grid:
    rows: list[Row]
    columns: Sequence[Column]
    intervals: Intervals | None = None
    pager: Pager | None = None
    is_ranked: bool = False
    # With this key, each run of rows that share its value is a card.
    cards: str | None = None
    # Where a card's title leads, given one of its rows.
    card_link: Callable[[Row], str] | None = None
    # A key whose text stands under its row.
    aside: str | None = None
    # Whether the rows that may be chance are folded away.
    folds: bool = False
    # Said above the table.
    remark: str = ""
    template: str = field(default="grid.html")

    @cached_property
    def axis(self) -> Axis:
        axis = self._axis()
        axis.pixels = (300, 430) if self.template.endswith("svg") else None
        return axis

    @cached_property
    def folded(self) -> int:
        """Nothing is folded if that would leave nothing."""
        return self.unsupported % max(len(self.rows), 1) if self.folds else 0

    @cached_property
    def unsupported(self) -> int:
        return sum(map(self.may_be_chance, self.rows))

    @staticmethod
    def may_be_chance(row: Row) -> bool:
        return not row.get("supported", True)

    def is_folded(self, row: Row) -> bool:
        return bool(self.folded) and self.may_be_chance(row)

    def unfolded(self, rows: list[Row]) -> list[Row]:
        return [row for row in rows if not self.is_folded(row)]

    @property
    def shown_columns(self) -> list[Column]:
        return [column for column in self.columns if "filed" not in column.looks]

    def as_sheet(self) -> Sheet:
        """What is drawn, or stands above or under a row, has a column too."""
        listed = [(self.cards, self.cards.capitalize())] if self.cards else []
        for column in self.columns:
            listed += [(one.key, one.heading) for one in column.words]
        drawn = self.intervals
        ends = {drawn.bound: "At least", drawn.upper: "At most"} if drawn and drawn.upper else {}
        listed += [(key, heading) for key, heading in ends.items() if key not in dict(listed)]
        listed += [(self.aside, self.aside.rpartition("_")[2].capitalize())] if self.aside else []
        listed += [("supported", "Supported")] if self.rows and "supported" in self.rows[0] else []
        return Sheet([heading for _, heading in listed], [[row[key] for key, _ in listed] for row in self.rows])

    def _axis(self) -> Axis:
        values = [value for row in self.rows for value in (self.intervals.values(row) if self.intervals else ())]
        if self.intervals and self.intervals.axis:
            return self.intervals.axis(values)
        if self.intervals and self.intervals.upper:
            return rate_axis(self.rows, str(self.intervals.plain))
        return Axis(values if self.intervals and self.intervals.plain else [0, *values], 3 if self.cards else 5)

    @property
    def groups(self) -> list[tuple[str, list[Row]]]:
        return [(title, list(rows)) for title, rows in groupby(self.rows, lambda row: row[str(self.cards)])]

    def label(self, row: Row) -> str:
        first = self.columns[0]
        text = "(none)" if row[first.key] is None else str(row[first.key])
        text += f"{first.partner[0]}{row[first.partner[1].key]}" if first.partner else ""
        return f"{row[self.cards]}: {text}" if self.cards else text


def rate_axis(rows: list[Row], key: str = "per_million") -> Axis:
    """The upper bound of a tiny group may leave the picture, as it would flatten every other row."""
    uppers = sorted(row[f"{key}_upper"] for row in rows)
    reach = 4 * max(uppers[len(uppers) // 2], *(row[key] for row in rows)) if rows else 0
    return Axis([0, *(row[key] for row in rows), *(upper for upper in uppers if upper <= reach)])


def paged(table: pa.Table, number: int, parameter: str = "page") -> tuple[list[Row], Pager]:
    pager = Pager(parameter, number, len(table))
    pager = pager._replace(number=min(number, pager.last))
    return table.slice(pager.start, ROWS_ON_A_PAGE).to_pylist(), pager
