"""The options of `plot`, for editors and type checkers. The command's help says which kind of plot takes which."""

from collections.abc import Sequence
from typing import Any, TypedDict

from ...choices import NameRule, PairMeasure


class PlotOptions(TypedDict, total=False):
    title: str
    xlabel: str
    ylabel: str
    queries: str | Sequence[str]
    by: PairMeasure | None
    confidence: float
    limit: int
    min_count: int
    min_docs: int
    words_only: bool
    ngram: int
    names: NameRule | None
    group: str | Sequence[str] | None
    colour: str | None
    words: int
    shares: bool
    dictionary: Any
    forms: bool
    over: str | None
    gold: Any
