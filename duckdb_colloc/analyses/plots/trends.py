"""The leaders of `trends` as small charts of their rates, in equal stretches of time."""

import math
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

import numpy as np

from ...errors import CollocError
from ...output.terminal import escaped
from ..core.parameters import CONFIDENCE
from ..core.source import Source
from ..rankings.trends import in_time, trends

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

_MOST_CHARTS, _COLUMNS, _MOST_POINTS = 48, 4, 24
_RISING, _FALLING = "#1f5fa8", "#d9730d"
_OF_PHRASES = """
    _their_words AS NOT MATERIALIZED (
        FROM query_table($spelled) WHERE list_contains($items || flatten([split(one, ' ') FOR one IN $items]), word)
    ),
    _counts AS (SELECT word AS item, doc_id, count(*) AS k FROM _ngrams_as_words('_their_words', $ngram) GROUP BY ALL),
    _sizes AS (FROM _document_sizes($ids))
"""
_OF_COLLOCATES = """
    _counts AS MATERIALIZED (FROM _near_node($node, 5, 5, $ids, $lexicon)),
    _sizes AS (SELECT doc_id, sum(k) AS size FROM _counts GROUP BY doc_id)
"""
_SERIES = """
    WITH {counts}, _dates AS ({parts})
    SELECT item, list(as_time(part)) AS times, list(size::DOUBLE) AS sizes, list(coalesce(k, 0)::DOUBLE) AS counts
    FROM unnest($items) AS listed (item) CROSS JOIN _sizes INNER JOIN _dates USING (doc_id)
    LEFT JOIN _counts USING (item, doc_id)
    WHERE as_time(part) IS NOT NULL GROUP BY item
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
    words_only: bool = False,
    names: str | None = None,
) -> None:
    nodes = [queries] if isinstance(queries, str) else list(queries)
    if limit > _MOST_CHARTS or len(nodes) > 1:
        raise CollocError(f"This plot takes at most one node, and shows at most {_MOST_CHARTS} charts.")
    filters: dict[str, Any] = {"min_count": min_count, "min_docs": min_docs, "words_only": words_only, "names": names}
    ranked = trends(source, *nodes, over=over, ngram=ngram, confidence=confidence, limit=limit, **filters)
    leaders = sorted((row for row in ranked.to_pylist() if row["robust_slope"]), key=lambda row: row["slope"] < 0)
    if not leaders:
        raise CollocError("There is no trend to plot. Use more documents, or a lower confidence.")
    source = in_time(source, over)
    query = _SERIES.format(counts=_OF_COLLOCATES if nodes else _OF_PHRASES, parts=source.sample.query_of_parts())
    asked: dict[str, Any] = {"node": source.in_its_case(nodes[0])} if nodes else {"ngram": ngram}
    series = {
        row["item"]: row for row in source.table(query, items=[row["item"] for row in leaders], **asked).to_pylist()
    }
    columns, rows = min(len(leaders), _COLUMNS), math.ceil(len(leaders) / _COLUMNS)
    figure.set_size_inches(1 + 2.4 * columns, 0.8 + 1.7 * rows)
    for place, leader in enumerate(leaders, 1):
        _chart(figure.add_subplot(rows, columns, place), leader, series[leader["item"]])
    figure.supxlabel(escaped(str(over))[:40], parse_math=False)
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
