"""The `distances` between texts as a tree and as a map."""

from datetime import date
from decimal import Decimal
from numbers import Real
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np

from ...arrays import Numbers
from ...database.nearest import as_matrix
from ...errors import CollocError
from ..core.groups import divided
from ..core.metadata import Metadata
from ..core.parameters import Group
from ..core.source import Source
from ..core.statement import identifier, with_clause
from ..texts.distances import WORDS, as_texts, name_of
from .labels import add_legend, label

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

_MOST_LEAVES, _MOST_NAMED, _MOST_COLOURS = 500, 100, 20
_GREY = "#b4b4b4"
_SHADED = Real | Decimal | date
_TEXTS = """
    SELECT {name} AS name, colour, profile, is_outlier
    FROM text_profiles($source, $groups, $words)
    JOIN (
        SELECT {part} AS part, min(name) AS name, if(count(DISTINCT {colour}) = 1, min({colour}), NULL) AS colour
        FROM ({described}) AS documents GROUP BY 1
    ) USING (part)
    ORDER BY part
"""


class _Texts(NamedTuple):
    names: list[str]
    colours: list[Any]
    coloured_by: str | None
    profiles: Numbers
    are_outliers: Numbers


def draw_tree(
    figure: "Figure", source: Source, group: Group = None, colour: str | None = None, words: int = WORDS
) -> None:
    from scipy.cluster.hierarchy import dendrogram, linkage
    from scipy.spatial.distance import squareform

    texts = _read(source, group, colour, words)
    if (size := len(texts.names)) > _MOST_LEAVES:
        raise CollocError(f"A tree shows at most {_MOST_LEAVES} texts. Draw a map, or give --group or --where.")
    apart = squareform(np.maximum(1 - texts.profiles @ texts.profiles.T, 0), checks=False)
    tree = dendrogram(linkage(apart, "average"), no_plot=True)
    # Most distances lie near 1, and from 0 the branches would be hard to tell apart.
    start = max(apart.min() - 0.1, 0)
    heights, places = np.maximum(tree["dcoord"], start), np.array(tree["icoord"])
    figure.set_size_inches(8, 1.6 + 0.15 * max(size, 12))
    axes, rows = figure.subplots(), np.argsort(np.array(tree["leaves"]))
    # SciPy puts the leaves at 5, 15 and so on.
    axes.plot(heights.T, (places.T - 5) / 10, color="#555555", linewidth=0.8)
    _scatter(figure, axes, texts, np.full(size, start), rows)
    axes.set_yticks(rows, texts.names, size=8, parse_math=False)
    axes.tick_params(axis="y", length=0, pad=9)
    axes.spines["left"].set_visible(False)
    axes.set(xlim=(start, None), ylim=(size - 0.4, -0.6), xlabel="Mean distance between the branches (Cosine Delta)")


def draw_map(
    figure: "Figure", source: Source, group: Group = None, colour: str | None = None, words: int = WORDS
) -> None:
    from scipy.sparse.linalg import svds

    texts = _read(source, group, colour, words)
    centred = texts.profiles - texts.profiles.mean(axis=0)
    if min(centred.shape) < 3 or not centred.any():
        raise CollocError("These texts do not differ in enough words for a map. Use longer ones.")
    directions, lengths, _ = svds(centred, k=2, v0=np.cos(np.arange(min(centred.shape))))
    # Either sign is right, and this one always gives the same picture.
    y, x = (directions * lengths * np.where(directions[0] > 0, -1, 1)).T
    figure.set_size_inches(9, 7.5)
    _scatter(figure, axes := figure.subplots(), texts, x, y)
    second, first = lengths**2 / np.sum(centred**2)
    axes.set(xlabel=f"First component ({first:.0%} of the variance)", ylabel=f"Second component ({second:.0%})")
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
    texts, metadata = as_texts(source, group, words), Metadata.of(source.engine)
    part = texts.source.sample.within if texts.columns else "doc_id"
    colour = colour or (None if texts.columns else _telling_column(source, metadata))
    value = divided(source, colour, "--colour")[0].sample.within if colour else "NULL"
    described = metadata.describing(metadata.attributes_in(f"{part} {value}"))
    name = name_of("part", texts) if texts.columns else "name"
    query = with_clause(texts.ctes) + _TEXTS.format(name=name, part=part, colour=value, described=described)
    names, colours, profiles, outliers = texts.source.table(query, groups=texts.name, words=words).columns
    if not len(names):
        raise CollocError("There are no words to compare. Choose other text.")
    matrix, are_outliers = as_matrix(profiles.combine_chunks()), np.array(outliers.to_pylist())
    return _Texts([*map(label, names.to_pylist())], colours.to_pylist(), colour, matrix, are_outliers)


def _telling_column(source: Source, metadata: Metadata) -> str | None:
    """The first that has a few values, or else numbers or dates."""
    numeric = []
    for name in metadata.of_documents:
        query = f"SELECT DISTINCT {identifier(name)} FROM documents SEMI JOIN query_table($source) USING (doc_id)"
        if name not in ("doc_id", "name", "source_file") and len(values := {*source.column(query)} - {None}) > 1:
            if len(values) <= _MOST_COLOURS:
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
    if len(values) <= _MOST_COLOURS:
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
