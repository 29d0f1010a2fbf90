from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, Annotated, Any, get_args

from ...choices import TermMeasure
from ...errors import require_known
from ...output.terminal import hint
from ..core.calls import call
from ..core.parameters import (
    CONFIDENCE,
    KEY_BY,
    Confidence,
    Limit,
    MinCount,
    MinDocs,
    Option,
    Reference,
    ReferenceLanguage,
    StopWords,
    require_whole,
)
from ..core.statement import Values
from ..core.units import WORD
from .ranking import Selection

if TYPE_CHECKING:
    import pyarrow as pa

    from ..core.source import Source
    from .references import Comparison

MEASURES = get_args(TermMeasure)


def terms(
    source: "Source",
    reference: Reference = None,
    *,
    reference_language: ReferenceLanguage = None,
    by: Annotated[TermMeasure | None, KEY_BY] = None,
    confidence: Confidence = CONFIDENCE,
    limit: Limit = None,
    min_count: MinCount = 2,
    min_docs: MinDocs = 1,
    stop_words: StopWords = (),
    names: Annotated[str | None, Option("Names are hidden unless you ask for them.", "hide|only|show")] = None,
    examples: Annotated[int, Option("Sentences for each term.", "N")] = 1,
) -> "pa.Table":
    """Rank the terms of a field: noun phrases of one to four words, in any case, without names or fragments.

    The reference is as for `keywords`, or else the word list of the corpus's language. Tags are used where there are
    some, and plurals are folded where there are lemmas. The subset's unit plays no part.
    """
    if by is not None:
        require_known("measure of terms", by, MEASURES)
    selection, values = Selection(by, confidence, limit, min_count, min_docs, None, stop_words, names), Values()
    examples = require_whole("examples", examples)
    with compared_as_written(source, reference, reference_language) as sides:
        ranking = call(values, "terms", *sides.names, examples=examples, **selection.arguments)
        ranked = selection.ranking(sides.target, f"FROM {ranking}", values, *sides.others)
    if not len(ranked) and limit != 0:
        hint("No term is commoner here than in the reference. Lower --min-count or --min-docs, or add text.")
    return ranked


@contextmanager
def compared_as_written(source: "Source", reference: Any, language: str | None) -> Iterator["Comparison"]:
    """Terms are found in the words as they are, on both sides."""
    from ..core.part import Part
    from .references import compared

    source.require_text()
    if reference is None and language is None and not source.sample.is_narrowed:
        language = next(iter(source.languages()), None)
    if isinstance(reference, Part):
        sample = source.but(**vars(reference._sample) | {"unit": WORD, "has_unit": True}).sample
        reference = Part(reference._pool, sample, reference._work, reference._open_other)
    with compared(source.but(unit=WORD, has_unit=True), reference, language, range(1, 5)) as sides:
        yield sides
