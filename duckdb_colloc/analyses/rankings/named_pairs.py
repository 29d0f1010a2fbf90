"""Hides the names in a ranking of pairs, or the rest. A row is judged by the very sightings that it counts."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    import pyarrow as pa

    from ..core.source import Source

# Only so many rows are judged for each that is wanted, and then so many times more.
_ROWS_PER_ROW = 25
_KEPT_PLACES = """
    WITH _ranked_words AS MATERIALIZED (
        FROM query_table($lexicon) WHERE word IN (SELECT unnest([w1, w2]) FROM _ranked)
    ),
    _ranked_ids AS NOT MATERIALIZED (FROM query_table($ids) SEMI JOIN _ranked_words USING (id)),
    plain_ids AS MATERIALIZED (
        FROM _ranked_ids ANTI JOIN name_tokens($source) USING (doc_id, sentence_id, position)
    ),
    plain_words AS NOT MATERIALIZED (FROM _spelled('plain_ids', '_ranked_words'))
    SELECT place FROM _ranked LEFT JOIN ({recount}) AS plain USING (w1, w2)
    WHERE _is_name(_ranked.n12 - coalesce(plain.n12, 0), _ranked.n12) = $wants_names
    ORDER BY place LIMIT $limit
"""


def screened(
    source: "Source",
    rank: Callable[[int | None], "pa.Table"],
    limit: int | None,
    wants_names: bool,
    recount: str,
    arguments: dict[str, Any],
) -> "pa.Table":
    """`rank` gives so many of the best rows. `recount` is a query for their w1, w2 and n12 in the text without its
    names, which it reads as the ids 'plain_ids' or the spelled 'plain_words'."""
    import pyarrow as pa

    query, judged = _KEPT_PLACES.format(recount=recount), limit
    while True:
        judged = judged and min(judged * _ROWS_PER_ROW, 2**62 - 1)
        ranked = rank(judged)
        placed = ranked.select(["w1", "w2", "n12"]).append_column("place", pa.array(range(len(ranked)), pa.int64()))
        with source.engine.lent("_ranked", placed):
            kept = source.table(query, **arguments, wants_names=wants_names, limit=limit)["place"]
        if judged is None or len(kept) == limit or len(ranked) < judged:
            return ranked.take(kept)
