"""Splits the text by its metadata: a column, a span's attribute, or an expression of them."""

import re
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
_BINNED = re.compile(r"\s*(decade|period)\s*\((?:[^()]|\([^()]*\))*?(?:,\s*([0-9]+)\s*)?\)\s*")
_PARTS = """
    SELECT count(DISTINCT part), count(*) - count(part), sum(size) FILTER (WHERE part IS NULL)::BIGINT
    FROM ({}) JOIN (SELECT doc_id, count(*) AS size FROM query_table($source) GROUP BY doc_id) USING (doc_id)
"""


def divided(source: "Source", expression: str, option: str) -> tuple["Source", int]:
    """The source with the values of a column or an expression as its `within`, and their number."""
    from ...database.expressions import require_ordered
    from .metadata import Metadata

    metadata = Metadata.of(source.engine)
    expression = _term(metadata, expression, option)[1]
    require_ordered(source.engine, expression, is_time=option == "--over")
    described = metadata.describing(metadata.attributes_in(expression))
    try:
        groups = source.engine.value(f"SELECT count(DISTINCT {expression}) FROM ({described}) AS documents")
    except CollocError as error:
        cause = str(error).split(" Candidate bindings")[0]
        raise CollocError(f"{cause} {option} can use {', '.join(metadata.by_lower_case.values())}.") from error
    return source.but(within=expression, metadata=metadata), groups


def each_group(group: str | Sequence[str] | None) -> list[str]:
    given = group if isinstance(group, list | tuple) else [] if group is None else [group]
    return list(dict.fromkeys(map(str, given)))


def years_in(group: str) -> int | None:
    """The length of its periods, if it is a `decade` or a `period`."""
    binned = _BINNED.fullmatch(group.lower())
    return binned and (10 if binned[1] == "decade" else int(binned[2]) if binned[2] else None)


class Groups(NamedTuple):
    """A `divided` source, the names of its groups' columns in a result, and the number of groups. With several columns,
    a `part` is a struct of them. Without any, the source is as it was."""

    source: "Source"
    columns: Sequence[str] = ()
    number: int = 1

    @classmethod
    def of(
        cls, source: "Source", group: str | Sequence[str] | None, taken: Sequence[str], keeps_unknown: bool = False
    ) -> "Groups":
        """`taken` has the result's other columns."""
        from .metadata import Metadata

        if not (each := each_group(group)):
            return cls(source)
        metadata, terms = Metadata.of(source.engine), dict[str, str]()
        for name, term in (_term(metadata, one, "--group") for one in each):
            used = {*taken, *map(str.lower, terms)}
            names = (name, "group", *(f"group_{number}" for number in range(2, len(each) + 2)))
            terms[next(one for one in names if one and one.lower() not in used)] = term
        source, number = divided(source, each[0] if len(each) == 1 else _struct(terms, keeps_unknown), "--group")
        if number > _MOST_GROUPS:
            raise CollocError(
                f"That makes {number:,} groups, and {_MOST_GROUPS:,} are allowed. Choose a coarser --group."
            )
        if not keeps_unknown:
            parts = _PARTS.format(source.sample.query_of_parts())
            number, unknown, tokens = (column[0].as_py() for column in source.table(parts).columns)
            if not number:
                raise CollocError(f"No text has a value for {' and '.join(each)}. Choose another --group.")
            if unknown:
                of_spans = metadata.attributes_in(" ".join(terms.values()))
                text = counted(tokens, "token") if of_spans else counted(unknown, "document")
                hint(f"Left out {text} with no {' or no '.join(each)}.")
        return cls(source, list(terms), number)

    @property
    def name(self) -> str | None:
        """That of the CTE with doc_id and part."""
        return "parts" if self.columns else None

    @property
    def ctes(self) -> dict[str, str]:
        return {"parts AS": self.source.sample.query_of_parts()} if self.columns else {}

    def selecting(self, columns: str) -> str:
        """With the groups first."""
        if not self.columns:
            return columns
        groups = f"part AS {identifier(self.columns[0])}" if len(self.columns) == 1 else "unnest(part)"
        return f"{groups}, {'* EXCLUDE (part)' if columns == '*' else columns}"


def variety(source: "Source", group: str | Sequence[str]) -> "pa.Table":
    source.require_text()
    groups = Groups.of(source, group, ["documents", "tokens", "words", "types", "mattr"], keeps_unknown=True)
    source = groups.source
    placed = source.sample.unit.id_view if source.sample.whole_view else source.name
    query = f"SELECT {groups.selecting('*')} FROM variety($placed, 'parts')"
    return source.result(with_clause(groups.ctes) + query, placed=placed)


def _term(metadata: "Metadata", by: str, option: str) -> tuple[str | None, str]:
    """A name for its column, if it has a plain one, and its checked SQL."""
    from ...database.expressions import one_expression

    if name := metadata.by_lower_case.get(by.lower()):
        return name, identifier(name)
    binned = _BINNED.fullmatch(by.lower())
    return binned[1] if binned else None, one_expression(by, option)


def _struct(terms: dict[str, str], keeps_unknown: bool) -> str:
    packed = f"struct_pack({', '.join(f'{identifier(name)} := {term}' for name, term in terms.items())})"
    known = " AND ".join(f"{term} IS NOT NULL" for term in terms.values())
    return packed if keeps_unknown else f"CASE WHEN {known} THEN {packed} END"
