"""Where the hits of some queries fall in each document."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

import numpy as np

from ...errors import CollocError
from ..core.source import Source
from ..frequencies.items import Items
from ..texts.layouts import strokes_of
from ..texts.places import places
from .labels import add_legend, label

if TYPE_CHECKING:
    from matplotlib.figure import Figure

_MOST_ITEMS, _MOST_NAMED, _MOST_DOCUMENTS = 10, 120, 5000


def draw_dispersion(
    figure: "Figure", source: Source, queries: str | Sequence[str] = (), dictionary: Any = None
) -> None:
    items = Items.of(source, [queries], dictionary, forms=False, shares=False).names
    if not 1 <= len(items) <= _MOST_ITEMS:
        raise CollocError(
            f"This plot shows 1 to {_MOST_ITEMS} queries or categories, as in: plot DB dispersion 'war*'."
        )
    names, strokes = strokes_of(places(source, queries, dictionary=dictionary), items)
    if (size := len(names)) > _MOST_DOCUMENTS:
        raise CollocError(f"This plot shows at most {_MOST_DOCUMENTS:,} documents. Choose some with --where.")
    if not len(strokes.row):
        raise CollocError("There are no hits to plot.")
    rows, item, x, freq = strokes
    figure.set_size_inches(8, 1.3 + min(size, _MOST_NAMED) * (0.5 if size < 10 else 0.16))
    axes, height, marks = figure.subplots(), 0.8 / len(items), []
    for number in range(len(items)):
        top = rows[item == number] - 0.4 + number * height
        marks.append(axes.vlines(x[item == number], top, top + height, f"C{number}", lw=1, rasterized=len(x) > 20_000))
    labels, step = list(map(label, names.values())), -(-size // _MOST_NAMED)
    if step == 1:
        labels = [f"{name} ({hits:,.0f})" for name, hits in zip(labels, np.bincount(rows, freq, size), strict=True)]
        axes.barh(range(size), 100, color="#f0f0f0", zorder=0)
    axes.set_yticks(range(0, size, step), labels[::step], size=8, parse_math=False)
    axes.set(
        xlim=(0, 100),
        ylim=(size - 0.5, -0.5),
        xlabel="Place in the document (%)",
        ylabel="Document" + " (hits)" * (step == 1),
    )
    add_legend(figure, marks, list(map(label, items)))
