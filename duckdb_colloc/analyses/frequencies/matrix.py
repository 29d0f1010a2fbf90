"""The items of `frequency` in each document or group, as a sparse matrix or a wide table."""

from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from scipy.sparse import csr_array

from ...arrays import to_arrow, to_numpy
from ...errors import CollocError
from ...output.terminal import hint
from ..core.calls import call
from ..core.groups import Groups
from ..core.parameters import Group
from ..core.source import Source
from ..core.statement import Values, with_clause
from ..rankings.ranking import Selection
from .items import Items

_MOST_WIDE_CELLS = 50_000_000
_SIZES = "(SELECT doc_id, count(*) AS size FROM query_table($source) GROUP BY doc_id)"
_DOCUMENTS = f"SELECT [doc_id], documents.*, size AS tokens FROM documents JOIN {_SIZES} USING (doc_id) ORDER BY doc_id"
_GROUPS = f"""
    SELECT ids, {{}} FROM (
        SELECT part, list(doc_id) AS ids, sum(size)::BIGINT AS tokens
        FROM parts JOIN {_SIZES} USING (doc_id) GROUP BY part
    ) ORDER BY alphabetical(part), part
"""


class Matrix(NamedTuple):
    """`words` names its columns, and `documents` describes its rows."""

    counts: "csr_array[Any]"
    words: list[str]
    documents: pa.Table


def document_term_matrix(source: Source, items: Items, group: Group, ngram: int, selection: Selection) -> Matrix:
    source = replace(source, wants_rows=True).but(spread=None)
    groups = Groups.of(source if items.queries else source.ignoring_case(), group, ["tokens"], keeps_unknown=True)
    source, values, ctes = groups.source, Values(), dict[str, str]()
    runs = items.counted(source, ctes, values) or [{"source": source.name, "ngram": ngram}]
    calls = [f"FROM {call(values, 'document_terms', **run, **selection.without('confidence'))}" for run in runs]
    cells = selection.rows(source, with_clause(ctes) + "\nUNION ALL\n".join(calls), values)
    items.explain(source, cells.group_by("item").aggregate([("freq", "sum")]).rename_columns(["item", "freq"]))
    texts = source.table(with_clause(groups.ctes) + _GROUPS.format(groups.selecting("tokens")) if group else _DOCUMENTS)
    words, ids, cells = cells["item"].unique(), texts[0].combine_chunks(), cells.drop_null()
    rows = pc.list_parent_indices(ids).take(pc.index_in(cells["doc_id"], ids.flatten()))
    places = to_numpy(rows), to_numpy(pc.index_in(cells["item"], words))
    counts = csr_array((to_numpy(cells["freq"]), places), shape=(len(texts), len(words)))
    return Matrix(counts, words.to_pylist(), texts.remove_column(0))


def as_wide_table(matrix: Matrix, limit: int | None) -> pa.Table:
    counts, words, documents = matrix
    if len(documents) * len(words) > _MOST_WIDE_CELLS:
        raise CollocError(
            f"That table would have {len(documents) * len(words):,} counts, and {_MOST_WIDE_CELLS:,} are allowed. Give "
            "--limit or --min-docs, or take the sparse document_term_matrix() in Python."
        )
    if limit and len(words) == limit:
        hint(f"The table has the {limit:,} commonest items. --limit 0 gives all.")
    taken = {name.lower() for name in documents.column_names}
    names = [f"count_of_{word}" if word.lower() in taken else word for word in words]
    columns = map(to_arrow, np.ascontiguousarray(counts.T.toarray()))
    return pa.table([*documents.columns, *columns], [*documents.column_names, *names])
