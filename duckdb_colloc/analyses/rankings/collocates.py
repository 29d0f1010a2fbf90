from typing import TYPE_CHECKING, Annotated, Any

from ...database import catalog
from ...errors import CollocError
from ..core import hints
from ..core.calls import call
from ..core.groups import Groups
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
from .ranking import COUNTS, Selection, pair_columns

if TYPE_CHECKING:
    import pyarrow as pa

    from ..core.source import Source


def collocates(
    source: "Source",
    node: Annotated[str | None, Argument("NODE")] = None,
    *,
    before: Annotated[int, Option("Tokens to the left.", "N")] = 5,
    after: Annotated[int, Option("Tokens to the right.", "N")] = 5,
    by: By = None,
    confidence: Confidence = CONFIDENCE,
    limit: Limit = None,
    min_count: MinCount = 1,
    min_docs: MinDocs = 1,
    words_only: WordsOnly = True,
    stop_words: StopWords = (),
    bonferroni: Bonferroni = False,
    measures: Measures = None,
    search: Annotated[str | None, Option("In place of a node, the hits of a query.", "QUERY")] = None,
    names: Names = None,
    group: Group = None,
) -> "pa.Table":
    """Rank the words near a word or phrase, in any case, or near the hits of a query, best first.

    If the query has an @, rank the words that fill that slot, against all the tokens that could. With `group`,
    each group is counted by itself, and has its own limit.
    """
    selection = Selection(by, confidence, limit, min_count, min_docs, words_only, stop_words, names)
    if (node is None) == (search is None):
        raise CollocError("Give a word or phrase as the node, or a query with --search, but not both.")
    source.require_text()
    columns, values = pair_columns(by, measures, source, ["node_log_dice"]), Values()
    groups = Groups.of(source, group, [*COUNTS, *catalog.measure_names(), "expected"])
    source, ctes = groups.source, groups.ctes
    where: dict[str, Any] = {"before": before, "after": after, "source": source.name, "groups": groups.name}
    macro, first = "collocates", str(node)
    if search is not None:
        from ..patterns.compiler import hits_of

        hits, macro, first = hits_of(source, search, values), "hit_collocates", "hits"
        ctes |= {"hits AS": hits, "candidates AS": hits.slot} if hits.slot else {"hits AS": hits.as_nodes()}
        where |= {"label": search, "candidates": hits.slot and "candidates"}
    if bonferroni:
        every_word = f"{with_clause(ctes)}SELECT count(*) FROM {call(values, macro, first, **where)}"
        selection.correct_for(source, every_word, values)
    query = f"{with_clause(ctes)}SELECT {groups.selecting(columns)}\n"
    query += f"FROM {call(values, macro, first, **where, **selection.arguments)}"
    ranked = selection.ranking(source, query, values, groups=groups.number)
    if not len(ranked) and limit != 0:
        _explain(source, node, search, selection)
    return ranked


def _explain(source: "Source", node: str | None, search: str | None, selection: Selection) -> None:
    from ..patterns.reasons import has_hits, hint_at_no_hits

    if search is not None and not has_hits(source, search):
        hint_at_no_hits(source, search)
    elif node is None or not hints.hint_if_absent(source, str(node)):
        hints.hint_at_no_pairs(source, selection.arguments, uses_tags=False)
