"""Shows any hits as lines of text: sampled, sorted and paged."""

from collections.abc import Sequence
from contextlib import nullcontext
from typing import TYPE_CHECKING

from ...errors import CollocError, require_known
from ..core.parameters import names_in_list, require_limit, require_whole
from ..core.statement import Values, identifier, with_clause
from .sorting import sort_keys

if TYPE_CHECKING:
    import pyarrow as pa

    from ..core.metadata import Metadata
    from ..core.source import Source

_WIDEST = 1000
_COLUMNS = "doc_id, documents.name, line.position, line.left_context, line.node, line.right_context"
_TOTAL = "hits_in_all"
_LINES_AT_ONCE = 10_000


def lines(
    source: "Source",
    hits: str,
    values: Values,
    *,
    width: int = 8,
    sentence: bool = False,
    sort: str | Sequence[str] = (),
    sample: int | None = None,
    seed: int = 0,
    show: str | Sequence[str] = (),
    limit: int | None = None,
    offset: int = 0,
    as_excerpt: bool = False,
    has_target: bool = False,
    total: int | None = None,
    aligned: Sequence[str] = (),
) -> "pa.Table":
    """`hits` is a query for hits in the real documents, and `values` has its parameters. `total` is their number.
    `aligned` has the codes of the languages whose translations are shown.

    The table has the columns of `concordance`, with those of `show` before `ref`. `total_of` reads its number of hits.
    """
    from ...database.expressions import unread_columns
    from ..core.metadata import Metadata

    metadata = Metadata.of(source.engine) if show or sort else Metadata()
    known = metadata.by_lower_case
    shown = [known[require_known("metadata column", name.lower(), known)] for name in names_in_list(show)]
    keys = sort_keys(names_in_list(sort), known, unread_columns(source.engine) if sort else {}, has_target)
    offset, limit = require_whole("offset", offset), require_limit(limit)
    if not sentence and require_whole("width", width) > _WIDEST:
        raise CollocError(f"A window cannot be {width} tokens wide. Choose a width from 0 to {_WIDEST}.")
    paging = f" LIMIT {limit}" * (limit is not None) + f" OFFSET {offset}" * (offset > 0)
    ctes, page = _chosen(metadata, keys, sample, seed, paging)

    described = [f"documents.{identifier(name)}" for name in dict.fromkeys(shown) if name not in ("doc_id", "name")]
    own = [f"line.{name}" for name in [*["excerpt"] * as_excerpt, "ref", *["target", "target_position"] * has_target]]
    translated = {f"aligned_{code}" if len(aligned) > 1 else "aligned": code for code in aligned}
    columns = ", ".join([_COLUMNS, *described, *own, *(f"{name}.aligned AS {name}" for name in translated)])
    beside = "".join(
        f"\nLEFT JOIN aligned_lines('{page}', '{code}') AS {name} ON line.position = {name}.position"
        for name, code in translated.items()
    )
    reach = "sentence := TRUE" if sentence else f"width := {int(width)}"
    rest = (
        f"\nFROM hit_lines('{page}', NULL, {reach}) AS line "
        f"{metadata.join_for(' '.join(described), page, 'line.position')}{beside}\nORDER BY line.place"
    )
    # If their number is known, the search for the first hits stops when it has them.
    is_lazy = total is not None and sample is None and not keys[1] and limit is not None

    def find() -> "pa.Table":
        count = f"({total if is_lazy else 'SELECT count(*) FROM hits'})::BIGINT AS {_TOTAL}"
        if limit is not None and limit <= _LINES_AT_ONCE:
            found = source.table(f"{opening}SELECT {columns}, {count}{rest}", **values)
        else:
            order = "place" if keys[1] else "doc_id, first_position, last_position"
            listed = source.table(f"{opening}SELECT *, {count} FROM {page} ORDER BY {order}", **values)
            query = f"SELECT {columns}, (SELECT max({_TOTAL}) FROM {page}) AS {_TOTAL}{rest}"
            found = in_batches(source, page, listed, query, _LINES_AT_ONCE * 8 // max(100 if sentence else width, 8))
        if len(found) or not (offset or limit == 0 or sample == 0):
            number = found[_TOTAL][0].as_py() if len(found) else 0
        else:
            [number] = source.column(f"{opening}SELECT count(*) FROM hits", **values)
        return found.drop_columns(_TOTAL).replace_schema_metadata({"hits": str(number)})

    with nullcontext(hits) if is_lazy else source.keeping(hits, values.named_in(hits)) as kept:
        opening = with_clause({"hits AS" + " MATERIALIZED" * (not is_lazy): kept} | ctes)
        return source.result_by(find, f"{opening}SELECT {columns}{rest}", values)


def total_of(table: "pa.Table") -> int:
    return int(table.schema.metadata[b"hits"])


def _chosen(
    metadata: "Metadata", keys: tuple[list[str], list[str]], sample: int | None, seed: int, paging: str
) -> tuple[dict[str, str], str]:
    """The CTEs that draw, sort and page `hits`, and the name of the last."""
    (joins, order), ctes, chosen = keys, {}, "hits"
    if sample is not None:
        # The same seed draws the same lines in every release of DuckDB.
        lot = f"md5(concat({require_whole('seed', seed)}, ':', first_position, ':', last_position))"
        ctes["drawn AS"], chosen = f"FROM hits ORDER BY {lot} LIMIT {require_whole('sample', sample)}", "drawn"
    if not order:
        page = {"page AS": f"FROM {chosen} ORDER BY first_position, last_position{paging}"}
        return (ctes | page, "page") if paging else (ctes, chosen)
    if joins:
        ctes["keyed AS MATERIALIZED"], chosen = f"SELECT *, row_number() OVER () AS place FROM {chosen}", "keyed"
    if any("'targets'" in join for join in joins):
        ends = "target_position AS first_position, target_position AS last_position"
        ctes["targets AS"] = f"SELECT place, doc_id, {ends} FROM keyed"
    if "documents." in (terms := ", ".join(order)):
        joins = [*joins, "\n" + metadata.join_for(terms, chosen, "hit.first_position")]
    ctes["page AS MATERIALIZED"] = (
        f"SELECT *, row_number() OVER () AS place FROM (\n"
        f"SELECT hit.*{' EXCLUDE (place)' * (chosen == 'keyed')} FROM {chosen} AS hit{''.join(joins)}\n"
        f"ORDER BY {terms}, hit.first_position, hit.last_position{paging}\n)"
    )
    return ctes, "page"


def in_batches(source: "Source", name: str, page: "pa.Table", query: str, size: int) -> "pa.Table":
    """A line takes many times its own size to build, and DuckDB cannot spill that."""
    import pyarrow as pa

    batches = []
    for start in range(0, max(len(page), 1), size):
        with source.given(name, page.slice(start, size)):
            batches.append(source.table(query))
    return pa.concat_tables(batches)
