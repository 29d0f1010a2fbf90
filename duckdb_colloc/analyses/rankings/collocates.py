from typing import TYPE_CHECKING, Annotated

from ...errors import CollocError
from ..core import hints
from ..core.parameters import (
    CONFIDENCE,
    Argument,
    Bonferroni,
    By,
    Confidence,
    Group,
    Limit,
    Measures,
    MinCount,
    MinDocs,
    Names,
    Option,
    StopWords,
    WordsOnly,
)
from ..core.statement import Values, with_clause
from .by_group import collocates_by_group, in_groups
from .ranking import Selection, rank_pairs, scored

if TYPE_CHECKING:
    import pyarrow as pa

    from ..core.source import Source

_IN_WINDOWS = "FROM _hit_counts('hits', $before, $after, $ids, $lexicon, $node)"
_IN_SLOT = "FROM _slot_counts('hits', 'candidates', $ids, $lexicon, $node)"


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
    names: Names = None,
    group: Group = None,
) -> "pa.Table":
    """Rank the words near a word or phrase, or near the hits of a query, best first.

    If the query has an @, rank the words that fill that slot, against all the tokens that could. With `group`,
    each group is counted by itself, and has its own limit.
    """
    selection = Selection(by, confidence, bonferroni, limit, min_count, min_docs, words_only, stop_words, names)
    if (node is None) == (search is None):
        raise CollocError("Give a word or phrase as the node, or a query with --search, but not both.")
    source.require_text()
    source, column = (source.for_measure(by), "") if group is None else in_groups(source, group, by)
    values = Values(before=before, after=after)
    counts = _IN_WINDOWS
    if search is None:
        values["node"] = node = source.in_its_case(str(node))
        is_one_word = source.engine.value("SELECT _is_one_word($node)", node=node)
        ctes = {"hits AS": _of_one_word(source, node, values) if is_one_word else "FROM _hits($node, $spelled)"}
    else:
        from ..patterns.compiler import hits_of
        from ..patterns.reasons import has_hits, hint_at_no_hits

        hits, values["node"] = hits_of(source, search, values), search
        ctes = {"hits AS": hits, "candidates AS": hits.slot} if hits.slot else {"hits AS": hits.as_nodes()}
        counts = _IN_SLOT if hits.slot else counts
    if group is None:
        ranked = _ranked(source, ctes, counts, values, selection, measures)
    else:
        ranked = collocates_by_group(source, column, ctes, values, selection, measures)
    if len(ranked) or limit == 0:
        return ranked
    if search is not None and not has_hits(source, search):
        hint_at_no_hits(source, search)
    elif node is None or not hints.hint_if_absent(source, node):
        hints.hint_at_no_pairs(source, min_docs, uses_tags=False)
    return ranked


def _ranked(
    source: "Source", ctes: dict[str, str], counts: str, values: Values, selection: Selection, measures: Measures
) -> "pa.Table":
    call = f"({with_clause(ctes | {'counts AS MATERIALIZED': counts})}{scored(selection.by)})"
    recount = with_clause(ctes) + counts.replace("$ids", "'plain_ids'")
    return rank_pairs(
        source, call, values.named_in(call), selection, measures, ["w2"], ["node_log_dice"], recount=recount
    )


def _of_one_word(source: "Source", word: str, values: Values) -> str:
    """This takes far less time to bind than `_hits`."""
    from ..patterns.regexes import Opening
    from ..patterns.vocabulary import Vocabulary

    hits = "SELECT doc_id, sentence_id, position AS first_position, position AS last_position FROM query_table"
    if not source.sample.has_ids:
        return f"{hits}($spelled) WHERE word = $node"
    return f"{hits}($ids) WHERE id IN ({Vocabulary(source, values).ids_where('word = $node', [Opening(word, True)])})"
