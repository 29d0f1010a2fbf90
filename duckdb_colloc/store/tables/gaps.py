"""Says where new documents lack the metadata, or the attributes, that the older ones have."""

from ...database.engine import Engine, quoted
from ...output.terminal import hint
from .columns import DOCUMENTS, SPANS
from .documents import DISPLACED_COLUMN, LANGUAGE_COLUMN, MODEL_COLUMN

_MOST_NAMED = 8
# The columns that all older documents have and a new one lacks, or that most have and all new ones lack.
_LACKING = """
    SELECT place, min(name) FILTER (is_new AND NOT has)
    FROM (
        SELECT
            doc_id >= $first_doc_id AS is_new, name,
            generate_subscripts(counts, 1) - 1 AS place, unnest(counts) > 0 AS has
        FROM (
            SELECT doc_id, document.name, [{}] AS counts
            FROM _documents AS document LEFT JOIN _{} AS _stored USING (doc_id)
            WHERE (document.source_file IN (SELECT unnest($replaced::VARCHAR[]))) IS NOT TRUE
            GROUP BY ALL
        )
    )
    GROUP BY place
    HAVING (bool_and(has) FILTER (NOT is_new) AND bool_or(NOT has) FILTER (is_new))
        OR (avg(has::INTEGER) FILTER (NOT is_new) > 0.5 AND bool_and(NOT has) FILTER (is_new))
    ORDER BY place
"""


def hint_at_gaps(engine: Engine, first_doc_id: int, replaced_files: list[str], known: list[str]) -> None:
    """The gaps in the `known` columns, and the metadata that a replacement has lost, are told elsewhere."""
    for table in (DOCUMENTS, SPANS):
        skipped = {DISPLACED_COLUMN, LANGUAGE_COLUMN, MODEL_COLUMN, *map(str.lower, known)}
        if not (names := [name for name in table.added_columns(engine) if name.lower() not in skipped]):
            continue
        query = _LACKING.format(", ".join(f"count(_stored.{quoted(name)})" for name in names), table.view)
        replaced = replaced_files if table is DOCUMENTS else []
        lacking = engine.rows(query, first_doc_id=first_doc_id, replaced=replaced)
        if lacking:
            listed = ", ".join(repr(names[place]) for place, _ in lacking[:_MOST_NAMED])
            more = f" and {len(lacking) - _MOST_NAMED} more" * (len(lacking) > _MOST_NAMED)
            hint(
                f"Some new documents, such as {lacking[0][1]}, lack what the others have: {listed}{more}. "
                "Conditions and groups on that leave them out. `ingest DB --metadata FILE` can add it."
            )
