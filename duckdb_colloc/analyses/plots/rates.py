"""The rows of `frequency` as bars, or as lines over numbers or dates, with their intervals."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

import pyarrow as pa

from ...errors import CollocError
from ...output.terminal import escaped
from ..core.parameters import CONFIDENCE
from ..core.source import Source
from ..frequencies.frequency import frequency

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

_MOST_SERIES = 10
_MOST_BARS = 200
Rows = list[dict[str, Any]]


def draw_rates(
    figure: "Figure",
    source: Source,
    queries: str | Sequence[str] = (),
    group: str | None = None,
    forms: bool = False,
    ngram: int = 1,
    confidence: float = CONFIDENCE,
    limit: int | None = None,
    min_count: int = 1,
    min_docs: int = 1,
    words_only: bool | None = None,
    names: str | None = None,
) -> None:
    filters: dict[str, Any] = {"min_count": min_count, "min_docs": min_docs, "words_only": words_only, "names": names}
    limit = limit or (5 if group else 25)
    table = frequency(
        source, queries, group=group, forms=forms, ngram=ngram, confidence=confidence, limit=limit, **filters
    )
    if not len(table):
        raise CollocError("There is nothing to plot. Check the queries, or use fewer filters.")
    kind, series = table.schema.types[0], dict[str, Rows]()
    for row in table.rename_columns(["label", *table.column_names[1:]]).to_pylist():
        series.setdefault(row["item"] if group else "", []).append(row)
    if len(series) > _MOST_SERIES:
        raise CollocError(f"This plot tells at most {_MOST_SERIES} items apart. Give fewer, or lower the limit.")
    axes, rate = figure.subplots(), f"Per million tokens, with {confidence * 100:.10g}% intervals"
    is_ordered = any(test(kind) for test in (pa.types.is_integer, pa.types.is_floating, pa.types.is_temporal))
    if is_ordered:
        marks = [_line(axes, rows) for rows in series.values()]
        axes.set_xlabel(_text(str(group)), parse_math=False)
        axes.set(ylabel=rate, ylim=(0, None))
        if pa.types.is_integer(kind):
            axes.locator_params(axis="x", integer=True)
    else:
        marks = _bars(figure, axes, list(series.values()))
        axes.set_xlabel(rate)
    if group:
        legend = figure.legend(marks, [*map(_text, series)], loc="outside upper center", ncols=5, frameon=False)
        for text in legend.get_texts():
            text.set_parse_math(False)


def _line(axes: "Axes", rows: Rows) -> Any:
    dated = [row for row in rows if row["label"] is not None]
    names = ("label", "per_million", "per_million_lower", "per_million_upper")
    times, rates, lower, upper = ([row[name] for row in dated] for name in names)
    [line] = axes.plot(times, rates, "o-", markersize=4)
    axes.fill_between(times, lower, upper, color=line.get_color(), alpha=0.15, linewidth=0)
    return line


def _bars(figure: "Figure", axes: "Axes", series: list[Rows]) -> list[Any]:
    labels = ["(none)" if row["label"] is None else _text(str(row["label"])) for row in series[0]]
    if len(labels) * len(series) > _MOST_BARS:
        raise CollocError(f"This plot shows at most {_MOST_BARS} bars. Choose a coarser --group, or fewer items.")
    figure.set_size_inches(8, 1.4 + len(labels) * (0.14 + 0.12 * len(series)))
    height, marks = 0.8 / len(series), []
    for number, rows in enumerate(series):
        places = [place - 0.4 + (number + 0.5) * height for place in range(len(rows))]
        marks.append(axes.barh(places, [row["per_million"] for row in rows], height, alpha=0.75))
        lower, upper = ([row[name] for row in rows] for name in ("per_million_lower", "per_million_upper"))
        axes.hlines(places, lower, upper, color="#333333", linewidth=1)
    axes.set_yticks(range(len(labels)), labels, parse_math=False)
    axes.set_ylim(len(labels) - 0.5, -0.5)
    return marks


def _text(label: str) -> str:
    return escaped(label)[:40]
