"""Where things go in the pictures. Their templates draw them."""

import datetime
import math
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

import pyarrow as pa

from ...output.terminal import cell_width
from .grid import Axis, Grid, Row, rate_axis
from .sheets import Sheet
from .wording import raised

_WIDTH, _HEIGHT = 600, 340
_LEFT, _RIGHT, _TOP, _BOTTOM = 64, 24, 36, 48

# Each stands out on a light page and on a dark one.
COLOURS = ("#3b82d0", "#e07b1a", "#2fa05f", "#d94a4a", "#9a6fd0", "#a5714f", "#dd6fb5", "#1fb0bf", "#a8a821", "#6b7a99")
_LONGEST_LABEL = 28

Point = tuple[float, float]


class Series(NamedTuple):
    # dots, faint, line, fit or band.
    kind: str
    label: str
    points: list[Point]
    # Its own, among several of its kind.
    colour: str | None = None


@dataclass
class Chart:
    """Ticks and points are in the picture's own units."""

    x_label: str
    y_label: str
    x_ticks: dict[float, str]
    y_ticks: dict[float, str]
    series: list[Series]
    # The numbers that are drawn, if no table has them.
    sheet: Sheet | None = None
    template = "chart.svg"
    size = (_WIDTH, _HEIGHT)
    frame = (_LEFT, _TOP, _WIDTH - _RIGHT, _HEIGHT - _BOTTOM)

    def as_sheet(self) -> Sheet | None:
        return self.sheet

    @property
    def key(self) -> list[tuple[Point, Series]]:
        labelled = [one for one in self.series if one.label]
        return list(zip(key_places([one.label for one in labelled], _LEFT + 8, _WIDTH), labelled, strict=True))


def key_places(labels: list[str], left: float, right: float) -> list[Point]:
    """The marks of a key, on as many lines as it takes."""
    places, x, y = list[Point](), left, 14
    for label in labels:
        width = 38 + 7 * cell_width(label)
        if x > left and x + width > right + 16:
            x, y = left, y + 20
        places.append((x, y))
        x += width
    return places


def cut(value: Any, longest: int = _LONGEST_LABEL) -> str:
    text = "(none)" if value is None else str(value)
    return text if len(text) <= longest else f"{text[: longest - 1]}…"


def as_picture(present: Callable[[pa.Table], Grid]) -> Callable[[pa.Table], Grid]:
    return lambda table: replace(present(table), template="intervals.svg")


def trend(rows: list[Row], key: str, label: str, measure: str = "per_million") -> Chart:
    """Rates or shares with their bounds, over numbers or dates. Each item has a line."""
    rows = [row for row in rows if row[key] is not None and math.isfinite(_as_number(row[key]))]
    across, up = Axis((_as_number(row[key]) for row in rows), 8), rate_axis(rows, measure)
    unit = "Per million tokens" if measure == "per_million" else "Share of the hits, %"
    items, series = list(dict.fromkeys(row["item"] for row in rows)), []
    for item, own_colour in zip(items, COLOURS, strict=False):
        lower, middle, upper = (
            [_point(across.at(_as_number(row[key])), up.at(row[name])) for row in rows if row["item"] == item]
            for name in (f"{measure}_lower", measure, f"{measure}_upper")
        )
        bounds, dots, colour = ("", cut(item), own_colour) if items[1:] else ("Bounds", unit, None)
        series += [Series("band", bounds, upper + lower[::-1], colour), Series("line", "", middle, colour)]
        series.append(Series("dots", dots, middle, colour))
    return Chart(label, unit, *_ticks(across, "{:.10g}".format, up, Axis.label), series)


def spectrum(table: pa.Table, noun: str) -> Chart:
    """Simple Good-Turing's table, on logarithmic axes."""
    seen = [row for row in table.to_pylist() if row["r"] > 0]
    heights = [math.log10(row[name]) for row in seen for name in ("n_r", "z_r")]
    across, up = _decades([math.log10(row["r"]) for row in seen]), _decades(heights)

    def points(name: str) -> list[Point]:
        inside = (row for row in seen if up.ticks[0] <= math.log10(row[name]) <= up.ticks[-1])
        return list(dict.fromkeys(_point(across.at(math.log10(r["r"])), up.at(math.log10(r[name]))) for r in inside))

    fitted = points("fitted")
    series = [
        Series("faint", "Nᵣ", points("n_r")),
        Series("dots", "Nᵣ averaged over its gap", points("z_r")),
        Series("fit", f"Fitted line, slope {seen[0]['slope']:.2f}".replace("-", "−"), fitted[:1] + fitted[-1:]),
    ]
    numbers = [[row[name] for name in ("r", "n_r", "z_r", "fitted")] for row in seen]
    sheet = Sheet(["Count r", "Nᵣ", "Nᵣ averaged over its gap", "Fitted line"], numbers)
    return Chart("Count r", f"{noun} seen r times", *_ticks(across, _power, up, _power), series, sheet)


def _decades(logarithms: list[float]) -> Axis:
    axis = Axis(logarithms)
    low = math.floor(min(logarithms))
    axis.ticks = list(range(low, max(math.ceil(max(logarithms)), low + 1) + 1))
    return axis


def _power(exponent: float) -> str:
    return f"{10**exponent:,}" if 0 <= exponent < 4 else f"10{raised(exponent)}"


def _ticks(
    across: Axis, x_text: Callable[[float], str], up: Axis, y_text: Callable[[float], str]
) -> tuple[dict[float, str], dict[float, str]]:
    return (
        {_point(across.at(tick), 0)[0]: x_text(tick) for tick in across.ticks},
        {_point(0, up.at(tick))[1]: y_text(tick) for tick in up.ticks},
    )


def _point(across: float, up: float) -> Point:
    left, top, right, bottom = Chart.frame
    return round(left + across * (right - left), 1), round(bottom - up * (bottom - top), 1)


def _as_number(value: Any) -> float:
    if isinstance(value, datetime.date):
        return value.year + (value.timetuple().tm_yday - 1) / 366
    return float(value)
