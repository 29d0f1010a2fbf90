from typing import TYPE_CHECKING, Annotated

from ..core.calls import call
from ..core.parameters import (
    CONFIDENCE,
    Confidence,
    MinCount,
    Names,
    Option,
    WordsOnly,
    require_confidence,
    require_names,
    require_whole,
)
from ..core.statement import Values

if TYPE_CHECKING:
    import pyarrow as pa

    from ..core.source import Source


def replicate(
    source: "Source",
    *,
    top_n: Annotated[int, Option("How many of each measure's best pairs to check; 0 for all.", "N")] = 500,
    confidence: Confidence = CONFIDENCE,
    min_count: MinCount = 1,
    words_only: WordsOnly = True,
    names: Names = None,
) -> "pa.Table":
    """Rank on every other document, and check each measure's best pairs on the rest.

    `recurs` is the share of them that are seen again. For a bound on PMI, `holds` is the share that reach it there.
    """
    source.require_text()
    arguments = {"top_n": require_whole("top-n", top_n), "min_count": require_whole("min-count", min_count)}
    chosen = {
        "confidence": require_confidence(confidence),
        "words_only": bool(words_only),
        "names": require_names(names),
    }
    checked = call(values := Values(), "replicate", source=source.name, **arguments, **chosen)
    return source.result(f"FROM {checked}", **values)
