"""The rows of `frequency` as bars, or as lines over numbers or dates, with their intervals."""

import math
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

import pyarrow as pa

from ...errors import CollocError
from ...output.terminal import hint
from ..core.groups import each_group, years_in
from ..core.parameters import CONFIDENCE
from ..core.source import Source
from ..frequencies.frequency import frequency
from .labels import add_legend, label

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

_MOST_SERIES = 10
_MOST_BARS = 200
# For each place on the axis where it has text, a series has an estimate and its two bounds.
Series = dict[Any, Sequence[float]]
_NOTHING = (math.nan,) * 3


def draw_rates(
    figure: "Figure",
    source: Source,
    queries: str | Sequence[str] = (),
    group: str | Sequence[str] | None = None,
    shares: bool = False,
    dictionary: Any = None,
    forms: bool = False,
    ngram: int = 1,
    confidence: float = CONFIDENCE,
    limit: int | None = None,
    min_count: int = 1,
    min_docs: int = 1,
    words_only: bool | None = None,
    names: str | None = None,
) -> None:
    options: dict[str, Any] = {"min_count": min_count, "min_docs": min_docs, "words_only": words_only, "names": names}
    options |= {"shares": shares, "dictionary": dictionary, "forms": forms, "ngram": ngram, "confidence": confidence}
    table = frequency(source, queries, group=group, limit=limit or (5 if group else 25), **options)
    if not len(table):
        raise CollocError("There is nothing to plot. Check the queries, or use fewer filters.")
    # The groups come before the item. The first that has an order lies along the axis, and the rest make the series.
    keys = table.column_names[: len(each_group(group)) + 1]
    time = next((name for name in keys if _is_ordered(table[name].type)), None)
    along = time or keys[0]
    series = _series(table, along, [name for name in keys if name != along], "share" if shares else "per_million")
    axes = figure.subplots()
    measure = f"{'Share of the hits' if shares else 'Per million tokens'}, with {confidence * 100:.10g}% intervals"
    if time:
        typed = each_group(group)[keys.index(time)]
        times = _times(table[time].unique().to_pylist(), typed)
        marks = [_line(axes, times, one) for one in series.values()]
        axes.set_xlabel(label(typed if time.startswith("group") else time), parse_math=False)
        axes.set(ylabel=measure, ylim=(0, 1 if shares else None))
        if pa.types.is_integer(table[time].type):
            axes.locator_params(axis="x", integer=True)
    else:
        marks = _bars(figure, axes, table[along].unique().to_pylist(), list(series.values()))
        axes.set_xlabel(measure)
    if shares:
        (axes.yaxis if time else axes.xaxis).set_major_formatter("{x:.0%}")
    if group:
        add_legend(figure, marks, [", ".join(map(label, key)) for key in series])


def _is_ordered(kind: pa.DataType) -> bool:
    tests = (pa.types.is_integer, pa.types.is_floating, pa.types.is_decimal, pa.types.is_temporal)
    return any(test(kind) for test in tests)


def _times(values: list[Any], group: str) -> list[Any]:
    """The places on the axis. A period that has no text is one too, so that no line crosses it."""
    if not (times := sorted({*values} - {None})):
        raise CollocError(f"No text has a value for {group}. Choose another --group.")
    if None in values:
        hint(f"Left out the text with no {group}.")
    years = years_in(group)
    return sorted({*times, *(time + years for time in times[:-1])}) if years else times


def _series(table: pa.Table, along: str, others: list[str], measure: str) -> dict[tuple[Any, ...], Series]:
    series: dict[tuple[Any, ...], Series] = {}
    for row in table.to_pylist():
        estimate = [row[measure + ending] for ending in ("", "_lower", "_upper")]
        series.setdefault(tuple(row[name] for name in others), {})[row[along]] = estimate
    if len(series) > _MOST_SERIES:
        raise CollocError(f"This plot tells at most {_MOST_SERIES} series apart. Give fewer items, or fewer groups.")
    return series


def _line(axes: "Axes", times: list[Any], series: Series) -> Any:
    """It breaks where it has no text. A point by itself has no band, so each has a stroke."""
    estimates, lower, upper = zip(*(series.get(time, _NOTHING) for time in times), strict=True)
    [line] = axes.plot(times, estimates, "o-", markersize=4, clip_on=False)
    axes.fill_between(times, lower, upper, color=line.get_color(), alpha=0.15, linewidth=0)
    axes.vlines(times, lower, upper, color=line.get_color(), alpha=0.3, linewidth=1)
    return line


def _bars(figure: "Figure", axes: "Axes", labels: list[Any], series: list[Series]) -> list[Any]:
    if len(labels) * len(series) > _MOST_BARS:
        raise CollocError(f"This plot shows at most {_MOST_BARS} bars. Choose a coarser --group, or fewer items.")
    figure.set_size_inches(8, 1.4 + len(labels) * (0.14 + 0.12 * len(series)))
    height, marks, rows = 0.8 / len(series), [], {name: row for row, name in enumerate(labels)}
    for number, one in enumerate(series):
        places = [rows[name] - 0.4 + (number + 0.5) * height for name in one]
        estimates, lower, upper = zip(*one.values(), strict=True)
        marks.append(axes.barh(places, estimates, height, alpha=0.75))
        axes.hlines(places, lower, upper, color="#333333", linewidth=1)
    axes.set_yticks(range(len(labels)), list(map(label, labels)), parse_math=False)
    axes.set_ylim(len(labels) - 0.5, -0.5)
    return marks
