"""Splits the documents by a column of their metadata, or by an expression."""

from typing import TYPE_CHECKING, NamedTuple

from ...errors import CollocError

if TYPE_CHECKING:
    import pyarrow as pa

    from .source import Source

_MOST_GROUPS = 10_000
_MATTR_WINDOW = 100


class Grouping(NamedTuple):
    """`expression` is checked SQL over `documents`. `column` is the quoted name that a result gives it."""

    expression: str
    column: str


def grouping(source: "Source", group: str, taken: str) -> Grouping:
    """`taken` lists the result's other columns."""
    from ...database.engine import quoted
    from ...database.expressions import one_expression

    columns = {name.lower(): name for name in source.engine.column_types("_documents")}
    name = columns.get(str(group).lower())
    expression = quoted(name) if name else one_expression(str(group), "--group")
    try:
        groups = source.engine.value(f"SELECT count(DISTINCT {expression}) FROM documents")
    except CollocError as error:
        cause = str(error).split(" Candidate bindings")[0]
        raise CollocError(f"{cause} --group can use {', '.join(columns.values())}.") from error
    if groups > _MOST_GROUPS:
        raise CollocError(f"That makes {groups:,} groups, and {_MOST_GROUPS:,} are allowed. Choose a coarser --group.")
    return Grouping(expression, quoted(name if name and name.lower() not in taken.split() else "group"))


def variety(source: "Source", group: str) -> "pa.Table":
    source.require_text()
    expression, column = grouping(source, group, "documents tokens words types mattr")
    query = f"""
        WITH _parts AS (SELECT doc_id, {expression} AS part FROM documents)
        SELECT * RENAME (part AS {column}) FROM _variety('_parts', $span)
    """
    return source.table(query, span=_MATTR_WINDOW)
