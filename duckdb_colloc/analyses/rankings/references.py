"""What keywords are measured against."""

from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from dataclasses import dataclass, replace
from typing import Any

import pyarrow as pa

from ...errors import CollocError
from ...output.terminal import hint
from ..core.parameters import require_ngram
from ..core.part import Part
from ..core.source import FEWEST_DOCUMENTS, Source, hint_at_passages
from ..core.units import LOWER, WORD
from .languages import language_list
from .sides import check_corpora, check_parts

_LIST = "_reference_list"
_TALLIES = "FROM _tallies_side_by_side($source, $reference, $ngram)"
# The whole corpus's words and pairs are counted already, so only the part needs counting.
_WORDS_AGAINST_THE_REST = """
    SELECT
        if($whole = 'lower_ids', fold_case(word), word) AS word,
        coalesce(in_part, 0) AS freq,
        _words.freq - coalesce(in_part, 0) AS reference_freq
    FROM _words LEFT JOIN (SELECT id, count(*) AS in_part FROM _ids($source) GROUP BY id) ON word_id = id
    WHERE _words.freq > 0
"""
_PAIRS_AGAINST_THE_REST = """
    SELECT w1 || ' ' || w2 AS word, n12 AS freq, -n12 AS reference_freq FROM bigram_counts($source)
    UNION ALL
    SELECT if($whole = 'lower_ids', fold_case(w1) || ' ' || fold_case(w2), w1 || ' ' || w2), 0, n12 FROM _pairs
"""
_TEXT_AS_A_LIST = """
    WITH _terms AS MATERIALIZED (
        SELECT row_number() OVER () AS id, word, sum(freq)::BIGINT AS freq
        FROM _term_tallies($source, $ngram) GROUP BY word
    )
    SELECT word, freq, docs, design_effect, all_docs
    FROM _terms INNER JOIN _term_spread($source, $ngram, '_terms') USING (id)
"""
# The words that the target has are looked up as the list spells them. The rest make up its size.
_AS_THE_TARGET_SPELLS = """
    WITH _forms_here AS MATERIALIZED (SELECT word AS form FROM word_counts($source) WHERE is_word(word)),
    _here AS MATERIALIZED (SELECT form AS word, freq FROM _estimated_counts('_forms_here', '_language'))
    FROM _here
    UNION ALL
    FROM _language WHERE _caseless(word) NOT IN (SELECT _caseless(form) FROM _forms_here)
"""


@dataclass(frozen=True)
class Contrast:
    """`reference` is None where it is a list."""

    target: Source
    reference: Source | None
    ngram: int

    def table(self, query: str, /, **parameters: Any) -> pa.Table:
        """The query may read the tallies `_both_sides`, and use $source, $reference and $ngram."""
        target, reference = self.target, self.reference
        whole = target.but(condition="TRUE", spread=None).sample.whole_view
        tallies = _TALLIES
        if whole and reference and reference.sample == target.sample.complement():
            # A pair may have a token on each side, unless whole documents are chosen.
            if self.ngram == 2 and target.sample.picks_documents:
                tallies = _PAIRS_AGAINST_THE_REST
            elif self.ngram == 1:
                tallies = _WORDS_AGAINST_THE_REST
        query = f"WITH _both_sides AS ({tallies}) FROM ({query})"
        names = {"reference": reference.name if reference else _LIST, "ngram": self.ngram, "whole": whole}
        parameters |= {name: value for name, value in names.items() if f"${name}" in query}
        return target.table(query, *[reference] if reference else [], **parameters)


@contextmanager
def contrast(target: Source, given: Any, ngram: int, is_robust: bool, language: str | None) -> Iterator[Contrast]:
    require_ngram(ngram)
    if language is not None:
        target, listed = _from_language(target, language_list(target, language, given), ngram, is_robust)
    elif parts := parts_of_one_corpus(target, given):
        yield _within_the_corpus(*parts, ngram, is_robust)
        return
    else:
        with nullcontext(given) if isinstance(given, Part) else target.part._open_other(given) as other:
            target, listed = other._pool.read(
                lambda engine: _from_elsewhere(target, Source(engine, other._sample, other), ngram, is_robust)
            )
    with target.engine.lent(_LIST, listed):
        yield Contrast(target, None, ngram)


