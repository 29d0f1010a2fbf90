"""Two parts of one corpus, for the analyses that search both."""

from dataclasses import replace
from typing import Any

from ...errors import CollocError
from ..core.part import Part
from ..core.source import Source
from ..core.units import WORD
from .references import REFERENCE, TARGET
from .sides import within_the_corpus


def two_parts(source: Source, reference: Any) -> tuple[Source, Source]:
    """The target and the reference, made alike as for keywords. Without a reference, it is the rest."""
    if reference is None and not source.sample.is_narrowed:
        raise CollocError(
            "A comparison needs two parts. Choose one with --where, and any other with --reference-where."
        )
    if reference is not None and not (isinstance(reference, Part) and reference._pool is source.part._pool):
        raise CollocError(
            "The reference must be a subset of the same corpus. Ingest both texts into one, and give --where."
        )
    target, other = within_the_corpus(source, None if reference is None else reference._sample)
    return replace(target, cte_name=TARGET), replace(other, cte_name=REFERENCE)


def as_typed(side: Source) -> Source:
    """A side is read in lower case, but a query finds what it does in `search`."""
    return side if side.sample.has_unit else side.but(unit=WORD)
