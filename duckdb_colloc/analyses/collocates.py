from typing import TYPE_CHECKING, Annotated

from . import hints
from .parameters import (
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
from .ranking import Selection, rank_pairs

if TYPE_CHECKING:
    import pyarrow as pa

    from .source import Source


def collocates(
    source: "Source",
    node: Annotated[str, Argument("NODE")],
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
) -> "pa.Table":
    """Rank the words near a word or phrase, best first."""
    selection = Selection(by, confidence, bonferroni, limit, min_count, min_docs, words_only, stop_words)
    source.require_text()
    source = source.for_measure(by)
    call = "collocates($node, $before, $after, $source, $confidence)"
    ranked = rank_pairs(source, call, {"node": node, "before": before, "after": after}, selection, measures, ["w2"])
    if not len(ranked) and limit != 0 and not hints.hint_if_absent(source, node):
        hints.hint_at_no_pairs(source, min_docs, uses_tags=False)
    return ranked
