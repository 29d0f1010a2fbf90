"""The leaders of `trends` as small charts of their rates, in equal stretches of time."""

import math
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

import numpy as np

from ...errors import CollocError
from ...output.terminal import escaped
from ..core.parameters import CONFIDENCE
from ..core.source import Source
from ..rankings.trends import in_time, step_in_words, time_column, trends

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

_MOST_CHARTS, _COLUMNS, _MOST_POINTS = 48, 4, 24
_RISING, _FALLING = "#1f5fa8", "#d9730d"
_OF_PHRASES = """
    counts AS (SELECT item, doc_id, count(*) AS k FROM ngram_hits($items, $ngram, $source) GROUP BY ALL),
    sizes AS (SELECT doc_id, count(*) AS size FROM query_table($source) GROUP BY doc_id)
"""
_OF_COLLOCATES = """
    nodes AS (FROM phrase_hits($node, $source)),
    counts AS (SELECT word AS item, doc_id, count(*) AS k FROM collocate_hits('nodes', source := $source) GROUP BY ALL),
    sizes AS (SELECT doc_id, sum(k) AS size FROM counts GROUP BY doc_id)
"""
_SERIES = """
    WITH {counts}, dates AS (SELECT doc_id, avg(as_time(part)) AS time FROM ({dates}) GROUP BY doc_id)
    SELECT item, list(time) AS times, list(size::DOUBLE) AS sizes, list(coalesce(k, 0)::DOUBLE) AS counts
    FROM unnest($items) AS listed (item) CROSS JOIN sizes INNER JOIN dates USING (doc_id)
    LEFT JOIN counts USING (item, doc_id)
    WHERE time IS NOT NULL GROUP BY item
"""


def draw_trends(
    figure: "Figure",
    source: Source,
    queries: str | Sequence[str] = (),
    over: str | None = None,
    ngram: int = 1,
    confidence: float = CONFIDENCE,
    limit: int = 16,
    min_count: int = 5,
    min_docs: int = 1,
    words_only: bool = True,
    names: str | None = None,
) -> None:
    nodes = [queries] if isinstance(queries, str) else list(queries)
    if limit > _MOST_CHARTS or len(nodes) > 1:
        raise CollocError(f"This plot takes at most one node, and shows at most {_MOST_CHARTS} charts.")
    filters: dict[str, Any] = {"min_count": min_count, "min_docs": min_docs, "words_only": words_only, "names": names}
    over = time_column(source, over)
    ranked = trends(source, *nodes, over=over, ngram=ngram, confidence=confidence, limit=limit, **filters)
    leaders = sorted((row for row in ranked.to_pylist() if row["robust_slope"]), key=lambda row: row["slope"] < 0)
    if not leaders:
        raise CollocError("There is no trend to plot. Use more documents, or a lower confidence.")
    source, dates = in_time(source, over)
    query = _SERIES.format(counts=_OF_COLLOCATES if nodes else _OF_PHRASES, dates=dates)
    asked: dict[str, Any] = {"node": nodes[0]} if nodes else {"ngram": ngram}
    series = {
        row["item"]: row for row in source.table(query, items=[row["item"] for row in leaders], **asked).to_pylist()
    }
    columns, rows = min(len(leaders), _COLUMNS), math.ceil(len(leaders) / _COLUMNS)
    figure.set_size_inches(1 + 2.4 * columns, 0.8 + 1.7 * rows)
    for place, leader in enumerate(leaders, 1):
        step = step_in_words(leader["per"], escaped(over)[:12])
        _chart(figure.add_subplot(rows, columns, place), leader | {"per": step}, series[leader["item"]])
    figure.supxlabel(escaped(over)[:40], parse_math=False)
    figure.supylabel(escaped(f"Per million tokens{f' near {nodes[0]}' if nodes else ''}")[:60], parse_math=False)


def _chart(axes: "Axes", leader: dict[str, Any], series: dict[str, Any]) -> None:
    times, sizes, counts = (np.array(series[name]) for name in ("times", "sizes", "counts"))
    tokens, seen, timed = (np.histogram(times, _MOST_POINTS, weights=one)[0] for one in (sizes, counts, sizes * times))
    has_text, colour = tokens > 0, _RISING if leader["slope"] > 0 else _FALLING
    axes.plot(timed[has_text] / tokens[has_text], 1e6 * seen[has_text] / tokens[has_text], ".-", color=colour)
    title = f"{escaped(leader['item'])[:28]} ({leader['freq']:,})"
    axes.set_title(f"{title}\nat least {leader['robust_slope']:+.1%} per {leader['per']}", size=9, parse_math=False)
    axes.set_ylim(0, None)
    axes.locator_params(nbins=4)
    axes.ticklabel_format(useOffset=False)
    axes.tick_params(labelsize=8)
