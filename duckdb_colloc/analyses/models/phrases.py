"""Chooses the phrases of a phrase model."""

import math
from numbers import Real
from typing import Any, get_args

import pyarrow as pa

from ...choices import MergingMeasure
from ...database.bounds import preload_scipy
from ...errors import CollocError, require_known
from ...output.terminal import hint
from ...text.joints import WITH_RULES
from ...text.languages import WITH_DOTLESS_I
from ..core.parameters import require_confidence, require_whole
from ..core.source import Source

MEASURES = get_args(MergingMeasure)
_QUERY = """
    FROM phrase_model($source, $confidence, $longest, $min_count, $by, $min_score)
    ORDER BY round({by}, 9) DESC, words
"""


def chosen_phrases(source: Source, by: str, confidence: Any, min_score: Any, min_count: Any, longest: Any) -> pa.Table:
    """The rows of `phrase_model`, best first."""
    preload_scipy()
    require_known("measure of phrases", by, MEASURES)
    if not isinstance(min_score, Real) or math.isnan(min_score):
        raise CollocError(f"min-score cannot be {min_score!r}. Give a number of bits, such as 6.")
    parameters = {
        "confidence": require_confidence(confidence),
        "longest": require_whole("longest", longest),
        "min_count": None if min_count is None else require_whole("min-count", min_count),
        "min_score": float(min_score),
    }
    if not source.engine.rows("FROM _words LIMIT 1"):
        raise CollocError("The training text is empty, so there are no phrases to learn. Ingest some text first.")
    source.require_text()
    table = source.table(_QUERY.format(by=by), by=by, **parameters)
    if not len(table):
        remedy = "Add text, lower --min-score" + ", or choose --by conservative_mi" * (by == "robust_mi")
        hint(f"No phrase reaches {min_score:g} bits of {by}, so the model merges nothing. {remedy}.")
    return table


def language_of_phrases(source: Source) -> str:
    """The one whose rules cut most of the text. Empty if it has none, or if the text is still an older release's."""
    sample = source.sample.as_stored()
    extents = sample.in_documents("_extents") if sample.picks_documents else "FROM _extents"
    query = f"""
        SELECT language, cut_as FROM _languages JOIN ({extents}) USING (doc_id)
        GROUP BY ALL ORDER BY sum(last_position - first_position + 1) DESC, language, cut_as LIMIT 1
    """
    language, cut_as = next(iter(source.engine.rows(query)), ("", None))
    is_stale = cut_as not in (None, language if language in WITH_RULES else "")
    return language if language in ("ja", *WITH_RULES, *WITH_DOTLESS_I) and not is_stale else ""
