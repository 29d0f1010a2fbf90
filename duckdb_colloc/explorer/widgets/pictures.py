"""Where things go in the pictures. Their templates draw them."""

import datetime
import math
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

import pyarrow as pa

from .grid import Axis, Grid, Row, rate_axis
from .sheets import Sheet
from .wording import raised

_WIDTH, _HEIGHT = 600, 340
_LEFT, _RIGHT, _TOP, _BOTTOM = 64, 24, 36, 48

Point = tuple[float, float]


class Series(NamedTuple):
    # dots, faint, line, fit or band.
    kind: str
    label: str
    points: list[Point]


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


def as_picture(present: Callable[[pa.Table], Grid]) -> Callable[[pa.Table], Grid]:
    return lambda table: replace(present(table), template="intervals.svg")


def trend(rows: list[Row], key: str, label: str) -> Chart:
    """Rates with their bounds, over numbers or dates."""
    rows = [row for row in rows if row[key] is not None and math.isfinite(_as_number(row[key]))]
    across = Axis((_as_number(row[key]) for row in rows), 8)
    up = rate_axis(rows)

    def line(name: str) -> list[Point]:
        return [_point(across.at(_as_number(row[key])), up.at(row[name])) for row in rows]

    band = Series("band", "Bounds", line("per_million_upper") + line("per_million_lower")[::-1])
    series = [band, Series("line", "", line("per_million")), Series("dots", "Per million tokens", line("per_million"))]
    return Chart(label, "Per million tokens", *_ticks(across, "{:.10g}".format, up, Axis.label), series)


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
