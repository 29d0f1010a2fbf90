"""Splits the text by its metadata: a column, a span's attribute, or an expression of them."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple

from ...errors import CollocError
from ...output.terminal import counted, hint
from .statement import identifier, with_clause

if TYPE_CHECKING:
    import pyarrow as pa

    from .metadata import Metadata
    from .source import Source

_MOST_GROUPS = 10_000
_PARTS = "SELECT count(DISTINCT part), count(*) - count(part) FROM ({}) SEMI JOIN query_table($source) USING (doc_id)"


def divided(source: "Source", by: str | Sequence[str], option: str) -> tuple["Source", str | None, int]:
    """The source with the groups as its `within`, the name of their column if they have one, and their number.

    By several columns, a group is named by their values, with commas between them.
    """
    from ...database.expressions import require_ordered
    from .metadata import Metadata

    metadata = Metadata.of(source.engine)
    each = [_term(metadata, str(one), option) for one in (by if isinstance(by, list | tuple) and by else [by])]
    name, expression = each[0]
    if len(each) > 1:
        name = ", ".join(str(one) for one, _ in each) if all(one for one, _ in each) else None
        expression = "concat(" + ", ', ', ".join(term for _, term in each) + ")"
    require_ordered(source.engine, expression, is_time=option == "--over")
    described = metadata.describing(metadata.attributes_in(expression))
    try:
        groups = source.engine.value(f"SELECT count(DISTINCT {expression}) FROM ({described}) AS documents")
    except CollocError as error:
        cause = str(error).split(" Candidate bindings")[0]
        raise CollocError(f"{cause} {option} can use {', '.join(metadata.by_lower_case.values())}.") from error
    return source.but(within=expression, metadata=metadata), name, groups


class Groups(NamedTuple):
    """A `divided` source, the SQL name of its groups' column in a result, and their number. Without groups, the source
    as it was."""

    source: "Source"
    column: str | None = None
    number: int = 1

    @classmethod
    def of(
        cls, source: "Source", group: str | Sequence[str] | None, taken: Sequence[str], keeps_unknown: bool = False
    ) -> "Groups":
        """`taken` has the result's other columns."""
        if group is None:
            return cls(source)
        source, name, number = divided(source, group, "--group")
        if number > _MOST_GROUPS:
            raise CollocError(
                f"That makes {number:,} groups, and {_MOST_GROUPS:,} are allowed. Choose a coarser --group."
            )
        if not keeps_unknown:
            parts = _PARTS.format(source.sample.query_of_parts())
            number, unknown = (column[0].as_py() for column in source.table(parts).columns)
            if not number:
                raise CollocError(f"No text has a value for {group}. Choose another --group.")
            if unknown:
                hint(f"Left out {counted(unknown, 'document')} with no {group}.")
        return cls(source, identifier(name if name and name.lower() not in taken else "group"), number)

    @property
    def name(self) -> str | None:
        """That of the CTE with doc_id and part."""
        return self.column and "parts"

    @property
    def ctes(self) -> dict[str, str]:
        return {"parts AS": self.source.sample.query_of_parts()} if self.column else {}

    def selecting(self, columns: str) -> str:
        """With the group first."""
        if not self.column:
            return columns
        return f"* RENAME (part AS {self.column})" if columns == "*" else f"part AS {self.column}, {columns}"


def variety(source: "Source", group: str) -> "pa.Table":
    source.require_text()
    groups = Groups.of(source, group, ["documents", "tokens", "words", "types", "mattr"], keeps_unknown=True)
    source = groups.source
    placed = source.sample.unit.id_view if source.sample.whole_view else source.name
    query = f"SELECT {groups.selecting('*')} FROM variety($placed, 'parts')"
    return source.result(with_clause(groups.ctes) + query, placed=placed)


def _term(metadata: "Metadata", by: str, option: str) -> tuple[str | None, str]:
    from ...database.expressions import one_expression

    name = metadata.by_lower_case.get(by.lower())
    return name, identifier(name) if name else one_expression(by, option)
