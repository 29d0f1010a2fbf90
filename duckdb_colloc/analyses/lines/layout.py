"""Shows any hits as lines of text: sampled, sorted and paged."""

import re
from collections.abc import Sequence
from typing import TYPE_CHECKING

from ...errors import CollocError, require_known
from ...output.terminal import hint
from ..core.parameters import names_in_list, require_limit, require_whole
from ..core.statement import Values, with_clause

if TYPE_CHECKING:
    import pyarrow as pa

    from ..core.metadata import Metadata
    from ..core.source import Source

_MOST_KEYS = 8
_WIDEST = 1000
_TOTAL = "_hits_in_all"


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
) -> "pa.Table":
    """`hits` is a query for hits in the real documents, and `values` has its parameters.

    The table has the columns of `concordance`, with those of `show` before `ref`. `total_of` reads its number of hits.
    """
    from ...database.engine import quoted
    from ..core.metadata import Metadata

    metadata = Metadata.of(source.engine)
    known = metadata.by_lower_case
    shown = [known[require_known("metadata column", name.lower(), known)] for name in names_in_list(show)]
    joins, order = _sort_keys(names_in_list(sort), known)
    offset, limit = require_whole("offset", offset), require_limit(limit)
    ctes = {"hits AS MATERIALIZED": hits}
    chosen = "hits"
    if sample is not None:
        # The same seed draws the same lines in every release of DuckDB.
        lot = f"md5(concat({values.bind(require_whole('seed', seed))}, ':', first_position, ':', last_position))"
        ctes["drawn AS"] = f"FROM hits ORDER BY {lot} LIMIT {values.bind(require_whole('sample', sample))}"
        chosen = "drawn"
    if joins:
        ctes["keyed AS MATERIALIZED"], chosen = f"SELECT *, row_number() OVER () AS place FROM {chosen}", "keyed"
    paging = f" LIMIT {values.bind(limit)}" * (limit is not None) + f" OFFSET {values.bind(offset)}" * (offset > 0)
    ctes["page AS MATERIALIZED"] = (
        "SELECT doc_id, sentence_id, first_position, last_position, row_number() OVER () AS place\nFROM (\n"
        f"    SELECT hit.* FROM {chosen} AS hit{''.join(joins)}\n"
        f"    {_described(metadata, ' '.join(order), chosen, 'hit.first_position')}\n"
        f"    ORDER BY {', '.join([*order, 'hit.first_position', 'hit.last_position'])}{paging}\n)"
    )
    ctes["excerpts AS MATERIALIZED"] = (
        "FROM _whole_sentences('page', 'word_ids')" if sentence else _around(width, values)
    )
    ctes["written AS"] = "FROM _stored_text('excerpts')"
    parts = "".join(f",\n    {_as_written(name)}" for name in ("left_context", "node", "right_context"))
    columns = "".join(f", documents.{quoted(name)}" for name in dict.fromkeys(shown) if name not in ("doc_id", "name"))
    selected = f"SELECT doc_id, documents.name, line.position{parts}{columns}"
    selected += f", {_as_written('excerpt')}" * as_excerpt + ", line.ref"
    rest = f"FROM _lines('excerpts', 'written') AS line {_described(metadata, columns, 'page', 'line.position')}"
    query, counting = (
        f"{with_clause(ctes)}{selected}{total}\n{rest}\nORDER BY line.place"
        for total in ("", f", (SELECT count(*) FROM hits) AS {_TOTAL}")
    )
    with source.keeping(hits, values.named_in(hits)) as kept:
        counting = counting.replace(hits, kept, 1)
        found = source.table(counting, **values.named_in(counting))
    if len(found) or not (offset or limit == 0 or sample == 0):
        total = found[_TOTAL][0].as_py() if len(found) else 0
    else:
        [total] = source.column(f"SELECT count(*) FROM ({hits})", **values.named_in(hits))
    table = found.drop_columns(_TOTAL).replace_schema_metadata({"hits": str(total)})
    return source.answered(table, query, values.named_in(query))


def total_of(table: "pa.Table") -> int:
    return int(table.schema.metadata[b"hits"])


def _as_written(column: str) -> str:
    return f"if(line.is_bare, _as_prose(line.{column}), line.{column}) AS {column}"


def _described(metadata: "Metadata", sql: str, hits: str, position: str) -> str:
    """The join that gives hits the `documents` that some SQL reads, with the attributes of their first tokens."""
    if not (attributes := metadata.attributes_in(sql)):
        return "INNER JOIN documents USING (doc_id)"
    described = f"SELECT * RENAME (doc_id AS _doc_id) FROM ({metadata.describing_hits(attributes, hits)})"
    return f"INNER JOIN ({described}) AS documents ON {position} = documents._position"


def _around(width: int, values: Values) -> str:
    if require_whole("width", width) > _WIDEST:
        raise CollocError(f"A window cannot be {width} tokens wide. Choose a width from 0 to {_WIDEST}.")
    reach = values.bind(int(width))
    return f"SELECT *, first_position - {reach} AS starts, last_position + {reach} AS ends FROM page"


def _sort_keys(keys: Sequence[str], metadata: dict[str, str]) -> tuple[list[str], list[str]]:
    """The joins that they need, and the terms of the ORDER BY."""
    from ...database.engine import quoted

    if len(keys) > _MOST_KEYS:
        raise CollocError(f"Lines can be sorted by {_MOST_KEYS} keys. Give fewer.")
    joins, order = [], []
    for number, key in enumerate(map(str.lower, keys), 1):
        if not re.fullmatch(r"node|[lr][1-9][0-9]?", key):
            if (key := key.removeprefix("documents.")) not in metadata:
                known = ", ".join(["L1", "L2", "R1", "R2", "node", *metadata.values()])
                raise CollocError(f"Lines cannot be sorted by {keys[number - 1]!r}. Choose from {known}.")
            column = f"documents.{quoted(metadata[key])}"
            order += [f"_alphabetical({column})", column]
            continue
        if key in metadata:
            hint(f"{key.upper()} sorts by the context. For the metadata, write documents.{metadata[key]}.")
        step = 0 if key == "node" else int(key[1:]) * (-1 if key[0] == "l" else 1)
        joins.append(f"\n    LEFT JOIN _sort_keys('keyed', 'tokens', {step}) AS key_{number} USING (place)")
        order += [f"_alphabetical(key_{number}.sort_key) NULLS FIRST", f"key_{number}.sort_key"]
    return joins, order
