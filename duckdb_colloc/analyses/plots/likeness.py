"""The `distances` between texts as a tree and as a map."""

from datetime import date
from decimal import Decimal
from numbers import Real
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np
import pyarrow as pa

from ...arrays import Numbers
from ...errors import CollocError
from ..core.groups import each_group
from ..core.metadata import Metadata
from ..core.parameters import Group
from ..core.source import Source
from ..core.statement import identifier
from ..texts.distances import WORDS
from ..texts.layouts import DISTANCE, MOST_COLOURS, map_of, tree_of
from ..texts.profiles import profiles
from .labels import add_legend, label

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

_MOST_NAMED = 100
_GREY = "#b4b4b4"
_SHADED = Real | Decimal | date


class _Texts(NamedTuple):
    names: list[str]
    colours: list[Any]
    coloured_by: str | None
    table: pa.Table
    are_outliers: Numbers


def draw_tree(
    figure: "Figure", source: Source, group: Group = None, colour: str | None = None, words: int = WORDS
) -> None:
    texts = _read(source, group, colour, words)
    (rows, start, heights, places), size = tree_of(texts.table), len(texts.names)
    figure.set_size_inches(8, 1.6 + 0.15 * max(size, 12))
    axes = figure.subplots()
    axes.plot(heights.T, places.T, color="#555555", linewidth=0.8)
    _scatter(figure, axes, texts, np.full(size, start), rows)
    axes.set_yticks(rows, texts.names, size=8, parse_math=False)
    axes.tick_params(axis="y", length=0, pad=9)
    axes.spines["left"].set_visible(False)
    axes.set(xlim=(start, None), ylim=(size - 0.4, -0.6), xlabel=DISTANCE)


def draw_map(
    figure: "Figure", source: Source, group: Group = None, colour: str | None = None, words: int = WORDS
) -> None:
    texts = _read(source, group, colour, words)
    x, y, x_label, y_label = map_of(texts.table)
    figure.set_size_inches(9, 7.5)
    _scatter(figure, axes := figure.subplots(), texts, x, y)
    axes.set(xlabel=x_label, ylabel=y_label)
    axes.margins(0.12)
    axes.set_aspect("equal", "datalim")
    _name_points(figure, axes, texts, x, y)


def _name_points(figure: "Figure", axes: "Axes", texts: _Texts, x: Numbers, y: Numbers) -> None:
    """The outliers and, among few texts, the others, as far as their names find room."""
    figure.draw_without_rendering()
    named, taken = len(x) if len(x) <= _MOST_NAMED else min(texts.are_outliers.sum(), _MOST_NAMED), list[Any]()
    style: dict[str, Any] = {"textcoords": "offset points", "size": 7, "va": "center", "parse_math": False}
    for row in np.argsort(~texts.are_outliers, kind="stable")[:named]:
        for offset, side in (((7, 0), "left"), ((-7, 0), "right"), ((0, 8), "center"), ((0, -9), "center")):
            name = axes.annotate(texts.names[row], (x[row], y[row]), offset, ha=side, **style)
            if not (box := name.get_window_extent()).count_overlaps(taken):
                taken.append(box)
                break
            name.remove()


def _read(source: Source, group: Group, colour: str | None, words: int) -> _Texts:
    colour = colour or (None if each_group(group) else _telling_column(source, Metadata.of(source.engine)))
    table = profiles(source, group=group, colour=colour, words=words)
    names, colours, outliers = (table[name].to_pylist() for name in ("name", "colour", "is_outlier"))
    return _Texts([*map(label, names)], colours, colour, table, np.array(outliers))


def _telling_column(source: Source, metadata: Metadata) -> str | None:
    """The first that has a few values, or else numbers or dates."""
    numeric = []
    for name in metadata.of_documents:
        query = f"SELECT DISTINCT {identifier(name)} FROM documents SEMI JOIN query_table($source) USING (doc_id)"
        if name not in ("doc_id", "name", "source_file") and len(values := {*source.column(query)} - {None}) > 1:
            if len(values) <= MOST_COLOURS:
                return name
            numeric += [name] * all(isinstance(value, _SHADED) for value in values)
    return next(iter(numeric), None)


def _as_number(value: Any) -> float:
    return value.year + (value.timetuple().tm_yday - 1) / 366 if isinstance(value, date) else float(value)


def _scatter(figure: "Figure", axes: "Axes", texts: _Texts, x: Numbers, y: Numbers) -> None:
    from matplotlib import colormaps

    values, marks = sorted({*texts.colours} - {None}), dict[str, Any]()
    style: dict[str, Any] = {"s": 28 if len(x) < 1000 else 6, "zorder": 3, "clip_on": False}
    is_known = np.array([value is not None for value in texts.colours])
    if not is_known.all():
        unknown = axes.scatter(x[~is_known], y[~is_known], color=_GREY if values else "C0", **style)
        marks |= {label(None): unknown} if values else {}
    if len(values) <= MOST_COLOURS:
        for number, value in enumerate(values):
            chosen = np.array([one == value for one in texts.colours])
            colour, shape = colormaps["tab10"](number % 10), "o^"[number // 10]
            marks[label(value)] = axes.scatter(x[chosen], y[chosen], color=colour, marker=shape, **style)
    elif all(isinstance(value, _SHADED) for value in values):
        shades = [_as_number(one) for one in texts.colours if one is not None]
        shaded = axes.scatter(x[is_known], y[is_known], c=shades, **style)
        figure.colorbar(shaded, shrink=min(1, 4 / figure.get_figheight())).set_label(
            label(texts.coloured_by), parse_math=False
        )
    else:
        raise CollocError(
            f"{len(values):,} colours cannot be told apart. Give --colour a number, a date, or fewer values."
        )
    if (are_outliers := texts.are_outliers).any():
        ring: dict[str, Any] = style | {"s": 110, "facecolors": "none", "edgecolors": "black"}
        marks["Outlier"] = axes.scatter(x[are_outliers], y[are_outliers], **ring)
    if marks:
        add_legend(figure, list(marks.values()), list(marks))
