from typing import TYPE_CHECKING, Annotated, Any

from ...choices import CollocateMeasure
from ...database import catalog
from ...errors import CollocError, require_known
from ..core import hints
from ..core.calls import call
from ..core.groups import Groups
from ..core.parameters import (
    BY,
    CONFIDENCE,
    Argument,
    Bonferroni,
    Confidence,
    Group,
    Limit,
    Measures,
    MinCount,
    MinDocs,
    Names,
    Option,
    OtherPart,
    StopWords,
    WordsOnly,
)
from ..core.statement import Values, with_clause
from .keywords import LOG_RATIOS
from .ranking import COUNTS, Selection, pair_columns

if TYPE_CHECKING:
    import pyarrow as pa

    from ..core.source import Source


def collocates(
    source: "Source",
    node: Annotated[str | None, Argument("NODE")] = None,
    *,
    before: Annotated[int, Option("Tokens before the node.", "N")] = 5,
    after: Annotated[int, Option("Tokens after the node.", "N")] = 5,
    by: Annotated[CollocateMeasure | None, BY] = None,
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
    reference: OtherPart = None,
) -> "pa.Table":
    """Rank the words near a word or phrase, in any case, or near the hits of a query, best first.

    If the query has an @, rank the words that fill that slot, against all the tokens that could. With `group`,
    each group is counted by itself, and has its own limit. With a `reference`, another subset, each side lists the
    words that it has there more than the other does, in any case, by a measure of `keywords`.
    """
    selection = Selection(by, confidence, limit, min_count, min_docs, words_only, stop_words, names)
    if (node is None) == (search is None):
        raise CollocError("Give a word or phrase as the node, or a query with --search, but not both.")
    source.require_text()
    if reference is not None:
        if group is not None or measures:
            raise CollocError("A comparison of two parts takes no --group or --measures. Leave it out.")
        return _of_two_parts(source, reference, node, search, {"before": before, "after": after}, selection, bonferroni)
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
        _explain([source], node, search, selection)
    return ranked


def _of_two_parts(
    source: "Source",
    reference: Any,
    node: str | None,
    search: str | None,
    options: dict[str, Any],
    selection: Selection,
    bonferroni: bool,
) -> "pa.Table":
    from ..patterns.compiler import hits_of
    from .contrast import as_typed, two_parts

    require_known("keyness measure", selection.by or LOG_RATIOS[0], LOG_RATIOS)
    (target, other), values, ctes = two_parts(source, reference), Values(), {}
    for name, side in (("hits", target), ("reference_hits", other)):
        if search is None:
            ctes[f"{name} AS"] = f"FROM {call(values, 'phrase_hits', str(node), source=side.name)}"
        else:
            hits = hits_of(as_typed(side), search, values)
            ctes[f"{name} AS"], options["in_slot"] = hits if hits.slot else hits.as_nodes(), bool(hits.slot)
    options["label"] = search or str(node)

    def ranked_by(**chosen: Any) -> str:
        relations = target.name, other.name, "hits", "reference_hits"
        return f"{with_clause(ctes)}FROM {call(values, 'collocate_difference', *relations, **options, **chosen)}"

    if bonferroni:
        selection.correct_for(target, f"SELECT count(*) FROM ({ranked_by(top_n=0, words_only=False)})", values, other)
    ranked = selection.ranking(target, ranked_by(**selection.arguments), values, other, groups=2)
    if not len(ranked) and selection.limit != 0:
        _explain([as_typed(target), as_typed(other)], node, search, selection)
    return ranked


def _explain(sides: list["Source"], node: str | None, search: str | None, selection: Selection) -> None:
    from ..patterns.reasons import hint_if_no_hits

    hint_if_absent = hints.hint_if_absent if search is None else hint_if_no_hits
    if not any(hint_if_absent(side, str(search or node)) for side in sides):
        hints.hint_at_no_pairs(sides[0], selection.arguments, uses_tags=False)
