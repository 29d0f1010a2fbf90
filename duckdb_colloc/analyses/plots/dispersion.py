"""Where the hits of some queries fall in each document."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

import numpy as np

from ...arrays import to_numpy
from ...errors import CollocError
from ..core.source import Source
from ..core.statement import Values, with_clause
from ..frequencies.items import Items
from .labels import add_legend, label

if TYPE_CHECKING:
    from matplotlib.figure import Figure

_MOST_ITEMS, _MOST_NAMED, _MOST_DOCUMENTS = 10, 120, 5000
_DOCUMENTS = "SELECT doc_id, name FROM documents SEMI JOIN query_table($source) USING (doc_id) ORDER BY doc_id"
# Hits that would be drawn on top of each other are one stroke.
_STROKES = """
    SELECT
        list_position($items, item) - 1 AS item, doc_id, count(*) AS freq,
        round(100 * (position - first_position + 0.5) / (last_position - first_position + 1), 1) AS x
    FROM (SELECT item, doc_id, first_position AS position FROM {}) JOIN document_extents() USING (doc_id)
    GROUP BY ALL
"""


def draw_dispersion(
    figure: "Figure", source: Source, queries: str | Sequence[str] = (), dictionary: Any = None
) -> None:
    source, values, ctes = source.in_real_documents(), Values(), dict[str, str]()
    items = Items.of(source, [queries], dictionary, forms=False, shares=False)
    if not 1 <= len(items.names) <= _MOST_ITEMS:
        raise CollocError(
            f"This plot shows 1 to {_MOST_ITEMS} queries or categories, as in: plot DB dispersion 'war*'."
        )
    if len(documents := source.table(_DOCUMENTS)) > _MOST_DOCUMENTS:
        raise CollocError(f"This plot shows at most {_MOST_DOCUMENTS:,} documents. Choose some with --where.")
    hits = " UNION ALL ".join(f"FROM {run['hits']}" for run in items.counted(source, ctes, values))
    strokes = source.table(with_clause(ctes) + _STROKES.format(f"({hits})"), items=items.names, **values)
    if not len(strokes):
        raise CollocError("There are no hits to plot. `search` says why.")
    item, doc_id, freq, x = map(to_numpy, strokes.columns)
    rows, size = np.searchsorted(to_numpy(documents["doc_id"]), doc_id), len(documents)
    figure.set_size_inches(8, 1.3 + min(size, _MOST_NAMED) * (0.5 if size < 10 else 0.16))
    axes, height, marks = figure.subplots(), 0.8 / len(items.names), []
    for number in range(len(items.names)):
        top = rows[item == number] - 0.4 + number * height
        marks.append(axes.vlines(x[item == number], top, top + height, f"C{number}", lw=1, rasterized=len(x) > 20_000))
    names, step = list(map(label, documents["name"].to_pylist())), -(-size // _MOST_NAMED)
    if step == 1:
        names = [f"{name} ({hits:,.0f})" for name, hits in zip(names, np.bincount(rows, freq, size), strict=True)]
        axes.barh(range(size), 100, color="#f0f0f0", zorder=0)
    axes.set_yticks(range(0, size, step), names[::step], size=8, parse_math=False)
    axes.set(
        xlim=(0, 100),
        ylim=(size - 0.5, -0.5),
        xlabel="Place in the document (%)",
        ylabel="Document" + " (hits)" * (step == 1),
    )
    add_legend(figure, marks, list(map(label, items.names)))
