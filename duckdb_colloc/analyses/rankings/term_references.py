"""What terms are measured against. Unlike that of keywords, it is asked only about the phrases that the target has."""

from collections.abc import Callable
from contextlib import nullcontext
from dataclasses import dataclass
from typing import Any

import pyarrow as pa

from ..core.part import Part
from ..core.source import Source
from ..core.units import WORD
from .languages import language_list
from .references import parts_of_one_corpus, spread_alike, with_enough_documents
from .sides import check_corpora, check_parts

_IMPORTED = "SELECT array_to_string(words, ' ') AS word, freq FROM _imported_ngrams('tokens') WHERE freq > 0"


@dataclass(frozen=True)
class TermReference:
    """A source of any corpus or, if there is one, the frequency list `listed`, which that source serves to read."""

    source: Source
    listed: pa.Table | None = None

    def common_words(self) -> pa.Table:
        return self._table("FROM _common_words_of({})")

    def counts_of(self, candidates: pa.Table) -> pa.Table:
        with self.source.engine.lent("_sought", candidates.select(["id", "forms"])):
            return self._table("FROM _terms_elsewhere('_sought', {})")

    def _table(self, query: str) -> pa.Table:
        if self.listed is None:
            return self.source.table(query.format("$source"))
        with self.source.engine.lent("_reference_list", self.listed):
            return self.source.table(query.format("'_reference_list'"))


def against(
    source: Source, given: Any, language: str | None, is_robust: bool, work: Callable[[Source, TermReference], pa.Table]
) -> pa.Table:
    """`work` gets the target as it is to be counted, and its reference while that is open."""
    source.require_text()
    target = source.but(unit=WORD)

    def with_list(listed: pa.Table) -> pa.Table:
        return work(target.for_measure("robust") if is_robust else target, TermReference(target, listed))

    def with_text(ours: Source, theirs: Source) -> pa.Table:
        ours, theirs = with_enough_documents(ours, theirs.but(unit=WORD), is_robust)
        return work(ours, TermReference(theirs))

    def with_other_corpus(reference: Source) -> pa.Table:
        reference.require_words()
        check_corpora(target, reference)
        if not reference.has_text():
            return with_list(reference.table(_IMPORTED))
        return with_text(target, spread_alike(reference, target))

    if language is not None:
        return with_list(language_list(target, language, given))
    if parts := parts_of_one_corpus(target, given):
        check_parts(*parts)
        return with_text(*parts)
    with nullcontext(given) if isinstance(given, Part) else target.part._open_other(given) as other:
        return other._pool.read(lambda engine: with_other_corpus(Source(engine, other._sample, other)))
