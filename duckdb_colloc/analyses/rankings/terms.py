from contextlib import ExitStack
from functools import partial
from typing import TYPE_CHECKING, Annotated, Any

from ...errors import CollocError, require_known
from ...output.terminal import hint
from ..core.parameters import (
    CONFIDENCE,
    By,
    Confidence,
    Limit,
    MinCount,
    MinDocs,
    Option,
    Reference,
    ReferenceLanguage,
    StopWords,
    counts_documents,
    require_whole,
)
from .ranking import Selection, words_of

if TYPE_CHECKING:
    import pyarrow as pa

    from ..core.source import Source
    from .term_references import TermReference

MEASURES = ("conservative_log_ratio", "robust_log_ratio", "range_log_ratio", "freq")
# The steps of the macro `terms` are taken one by one, as the reference may be in another file.
_SIGHTINGS = "WITH _marks AS (FROM _marks_for($source, $names)) FROM _term_sightings($source, '_common', '_marks')"
_CANDIDATES = "FROM _term_candidates($sightings, $source, $min_count, $names) WHERE {}"
_BEST = (
    "FROM _best_terms($sightings, '_candidates', '_elsewhere', $source, $confidence, $by, $top_n, $min_docs, $examples)"
)
# A list with a limit first tries only the terms that have one in so many of all the sightings.
_FIRST_RARITY = 200_000


def terms(
    source: "Source",
    reference: Reference = None,
    *,
    reference_language: ReferenceLanguage = None,
    by: By = "conservative_log_ratio",
    confidence: Confidence = CONFIDENCE,
    limit: Limit = None,
    min_count: MinCount = 2,
    min_docs: MinDocs = 1,
    stop_words: StopWords = (),
    names: Annotated[str | None, Option("Names are hidden unless you ask for them.", "hide|only|show")] = None,
    examples: Annotated[int, Option("Sentences for each term.", "N")] = 1,
) -> "pa.Table":
    """Rank the terms of a field: noun phrases of one to four words, in any case, without names or fragments.

    The reference is as for `keywords`. Tags are used where there are some, and plurals are folded where there are
    lemmas. The subset's unit plays no part.
    """
    from ...database.bounds import preload_scipy
    from .term_references import against

    preload_scipy()
    require_known("measure of terms", by, MEASURES)
    selection = Selection(by, confidence, False, limit, min_count, min_docs, False, stop_words, names)
    require_whole("examples", examples)

    def rank(target: "Source", other: "TermReference") -> "pa.Table":
        if other.listed is not None:
            hint("A phrase that the reference does not list has an estimated reference_freq. Its bounds only rank it.")
        with target.engine.lent("_common", other.common_words()):
            try:
                return _ranked(target, other, selection, names or "hide", examples)
            except CollocError as error:
                if names is not None or "Case cannot tell" not in str(error):
                    raise
                hint(f"{error} Until then, names are listed with the terms.")
                return _ranked(target, other, selection, "show", examples)

    ranked = against(source, reference, reference_language, counts_documents(by), rank)
    if not len(ranked) and limit != 0:
        hint("No term is commoner here than in the reference. Lower --min-count or --min-docs, or add text.")
    return ranked


def _ranked(target: "Source", other: "TermReference", selection: Selection, names: str, examples: int) -> "pa.Table":
    from ..models.modelling import budget

    with budget(target.engine), ExitStack() as stack:
        with target.engine.joins_as_written():
            sightings = stack.enter_context(target.stored(_SIGHTINGS, names=names))
        rank = partial(_best, target, other, selection, names, sightings, examples)
        floor = target.engine.value(f"SELECT count(*) FROM {sightings}") // _FIRST_RARITY
        if selection.limit and floor > selection.min_count and not counts_documents(selection.by):
            ranked, sizes = rank(floor)
            if len(ranked) == selection.limit and _is_out_of_reach(target, ranked, floor, sizes, selection):
                return ranked
        return rank(selection.min_count)[0]


def _best(
    target: "Source",
    other: "TermReference",
    selection: Selection,
    names: str,
    sightings: str,
    examples: int,
    min_count: int,
) -> tuple["pa.Table", list[int]]:
    """With the sizes of the two sides, unless there is no candidate."""
    condition, stop_words = selection.word_filter(words_of("replace(word, ' of ', ' ')", 4))
    query = _CANDIDATES.format(condition)
    candidates = target.table(query, sightings=sightings, min_count=min_count, names=names, **stop_words)
    elsewhere = other.counts_of(candidates)
    values: dict[str, Any] = {name: getattr(selection, name) for name in ("confidence", "by", "min_docs")}
    with target.engine.lent("_candidates", candidates), target.engine.lent("_elsewhere", elsewhere):
        query = _BEST + " LIMIT 0" * (selection.limit == 0)
        ranked = target.table(query, sightings=sightings, top_n=selection.limit or 0, examples=examples, **values)
    return ranked, [*candidates["size"][:1].to_pylist(), *elsewhere["size"][:1].to_pylist()]


def _is_out_of_reach(target: "Source", ranked: "pa.Table", floor: int, sizes: list[int], selection: Selection) -> bool:
    """Whether no term under the floor can pass the last row, even if the reference lacks it."""
    query = "SELECT conservative_log_ratio($freq, $n1, $freq, $n, $confidence)"
    best = target.engine.value(query, freq=floor, n1=sizes[0], n=sum(sizes), confidence=selection.confidence)
    return selection.by == "freq" or bool(best < ranked[selection.by][-1].as_py())
