"""Shows any hits as lines of text: sampled, sorted and paged."""

from collections.abc import Sequence
from contextlib import nullcontext
from typing import TYPE_CHECKING

from ...errors import CollocError, require_known
from ..core.parameters import names_in_list, require_limit, require_whole
from ..core.statement import Values, with_clause
from .sorting import sort_keys

if TYPE_CHECKING:
    import pyarrow as pa

    from ..core.metadata import Metadata
    from ..core.source import Source

_WIDEST = 1000
_TOTAL = "_hits_in_all"
_PAGE, _BATCH = "page AS MATERIALIZED", "_colloc_batch"
_LINES_AT_ONCE = 10_000
_SLOT = """
LEFT JOIN (
    SELECT place, written AS target, target_position FROM written INNER JOIN page USING (place)
    WHERE position = target_position
) AS slot ON line.place = slot.place"""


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
) -> "pa.Table":
    """`hits` is a query for hits in the real documents, and `values` has its parameters. `total` is their number.

    The table has the columns of `concordance`, with those of `show` before `ref`. `total_of` reads its number of hits.
    """
    from ...database.engine import quoted
    from ..core.metadata import Metadata

    metadata = Metadata.of(source.engine)
    known = metadata.by_lower_case
    shown = [known[require_known("metadata column", name.lower(), known)] for name in names_in_list(show)]
    joins, order = sort_keys(names_in_list(sort), known, has_target)
    offset, limit = require_whole("offset", offset), require_limit(limit)
    # If their number is known, the search for the first hits stops when it has them.
    is_lazy = total is not None and sample is None and not order and limit is not None
    ctes = {"hits AS" + " MATERIALIZED" * (not is_lazy): hits}
    chosen = "hits"
    if sample is not None:
        # The same seed draws the same lines in every release of DuckDB.
        lot = f"md5(concat({values.bind(require_whole('seed', seed))}, ':', first_position, ':', last_position))"
        ctes["drawn AS"] = f"FROM hits ORDER BY {lot} LIMIT {values.bind(require_whole('sample', sample))}"
        chosen = "drawn"
    if joins:
        ctes["keyed AS MATERIALIZED"], chosen = f"SELECT *, row_number() OVER () AS place FROM {chosen}", "keyed"
    if any("'targets'" in join for join in joins):
        ctes["targets AS"] = "SELECT place, doc_id, target_position AS first_position, target_position AS last_position"
        ctes["targets AS"] += " FROM keyed"
    if "documents." in " ".join(order):
        joins.append("\n    " + _described(metadata, " ".join(order), chosen, "hit.first_position"))
    paging = f" LIMIT {values.bind(limit)}" * (limit is not None) + f" OFFSET {values.bind(offset)}" * (offset > 0)
    ctes[_PAGE] = (
        f"SELECT doc_id, sentence_id, first_position, last_position{', target_position' * has_target}, "
        f"row_number() OVER () AS place\nFROM (\n    SELECT hit.* FROM {chosen} AS hit{''.join(joins)}\n"
        f"    ORDER BY {', '.join([*order, 'hit.first_position', 'hit.last_position'])}{paging}\n)"
    )
    texts = {
        "excerpts AS MATERIALIZED": "FROM _whole_sentences('page', 'word_ids')" if sentence else _around(width, values),
        "written AS": "FROM _stored_text('excerpts')",
    }
    parts = "".join(f",\n    {_as_written(name)}" for name in ("left_context", "node", "right_context"))
    columns = "".join(f", documents.{quoted(name)}" for name in dict.fromkeys(shown) if name not in ("doc_id", "name"))
    selected = f"SELECT doc_id, documents.name, line.position{parts}{columns}"
    selected += (
        f", {_as_written('excerpt')}" * as_excerpt + ", line.ref" + ", slot.target, slot.target_position" * has_target
    )
    rest = f"\nFROM _lines('excerpts', 'written') AS line {_described(metadata, columns, 'page', 'line.position')}"
    rest += _SLOT * has_target + "\nORDER BY line.place"
    count = f", ({total if is_lazy else 'SELECT count(*) FROM hits'})::BIGINT AS {_TOTAL}"

    def run(query: str) -> "pa.Table":
        with nullcontext(hits) if is_lazy else source.keeping(hits, values.named_in(hits)) as kept:
            query = query.replace(hits, kept, 1)
            return source.table(query, **values.named_in(query))

    if limit is not None and limit <= _LINES_AT_ONCE:
        found = run(with_clause(ctes | texts) + selected + count + rest)
    else:
        page = run(f"{with_clause(ctes)}SELECT *{count} FROM page ORDER BY place")
        of_batch = with_clause({_PAGE: f"FROM {_BATCH}"} | texts) + selected
        of_batch += f", (SELECT max({_TOTAL}) FROM page) AS {_TOTAL}{rest}"
        found = _in_batches(source, page, of_batch, values, _LINES_AT_ONCE * 8 // max(100 if sentence else width, 8))
    if len(found) or not (offset or limit == 0 or sample == 0):
        total = found[_TOTAL][0].as_py() if len(found) else 0
    else:
        [total] = source.column(f"SELECT count(*) FROM ({hits})", **values.named_in(hits))
    table = found.drop_columns(_TOTAL).replace_schema_metadata({"hits": str(total)})
    query = with_clause(ctes | texts) + selected + rest
    return source.answered(table, query, values.named_in(query))


def _in_batches(source: "Source", page: "pa.Table", query: str, values: Values, size: int) -> "pa.Table":
    """A line takes many times its own size to build, and DuckDB cannot spill that."""
    import pyarrow as pa

    batches = []
    for start in range(0, max(len(page), 1), size):
        with source.engine.lent(_BATCH, page.slice(start, size)):
            batches.append(source.table(query, **values.named_in(query)))
    return pa.concat_tables(batches)


def total_of(table: "pa.Table") -> int:
    return int(table.schema.metadata[b"hits"])


def _as_written(column: str) -> str:
    return f"if(line.is_bare, _as_prose(line.{column}), line.{column}) AS {column}"


def _described(metadata: "Metadata", sql: str, hits: str, position: str) -> str:
    """The join that gives hits the `documents` that some SQL reads, with the attributes of their first tokens."""
    if not (attributes := metadata.attributes_in(sql)):
        return "INNER JOIN documents USING (doc_id)"
    described = f"SELECT * RENAME (doc_id AS described_id) FROM ({metadata.describing_hits(attributes, hits)})"
    return f"INNER JOIN ({described}) AS documents ON {position} = documents.hit_start"


def _around(width: int, values: Values) -> str:
    if require_whole("width", width) > _WIDEST:
        raise CollocError(f"A window cannot be {width} tokens wide. Choose a width from 0 to {_WIDEST}.")
    reach = values.bind(int(width))
    return f"SELECT *, first_position - {reach} AS starts, last_position + {reach} AS ends FROM page"
