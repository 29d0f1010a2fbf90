"""Splits the text by its metadata: a column, a span's attribute, or an expression of them."""

from typing import TYPE_CHECKING

from ...errors import CollocError

if TYPE_CHECKING:
    import pyarrow as pa

    from .source import Source

_MOST_GROUPS = 10_000
_MATTR_WINDOW = 100


def divided(source: "Source", by: str, option: str) -> tuple["Source", str | None, int]:
    """The source with the groups as its `within`, the name of their column if they have one, and their number."""
    from ...database.engine import quoted
    from ...database.expressions import one_expression
    from .metadata import Metadata

    metadata = Metadata.of(source.engine)
    name = metadata.by_lower_case.get(str(by).lower())
    expression = quoted(name) if name else one_expression(str(by), option)
    described = metadata.describing(metadata.attributes_in(expression))
    try:
        groups = source.engine.value(f"SELECT count(DISTINCT {expression}) FROM ({described}) AS documents")
    except CollocError as error:
        cause = str(error).split(" Candidate bindings")[0]
        raise CollocError(f"{cause} {option} can use {', '.join(metadata.by_lower_case.values())}.") from error
    return source.but(within=expression, metadata=metadata), name, groups


def grouped(source: "Source", group: str, taken: str) -> tuple["Source", str]:
    """The `divided` source, and the groups' quoted column in a result whose others are `taken`."""
    from ...database.engine import quoted

    source, name, groups = divided(source, group, "--group")
    if groups > _MOST_GROUPS:
        raise CollocError(f"That makes {groups:,} groups, and {_MOST_GROUPS:,} are allowed. Choose a coarser --group.")
    return source, quoted(name if name and name.lower() not in taken.split() else "group")


def variety(source: "Source", group: str) -> "pa.Table":
    source.require_text()
    source, column = grouped(source, group, "documents tokens words types mattr")
    query = f"""
        WITH _parts AS ({source.sample.query_of_parts()}), _parted AS NOT MATERIALIZED ({source.sample.query()})
        SELECT * RENAME (part AS {column}) FROM _variety('_parted', '_parts', $span)
    """
    return source.table(query, span=_MATTR_WINDOW)