def parts_of_one_corpus(target: Source, given: Any) -> tuple[Source, Source] | None:
    """The target and the reference, unless that is from elsewhere."""
    if given is None:
        if target.sample.condition == "TRUE":
            raise CollocError(
                "Keywords need a contrast, and so do terms. Choose a part with --where, or give a --reference or a "
                "--reference-language."
            )
        return target, replace(target, sample=target.sample.complement())
    if not (isinstance(given, Part) and given._pool is target.part._pool and target.has_text()):
        return None
    reference = _counted_alike(replace(target, sample=given._sample), target)
    if target.sample.condition == "TRUE":
        rest = given._sample.complement()
        target = target.but(condition=rest.condition, metadata=rest.metadata)
    return target, reference.but(spread=reference.sample.spread or target.sample.spread)


def spread_alike(reference: Source, target: Source) -> Source:
    """For a reference from another corpus."""
    if (spread := target.sample.spread) and reference.sample.spread is None:
        try:
            return reference.narrowed(None, None, spread)
        except CollocError:
            hint(f"The reference has no {spread}, so its documents are counted.")
    return reference


def _from_language(target: Source, listed: pa.Table, ngram: int, is_robust: bool) -> tuple[Source, pa.Table]:
    if ngram > 1:
        raise CollocError("A language's list has single words. For phrases use `terms`, or give a --reference corpus.")
    if target.sample.unit == WORD and target.has_text():
        target = target.but(unit=LOWER)
    elif target.sample.unit != WORD and not target.sample.folds_case:
        hint(f"A language's list has words as inflected, and the target is counted by {target.sample.unit.name}.")
    with target.engine.lent("_language", listed):
        return target.for_measure("robust") if is_robust else target, target.table(_AS_THE_TARGET_SPELLS)


def _within_the_corpus(target: Source, reference: Source, ngram: int, is_robust: bool) -> Contrast:
    check_parts(target, reference)
    return Contrast(*with_enough_documents(target, replace(reference, cte_name="_reference"), is_robust), ngram)


def _from_elsewhere(target: Source, reference: Source, ngram: int, is_robust: bool) -> tuple[Source, pa.Table]:
    """The target as it is to be counted, and the reference as a list."""
    check_corpora(target, reference)
    if not reference.has_text():
        listed = _imported_list(reference, target, ngram)
        return target.for_measure("robust_log_ratio") if is_robust else target, listed
    reference = spread_alike(_counted_alike(reference, target), target)
    target, reference = with_enough_documents(target, reference, is_robust)
    return target, reference.table(_TEXT_AS_A_LIST, ngram=ngram)


def with_enough_documents(target: Source, reference: Source, is_robust: bool) -> tuple[Source, Source]:
    if is_robust and target.sample.spread is None and reference.sample.spread is None:
        for name, side in (("The target", target), ("The reference", reference)):
            if 0 < (documents := side.count_documents()) < FEWEST_DOCUMENTS:
                hint_at_passages(name, documents)
                return target.but(spread="passages") if target.has_text() else target, reference.but(spread="passages")
    return target, reference


def _counted_alike(reference: Source, target: Source) -> Source:
    """By the target's unit, unless the reference has one of its own, and without repeats if the target is."""
    reference = reference.but(skips_repeats=reference.sample.skips_repeats or target.sample.skips_repeats)
    ours, theirs = target.sample, reference.sample
    if theirs.unit == WORD != ours.unit:
        try:
            return reference.narrowed(None, ours.unit.name)
        except CollocError as error:
            raise CollocError(f"In the reference: {error}") from error
    if theirs.unit.name != ours.unit.name:
        hint(f"The target is counted by {ours.unit.name}, and the reference by {theirs.unit.name}.")
    return reference


def _imported_list(reference: Source, target: Source, ngram: int) -> pa.Table:
    unit = target.sample.unit.name
    spelling = "fold_case(word)" if target.sample.unit.is_lower_case else "word"
    if unit.lower() not in ("word", "lower", "lower(word)"):
        hint(f"A frequency list cannot be counted again. It must already be a list by {unit}.")
    query = f"""
        WITH _imported_terms AS (
            SELECT array_to_string(words, ' ') AS word, freq, docs FROM _imported_ngrams('tokens')
            WHERE freq > 0 AND (len(words) = 1 OR $ngram > 1)
        )
        SELECT {spelling} AS word, freq, docs FROM _listed_terms('_imported_terms', $ngram)
    """
    if len(listed := reference.table(query, ngram=ngram)):
        return listed
    if ngram == 1:
        raise CollocError("The reference has no counts of single words. Give a frequency list with word and count.")
    raise CollocError(f"The reference has no counts of {ngram}-grams. Give a list of them, or a corpus.")
