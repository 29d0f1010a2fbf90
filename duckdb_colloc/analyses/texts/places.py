from typing import TYPE_CHECKING

from ...errors import CollocError
from ..core.parameters import Dictionary, Queries
from ..core.statement import Values, with_clause
from ..frequencies.items import Items

if TYPE_CHECKING:
    import pyarrow as pa

    from ..core.source import Source

_PLACES = """SELECT doc_id, name, item, place, coalesce(freq, 0) AS freq
FROM (SELECT doc_id, name FROM documents SEMI JOIN query_table($source) USING (doc_id))
LEFT JOIN (
    SELECT
        doc_id, item, count(*) AS freq,
        round(100 * (position - first_position + 0.5) / (last_position - first_position + 1), 1) AS place
    FROM (SELECT item, doc_id, first_position AS position FROM ({})) JOIN document_extents() USING (doc_id)
    GROUP BY ALL
) USING (doc_id)
ORDER BY doc_id, place, item"""


def places(source: "Source", *queries: Queries, dictionary: Dictionary = None) -> "pa.Table":
    """List where in each document the hits of some queries or categories fall, as `plot dispersion` draws them.

    A `place` is in per cent of the document, to a tenth, and has `freq` hits. A document without any has one row.
    """
    source, values, ctes = source.in_real_documents(), Values(), dict[str, str]()
    items = Items.of(source, queries, dictionary, forms=False, shares=False)
    if not items.names:
        raise CollocError("Give the queries to place, such as 'war*', or a --dictionary.")
    hits = " UNION ALL ".join(f"FROM {run['hits']}" for run in items.counted(source, ctes, values))
    table = source.result(with_clause(ctes) + _PLACES.format(hits), **values)
    items.explain(source, table.group_by("item").aggregate([("freq", "sum")]).rename_columns({"freq_sum": "freq"}))
    return table
