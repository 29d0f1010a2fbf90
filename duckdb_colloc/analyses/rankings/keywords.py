from typing import TYPE_CHECKING, Annotated

from ...errors import require_known
from ..core.parameters import (
    CONFIDENCE,
    Bonferroni,
    By,
    Confidence,
    Group,
    Limit,
    MinCount,
    MinDocs,
    Names,
    Option,
    Reference,
    ReferenceLanguage,
    StopWords,
    WordsOnly,
    counts_documents,
)
from ..core.pruning import NO_FLOOR, pruned
from .by_group import keywords_by_group
from .ranking import Selection, words_of

if TYPE_CHECKING:
    import pyarrow as pa

    from ..core.source import Source
    from .references import Contrast

MEASURES = (
    "conservative_log_ratio",
    "robust_log_ratio",
    "range_log_ratio",
    "log_ratio",
    "signed_log_likelihood",
    "freq",
)
# Many words tie at a bound of 0, and G² orders those.
_TIES = "round(signed_log_likelihood, 9) DESC, word"
# Documents are counted for the likeliest words alone: this many for each row wanted, and for all if that falls short.
CANDIDATES_PER_ROW = 25


def keywords(
    source: "Source",
    reference: Reference = None,
    *,
    by: By = "conservative_log_ratio",
    confidence: Confidence = CONFIDENCE,
    limit: Limit = None,
    min_count: MinCount = 1,
    min_docs: MinDocs = 1,
    words_only: WordsOnly = False,
    stop_words: StopWords = (),
    bonferroni: Bonferroni = False,
    ngram: Annotated[int, Option("Rank phrases of this many words.", "N")] = 1,
    names: Names = None,
    group: Group = None,
    reference_language: ReferenceLanguage = None,
) -> "pa.Table":
    """Rank the words or phrases that set a text apart.

    The reference may be another subset or corpus, or a (word, count) table or file. Against one of its own parts,
    a whole corpus stands for the rest. With `group`, each group is set against all others, and has its own limit.
    Against a language's list, only words are ranked, in lower case.
    """
    from ...database.bounds import preload_scipy
    from .references import contrast

    preload_scipy()
    require_known("keyness measure", by, MEASURES)
    words_only = words_only or reference_language is not None
    selection = Selection(by, confidence, bonferroni, limit, min_count, min_docs, words_only, stop_words, names)
    source.require_words()
    selection.require_documents(source)
    if group is not None:
        return keywords_by_group(source, reference_language or reference, group, ngram, selection)
    with contrast(source, reference, ngram, counts_documents(by), reference_language) as sides:
        if bonferroni:
            query = "SELECT bonferroni($confidence, count(DISTINCT word)) FROM _both_sides"
            selection.confidence = sides.table(query, confidence=selection.confidence).column(0)[0].as_py()
        return _ranked(sides, selection)


def _ranked(sides: "Contrast", selection: Selection) -> "pa.Table":
    by, limit = selection.by, selection.limit
    is_robust = counts_documents(by)
    first = "conservative_log_ratio" if is_robust else by
    condition, parameters = selection.word_filter(words_of("word", sides.ngram))
    is_named = selection.name_filter("word", sides.ngram, "$min_count")
    if selection.wants_names is not None and selection.min_count == 0 and sides.reference:
        elsewhere = selection.name_filter("word", sides.ngram, source="$reference")
        is_named = f"if(freq > 0, {is_named}, {elsewhere})"
    condition += f" AND {is_named}"
    # A robust score lies between 0 and the conservative one, so any word above 0 by that may win.
    is_sure = "conservative_log_ratio > 0" if is_robust else "FALSE"
    query = f"""
        WITH _eligible AS (FROM _keyness('_both_sides', $confidence) WHERE freq >= $min_count AND {condition}),
        _candidates AS MATERIALIZED (
            FROM _eligible WHERE {is_sure}
            UNION ALL (
                FROM _eligible WHERE ({is_sure}) IS NOT TRUE
                ORDER BY {first} DESC NULLS LAST, {_TIES} LIMIT $candidates
            )
        )
        FROM _with_spread('_candidates', $source, $reference, $ngram, $confidence)
        WHERE ($min_docs <= 1 OR docs >= $min_docs) AND _can_rank($by, 1, (docs IS NOT NULL OR freq = 0)::INTEGER)
        ORDER BY {by} DESC NULLS LAST, {first} DESC NULLS LAST, {_TIES} LIMIT $limit
    """
    parameters |= {name: getattr(selection, name) for name in ("by", "confidence", "limit", "min_count", "min_docs")}
    if not (limit and (is_robust or selection.min_docs > 1)):
        return sides.table(query, **parameters, candidates=limit)
    # The words that are left out score 0 at best.
    return pruned(
        lambda floor: sides.table(
            query, **parameters, candidates=None if floor == NO_FLOOR else min(limit * CANDIDATES_PER_ROW, 2**62)
        ),
        0,
        lambda ranked: None if len(ranked) < limit or (is_robust and ranked[by][-1].as_py() < 0) else 0,
        lambda _: NO_FLOOR,
    )
