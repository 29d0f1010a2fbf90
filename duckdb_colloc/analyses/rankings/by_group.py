"""`keywords` and `collocates` for every group at once. Each group has its own limit."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from ...database import catalog
from ...errors import CollocError
from ...output.terminal import counted, hint
from ..core.groups import grouped
from ..core.parameters import counts_documents, require_ngram
from ..core.statement import Values, with_clause
from .ranking import Selection, score_columns, words_of

if TYPE_CHECKING:
    import pyarrow as pa

    from ..core.source import Source

_COLUMNS = "word freq reference_freq docs reference_docs robust_log_ratio range_log_ratio w1 w2 n12 n1 n2 n expected"
_SIZES = "SELECT part IS NULL, count(*) FROM ({}) SEMI JOIN _document_sizes($ids) USING (doc_id) GROUP BY part"
_IN_WINDOWS = "FROM _group_hit_counts('hits', $before, $after, {}, $lexicon, 'parts', $node)"
_IN_SLOT = "FROM _group_slot_counts('hits', 'candidates', {}, $lexicon, 'parts', $node)"


def in_groups(source: "Source", group: str, by: str) -> tuple["Source", str]:
    """As `grouped`. Where a group has too few documents for the measure, and no spread was chosen, all get passages."""
    from ..core.source import FEWEST_DOCUMENTS, hint_at_passages

    source.require_text()
    source, column = grouped(source, group, " ".join([_COLUMNS, *catalog.measure_names()]))
    found = list(zip(*source.table(_SIZES.format(source.sample.query_of_parts())).to_pydict().values(), strict=True))
    if not (sizes := [documents for is_unknown, documents in found if not is_unknown]):
        raise CollocError(f"No text has a value for {group}. Choose another --group.")
    if unknown := sum(documents for is_unknown, documents in found if is_unknown):
        hint(f"There is no {group} for {counted(unknown, 'document')}, so no rows are theirs.")
    if counts_documents(by) and source.sample.spread is None and min(sizes) < FEWEST_DOCUMENTS:
        hint_at_passages("The smallest group", min(sizes))
        source = source.but(spread="passages")
    return source, column


def keywords_by_group(source: "Source", reference: Any, group: str, ngram: int, selection: Selection) -> "pa.Table":
    if reference is not None:
        raise CollocError("--group sets each group against the others, and takes no reference. Leave one of them out.")
    source, column = in_groups(source, group, selection.by)
    values = Values(ngram=require_ngram(ngram), min_count=selection.min_count, min_docs=selection.min_docs)
    condition, parameters = selection.word_filter(words_of("word", ngram))
    condition += f" AND greatest(docs, 1) >= $min_docs AND {selection.name_filter('word', ngram, '$min_count')}"
    ctes = {
        "parts AS": source.sample.query_of_parts(),
        "sizes AS": "FROM _term_sizes($ids, $ngram)",
        "parted AS MATERIALIZED": "FROM _sized_parts('sizes', 'parts')",
    }
    if selection.bonferroni:
        terms = "SELECT count(DISTINCT word) FROM _term_tallies($source, $ngram)"
        query = f"{with_clause(ctes)}SELECT bonferroni($confidence, count(DISTINCT part) * ({terms})) FROM parted"
        [selection.confidence] = source.column(query, confidence=selection.confidence, ngram=ngram)
    ctes["eligible AS"] = f"FROM _group_tallies($ids, $lexicon, 'parted', $ngram, $min_count) WHERE {condition}"
    best = f"SELECT * RENAME (part AS {column}) FROM _group_keywords('eligible', 'parted', $by, $top_n, $confidence)"
    return _answer(source, with_clause(ctes) + best, Values(values | parameters), selection)


def collocates_by_group(
    source: "Source",
    column: str,
    of_hits: dict[str, str],
    values: Values,
    selection: Selection,
    measures: Sequence[str] | None,
) -> "pa.Table":
    """`of_hits` has the CTE `hits`, and `candidates` if they have a slot."""
    scores = score_columns(selection.by, measures, ["node_log_dice"])
    counts = _IN_SLOT if "candidates AS" in of_hits else _IN_WINDOWS
    ctes = of_hits | {"parts AS": source.sample.query_of_parts(), "counts AS": counts.format("$ids")}
    if selection.bonferroni:
        query = with_clause(ctes) + "SELECT bonferroni($confidence, count(*)) FROM counts"
        [selection.confidence] = source.column(query, **values.named_in(query), confidence=selection.confidence)
    condition, parameters = selection.word_filter(["w2"])
    joined = "counts"
    if selection.wants_names is not None:
        ctes["plain_ids AS"] = "FROM query_table($ids) ANTI JOIN name_tokens($source) USING (doc_id, position)"
        ctes["plain AS"] = "SELECT part_number, w2, n12 AS plain_n12 " + counts.format("'plain_ids'")
        joined += " LEFT JOIN plain USING (part_number, w2)"
        condition += f" AND _is_name(n12 - coalesce(plain_n12, 0), n12) = {selection.wants_names}"
    ctes["eligible AS MATERIALIZED"] = (
        f"SELECT counts.* FROM {joined} WHERE n12 >= $min_count AND docs >= $min_docs AND {condition}"
    )
    best = f"SELECT part AS {column}, w1, w2, n12, n1, n2, n, docs, {', '.join(scores)}\n"
    best += "FROM _best_of_parts('eligible', $by, $top_n, $confidence)"
    values |= parameters | {"min_count": selection.min_count, "min_docs": selection.min_docs}
    return _answer(source, with_clause(ctes) + best, values, selection)


def _answer(source: "Source", query: str, values: Values, selection: Selection) -> "pa.Table":
    values |= {"by": selection.by, "top_n": selection.limit or 0, "confidence": selection.confidence}
    return source.table(query + " LIMIT 0" * (selection.limit == 0), **values.named_in(query))
