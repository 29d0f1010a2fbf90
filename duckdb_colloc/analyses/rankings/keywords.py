from typing import TYPE_CHECKING, Annotated

from ...errors import CollocError, require_known
from ..core.calls import call
from ..core.groups import Groups
from ..core.parameters import (
    CONFIDENCE,
    Bonferroni,
    Confidence,
    Group,
    KeyBy,
    Limit,
    MinCount,
    MinDocs,
    Names,
    Option,
    Reference,
    ReferenceLanguage,
    StopWords,
    WordsOnly,
    require_ngram,
)
from ..core.statement import Values, with_clause
from .ranking import Selection

if TYPE_CHECKING:
    import pyarrow as pa

    from ..core.source import Source

MEASURES = (
    "robust_log_ratio",
    "conservative_log_ratio",
    "range_log_ratio",
    "log_ratio",
    "signed_log_likelihood",
    "freq",
)


def keywords(
    source: "Source",
    reference: Reference = None,
    *,
    by: KeyBy = None,
    confidence: Confidence = CONFIDENCE,
    limit: Limit = None,
    min_count: MinCount = 1,
    min_docs: MinDocs = 1,
    words_only: WordsOnly = True,
    stop_words: StopWords = (),
    bonferroni: Bonferroni = False,
    ngram: Annotated[int, Option("Rank phrases of this many words.", "N")] = 1,
    names: Names = None,
    group: Group = None,
    reference_language: ReferenceLanguage = None,
) -> "pa.Table":
    """Rank the words or phrases that set a text apart, in any case unless a unit is given.

    The reference may be another subset or corpus, or a (word, count) table or file. What both sides have is left out of
    one. With `group`, each group is set against all others, and has its own limit.
    """
    from .references import compared

    if by is not None:
        require_known("keyness measure", by, MEASURES)
    selection = Selection(by, confidence, limit, min_count, min_docs, words_only, stop_words, names)
    ngram, values = require_ngram(ngram), Values()
    source.require_words()
    selection.require_documents(source)
    if group is not None:
        if (reference, reference_language) != (None, None):
            raise CollocError("--group sets each group against the others, and takes no reference. Leave one out.")
        return _of_groups(source, group, ngram, selection, bonferroni)
    with compared(source, reference, reference_language, [ngram]) as sides:
        if bonferroni:
            every_word = call(values, "keywords", *sides.names, ngram=ngram)
            selection.correct_for(sides.target, f"SELECT count(*) FROM {every_word}", values, *sides.others)
        shortened = {"min_count": None if min_count == 1 else min_count, "words_only": words_only and None}
        ranking = call(values, "keywords", *sides.names, ngram=ngram, **selection.arguments | shortened)
        return selection.ranking(sides.target, f"FROM {ranking}", values, *sides.others)


def _of_groups(source: "Source", group: Group, ngram: int, selection: Selection, bonferroni: bool) -> "pa.Table":
    source.require_text()
    groups = Groups.of(source.ignoring_case(), group, ["word", "reference_freq", "docs", "reference_docs", *MEASURES])
    source, values = groups.source, Values()
    if bonferroni:
        every_word = call(values, "ngram_counts", ngram, source.name)
        selection.correct_for(source, f"SELECT {groups.number} * count(*) FROM {every_word}", values)
    arguments = {"source": source.name, "metadata": groups.name, "ngram": ngram, **selection.arguments}
    query = f"{with_clause(groups.ctes)}SELECT {groups.selecting('*')}\n"
    query += f"FROM {call(values, 'group_keywords', 'part', **arguments)}"
    return selection.ranking(source, query, values, groups=groups.number)
