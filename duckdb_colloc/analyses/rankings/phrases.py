from typing import TYPE_CHECKING, Annotated

from ...errors import require_known
from ..core.parameters import (
    CONFIDENCE,
    By,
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
from .ranking import Selection

if TYPE_CHECKING:
    import pyarrow as pa

    from ..core.source import Source

MEASURES = ("conservative_mi", "robust_mi", "robust_log_dice")
_MOST_WORDS = 4
# With a filter, so many rows are ranked for each that is wanted. If that leaves too few, all are.
_ROWS_PER_ROW = 20


def phrases(
    source: "Source",
    *,
    shortest: Annotated[int, Option("The fewest words in a phrase, from 2.", "N")] = 3,
    longest: Annotated[int, Option("The most words in a phrase, up to 4.", "N")] = 4,
    by: By = "conservative_mi",
    confidence: Confidence = CONFIDENCE,
    limit: Limit = None,
    min_count: MinCount = 2,
    min_docs: MinDocs = 1,
    words_only: WordsOnly = False,
    stop_words: StopWords = (),
    names: Names = None,
) -> "pa.Table":
    """Rank phrases of several words, each by its weakest cut."""
    from ...database.bounds import preload_scipy

    preload_scipy()
    require_known("measure of phrases", by, MEASURES)
    selection = Selection(by, confidence, False, limit, min_count, min_docs, words_only, stop_words, names)
    lengths = range(require_whole("shortest", shortest), min(require_whole("longest", longest), _MOST_WORDS) + 1)
    source.require_text()
    source = source.for_measure(by)
    condition, parameters = selection.word_filter([f"coalesce(words[{n + 1}], words[1])" for n in range(_MOST_WORDS)])
    for length in lengths if names else ():
        condition += f" AND (len(words) <> {length} OR {selection.name_filter('phrase', length, '$min_count')})"
    query = f"""
        SELECT phrase, freq, docs, conservative_mi, weakest_split, robust_mi, robust_log_dice
        FROM best_phrases($source, $confidence, $shortest, $longest, $min_count, $by, $top_n, $min_docs)
        WHERE {condition}
        ORDER BY {by} DESC, COLUMNS(lambda name: name = _conservative_twin($by)) DESC, phrase LIMIT $limit
    """
    parameters |= {name: getattr(selection, name) for name in ("by", "confidence", "limit", "min_count", "min_docs")}
    parameters |= {"shortest": shortest, "longest": longest}
    wanted, is_filtered = selection.limit or 0, condition != "TRUE"
    ranked = source.table(query, **parameters, top_n=min(wanted * (_ROWS_PER_ROW if is_filtered else 1), 2**62))
    return source.table(query, **parameters, top_n=0) if is_filtered and len(ranked) < wanted else ranked
