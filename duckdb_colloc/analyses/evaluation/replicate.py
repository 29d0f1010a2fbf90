from typing import TYPE_CHECKING, Annotated

from ..core.parameters import (
    CONFIDENCE,
    Confidence,
    MinCount,
    Names,
    Option,
    WordsOnly,
    require_confidence,
    require_whole,
    wants_names,
)

if TYPE_CHECKING:
    import pyarrow as pa

    from ..core.source import Source


def replicate(
    source: "Source",
    *,
    top_n: Annotated[int, Option("How many of each measure's best pairs to check; 0 for all.", "N")] = 500,
    confidence: Confidence = CONFIDENCE,
    min_count: MinCount = 1,
    words_only: WordsOnly = False,
    names: Names = None,
) -> "pa.Table":
    """Rank on every other document, and check each measure's best pairs on the rest.

    `recurs` is the share of them that are seen again. For a bound on PMI, `holds` is the share that reach it there.
    """
    source.require_text()
    return source.for_measure("robust_mi").table(
        "FROM replicate($source, $confidence, $top_n, $min_count, $words_only, $names)",
        confidence=require_confidence(confidence),
        top_n=require_whole("top-n", top_n),
        min_count=require_whole("min-count", min_count),
        words_only=bool(words_only),
        names=None if wants_names(names) is None else names,
    )
