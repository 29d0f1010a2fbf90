from typing import TYPE_CHECKING, Annotated

from ...errors import CollocError
from ..core import hints
from ..core.parameters import (
    CONFIDENCE,
    Argument,
    Bonferroni,
    By,
    Confidence,
    Limit,
    Measures,
    MinCount,
    MinDocs,
    Option,
    StopWords,
    WordsOnly,
)
from ..core.statement import Values, with_clause
from .ranking import Selection, rank_pairs

if TYPE_CHECKING:
    import pyarrow as pa

    from ..core.source import Source

# These two take far less time to bind than `_hits` and `hit_collocates`.
_OF_ONE_WORD = """
    SELECT doc_id, sentence_id, position AS first_position, position AS last_position
    FROM query_table($spelled) WHERE word = $node
"""
_WITH_MI = """, counts AS MATERIALIZED (FROM _hit_counts('hits', $before, $after, $ids, $lexicon, $node))
    FROM _with_mi('counts', $confidence)"""
_WITH_EVERY_MEASURE = "FROM hit_collocates('hits', $before, $after, $source, $confidence, $node)"


def collocates(
    source: "Source",
    node: Annotated[str | None, Argument("NODE")] = None,
    *,
    before: Annotated[int, Option("Tokens to the left.", "N")] = 5,
    after: Annotated[int, Option("Tokens to the right.", "N")] = 5,
    by: By = "conservative_mi",
    confidence: Confidence = CONFIDENCE,
    limit: Limit = None,
    min_count: MinCount = 1,
    min_docs: MinDocs = 1,
    words_only: WordsOnly = False,
    stop_words: StopWords = (),
    bonferroni: Bonferroni = False,
    measures: Measures = None,
    search: Annotated[str | None, Option("In place of a node, the hits of a query.", "QUERY")] = None,
) -> "pa.Table":
    """Rank the words near a word or phrase, or near the hits of a query, best first."""
    selection = Selection(by, confidence, bonferroni, limit, min_count, min_docs, words_only, stop_words)
    if (node is None) == (search is None):
        raise CollocError("Give a word or phrase as the node, or a query with --search, but not both.")
    source.require_text()
    source = source.for_measure(by)
    values = Values(before=before, after=after)
    if search is None:
        values["node"] = node = source.in_its_case(str(node))
        is_one_word = source.engine.value("SELECT _is_one_word($node)", node=node)
        found = _OF_ONE_WORD if is_one_word else "FROM _hits($node, $spelled)"
    else:
        from ..patterns.compiler import hits_of

        found, values["node"] = hits_of(source, search, values), search
    hits = with_clause({"hits AS": found})
    scored = _WITH_MI if by in ("conservative_mi", "robust_mi") else _WITH_EVERY_MEASURE
    call = f"({hits}{scored})"
    ranked = rank_pairs(source, call, values.named_in(call), selection, measures, ["w2"], ["node_log_dice"])
    if len(ranked) or limit == 0:
        return ranked
    if search is not None and not source.column(f"{hits}FROM hits LIMIT 1", **values.named_in(hits)):
        hints.hint_at_no_hits(source, search)
    elif node is None or not hints.hint_if_absent(source, node):
        hints.hint_at_no_pairs(source, min_docs, uses_tags=False)
    return ranked
