"""Splits the text by its metadata: a column, a span's attribute, or an expression of them."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from ...errors import CollocError
from .statement import identifier, with_clause

if TYPE_CHECKING:
    import pyarrow as pa

    from .metadata import Metadata
    from .source import Source

_MOST_GROUPS = 10_000


def divided(source: "Source", by: str | Sequence[str], option: str) -> tuple["Source", str | None, int]:
    """The source with the groups as its `within`, the name of their column if they have one, and their number.

    By several columns, a group is named by their values, with commas between them.
    """
    from .metadata import Metadata

    metadata = Metadata.of(source.engine)
    each = [_term(metadata, str(one), option) for one in (by if isinstance(by, list | tuple) and by else [by])]
    name, expression = each[0]
    if len(each) > 1:
        name = ", ".join(str(one) for one, _ in each) if all(one for one, _ in each) else None
        expression = "concat(" + ", ', ', ".join(term for _, term in each) + ")"
    described = metadata.describing(metadata.attributes_in(expression))
    try:
        groups = source.engine.value(f"SELECT count(DISTINCT {expression}) FROM ({described}) AS documents")
    except CollocError as error:
        cause = str(error).split(" Candidate bindings")[0]
        raise CollocError(f"{cause} {option} can use {', '.join(metadata.by_lower_case.values())}.") from error
    return source.but(within=expression, metadata=metadata), name, groups


def grouped(source: "Source", group: str | Sequence[str], taken: str) -> tuple["Source", str]:
    """The `divided` source, and the SQL name of the groups' column in a result whose others are `taken`."""
    from ...database.engine import quoted

    source, name, groups = divided(source, group, "--group")
    if groups > _MOST_GROUPS:
        raise CollocError(f"That makes {groups:,} groups, and {_MOST_GROUPS:,} are allowed. Choose a coarser --group.")
    return source, quoted(name if name and name.lower() not in taken.split() else "group")


def variety(source: "Source", group: str) -> "pa.Table":
    source.require_text()
    source, column = grouped(source, group, "documents tokens words types mattr")
    placed = source.sample.unit.id_view if source.sample.whole_view else source.name
    query = f"SELECT * RENAME (part AS {column}) FROM variety($placed, 'parts')"
    return source.result(with_clause({"parts AS": source.sample.query_of_parts()}) + query, placed=placed)


def _term(metadata: "Metadata", by: str, option: str) -> tuple[str | None, str]:
    from ...database.expressions import one_expression

    name = metadata.by_lower_case.get(by.lower())
    return name, identifier(name) if name else one_expression(by, option)
