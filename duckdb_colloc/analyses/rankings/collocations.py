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
    Names,
    Option,
    StopWords,
    WordsOnly,
)
from .cautions import hint_at_repeated_pairs
from .ranking import Selection, rank_pairs, scored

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
    names: Names = None,
) -> "pa.Table":
    """Rank pairs of words, best first.

    They are adjacent, or up to `window` tokens apart, or in a dependency `relation`. `pattern` is two tags.
    The table has every measure, or just `measures`.
    """
    selection = Selection(by, confidence, bonferroni, limit, min_count, min_docs, words_only, stop_words, names)
    (source.require_words if (window, pattern, relation) == (None, None, None) else source.require_text)()
    source = source.for_measure(by)
    is_stored = source.sample.is_whole_corpus and selection.confidence == CONFIDENCE and not bonferroni
    call, arguments = _call(source, by, window, pattern, relation, is_stored)
    ranked = rank_pairs(source, call, arguments, selection, measures, recount=_recount(window, pattern, relation))
    if not len(ranked) and limit != 0:
        hints.hint_at_no_pairs(source, min_docs, bool(pattern or relation), relation)
    if window is None and relation is None:
        hint_at_repeated_pairs(source, ranked, by)
    return ranked


def _call(
    source: "Source",
    by: str,
    window: int | None,
    pattern: str | Sequence[str] | None,
    relation: str | None,
    is_stored: bool,
) -> tuple[str, dict[str, Any]]:
    tags = list(pattern.replace(",", " ").split() if isinstance(pattern, str) else pattern or ["*", "*"])
    if len(tags) != 2:
        raise CollocError(f"A pattern is two tags, such as 'ADJ NOUN' or 'jj* nn*', not {pattern!r}.")
    if window is not None:
        if pattern or relation or window == 0:
            raise CollocError("A window is 1 or more tokens wide, and does not go with a pattern or a relation.")
        counts = "_reaching_windows($ids, $lexicon, _valid_span($span), $by, $confidence, $lowest)"
        return _of_counts(counts, by), {"span": window}
    tagged = {"first": tags[0], "second": tags[1]}
    if relation is not None:
        source.require_dependencies()
        sightings = "_dependency_pairs($spelled, $relation, $first, $second)"
        return _of_sightings(sightings, by), tagged | {"relation": relation}
    if pattern is not None:
        if "pos" not in source.annotations():
            raise CollocError("This text has no part-of-speech tags. Ingest a tagged or CoNLL-U version.")
        return _of_sightings("_pattern_pairs($spelled, $first, $second)", by), tagged
    if source.sample.is_whole_corpus:
        # The view has the same rows, and takes far less time to bind.
        return "collocations" if is_stored else "collocations($source, $confidence)", {}
    return _of_counts("_reaching_pairs($ids, $lexicon, $by, $confidence, $lowest)", by), {}


def _recount(window: int | None, pattern: str | Sequence[str] | None, relation: str | None) -> str:
    if relation is not None:
        sightings = "_dependency_pairs('plain_words', $relation, $first, $second)"
    elif pattern is not None:
        sightings = "_pattern_pairs('plain_words', $first, $second)"
    else:
        sightings = f"_near_pairs('plain_words', 'plain_words', 1, {1 if window is None else '$span'})"
    return f"SELECT w1, w2, count(*) AS n12 FROM {sightings} SEMI JOIN _ranked USING (w1, w2) GROUP BY w1, w2"


def _of_sightings(sightings: str, by: str) -> str:
    return _of_counts(f"(WITH sightings AS (FROM {sightings}) FROM _count_linked('sightings'))", by)


def _of_counts(counts: str, by: str) -> str:
    return f"(WITH counts AS MATERIALIZED (FROM {counts}) {scored(by)})"
