from collections.abc import Sequence
from typing import TYPE_CHECKING, Annotated, Any

from ...errors import CollocError
from ..core import hints
from ..core.parameters import (
    CONFIDENCE,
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
from .ranking import Selection, rank_pairs

if TYPE_CHECKING:
    import pyarrow as pa

    from ..core.source import Source


def collocations(
    source: "Source",
    *,
    by: By = "conservative_mi",
    confidence: Confidence = CONFIDENCE,
    limit: Limit = None,
    min_count: MinCount = 1,
    min_docs: MinDocs = 1,
    words_only: WordsOnly = False,
    stop_words: StopWords = (),
    bonferroni: Bonferroni = False,
    measures: Measures = None,
    window: Annotated[int | None, Option("Pairs up to N tokens apart, not just neighbours.", "N")] = None,
    pattern: Annotated[
        str | Sequence[str] | None, Option("Pairs with these tags, such as 'ADJ NOUN' or 'jj* nn*'.", "'TAG TAG'")
    ] = None,
    relation: Annotated[str | None, Option("Heads and dependents in this relation, such as obj.", "REL")] = None,
) -> "pa.Table":
    """Rank pairs of words, best first.

    They are adjacent, or up to `window` tokens apart, or in a dependency `relation`. `pattern` is two tags.
    The table has every measure, or just `measures`.
    """
    selection = Selection(by, confidence, bonferroni, limit, min_count, min_docs, words_only, stop_words)
    (source.require_words if (window, pattern, relation) == (None, None, None) else source.require_text)()
    source = source.for_measure(by)
    call, arguments = _call(source, window, pattern, relation)
    if call.startswith("collocations(") and selection.confidence == CONFIDENCE and not bonferroni:
        # The view has the same rows, and takes half as long to bind.
        call = "collocations"
    ranked = rank_pairs(source, call, arguments, selection, measures)
    if not len(ranked) and limit != 0:
        hints.hint_at_no_pairs(source, min_docs, bool(pattern or relation), relation)
    return ranked


def _call(
    source: "Source", window: int | None, pattern: str | Sequence[str] | None, relation: str | None
) -> tuple[str, dict[str, Any]]:
    tags = list(pattern.replace(",", " ").split() if isinstance(pattern, str) else pattern or ["*", "*"])
    if len(tags) != 2:
        raise CollocError(f"A pattern is two tags, such as 'ADJ NOUN' or 'jj* nn*', not {pattern!r}.")
    if window is not None:
        if pattern or relation or window == 0:
            raise CollocError("A window is 1 or more tokens wide, and does not go with a pattern or a relation.")
        return "_window_collocations($span, $source, $confidence, $lowest)", {"span": window}
    tagged = {"first": tags[0], "second": tags[1]}
    if relation is not None:
        call = "dependency_collocations($relation, $source, $confidence, $first, $second)"
        return call, tagged | {"relation": relation}
    if pattern is not None:
        return "pattern_collocations($first, $second, $source, $confidence)", tagged
    if source.sample.is_whole_corpus:
        return "collocations($source, $confidence)", {}
    return "_collocations($source, $confidence, $lowest)", {}
