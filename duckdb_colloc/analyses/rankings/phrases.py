from typing import TYPE_CHECKING, Annotated, get_args

from ...choices import PhraseMeasure
from ...errors import require_known
from ..core.calls import call
from ..core.parameters import (
    BY,
    CONFIDENCE,
    Confidence,
    Limit,
    MinCount,
    MinDocs,
    Names,
    Option,
    StopWords,
    WordsOnly,
    require_whole,
)
from ..core.statement import Values
from .ranking import Selection

if TYPE_CHECKING:
    import pyarrow as pa

    from ..core.source import Source

MEASURES = get_args(PhraseMeasure)


def phrases(
    source: "Source",
    *,
    shortest: Annotated[int, Option("The fewest words in a phrase, from 2.", "N")] = 3,
    longest: Annotated[int, Option("The most words in a phrase, up to 7.", "N")] = 4,
    by: Annotated[PhraseMeasure | None, BY] = None,
    confidence: Confidence = CONFIDENCE,
    limit: Limit = None,
    min_count: MinCount = 2,
    min_docs: MinDocs = 1,
    words_only: WordsOnly = True,
    stop_words: StopWords = (),
    names: Names = None,
) -> "pa.Table":
    """Rank phrases of several words, each by its weakest cut."""
    if by is not None:
        require_known("measure of phrases", by, MEASURES)
    selection, values = Selection(by, confidence, limit, min_count, min_docs, words_only, stop_words, names), Values()
    lengths = {"shortest": require_whole("shortest", shortest), "longest": require_whole("longest", longest)}
    source.require_text()
    ranking = call(values, "best_phrases", source=source.name, **lengths, **selection.arguments)
    return selection.ranking(source, f"SELECT * EXCLUDE (words, fragment) FROM {ranking}", values)
