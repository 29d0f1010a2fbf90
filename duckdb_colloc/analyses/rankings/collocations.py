from collections.abc import Sequence
from typing import TYPE_CHECKING, Annotated, Any

from ...choices import PairMeasure
from ...errors import CollocError
from ..core import hints
from ..core.calls import call
from ..core.parameters import (
    BY,
    CONFIDENCE,
    Bonferroni,
    Confidence,
    Limit,
    Measures,
    MinCount,
    MinDocs,
    Names,
    Option,
    StopWords,
    WordsOnly,
    require_whole,
)
from ..core.statement import Values
from .ranking import Selection, pair_columns

if TYPE_CHECKING:
    import pyarrow as pa

    from ..core.source import Source

# What `best_pairs` takes NULL for.
_USUAL = {"top_n": 40, "min_count": 1, "min_docs": 1, "words_only": True}


def collocations(
    source: "Source",
    *,
    by: Annotated[PairMeasure | None, BY] = None,
    confidence: Confidence = CONFIDENCE,
    limit: Limit = None,
    min_count: MinCount = 1,
    min_docs: MinDocs = 1,
    words_only: WordsOnly = True,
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
    selection = Selection(by, confidence, limit, min_count, min_docs, words_only, stop_words, names)
    source.require_words()
    kind, columns, values = pair_kind(source, window, pattern, relation), pair_columns(by, measures, source), Values()
    selection.require_documents(source)
    if bonferroni:
        every_pair = call(values, "collocations", source=source.name, **kind)
        selection.correct_for(source, f"SELECT count(*) FROM {every_pair}", values)
    arguments = selection.arguments
    if source.sample.is_whole_corpus and not (kind or arguments["names"]) and arguments["confidence"] == CONFIDENCE:
        # These are the stored scores, and this takes far less time to plan.
        shortened = {name: None for name, usual in _USUAL.items() if arguments[name] == usual}
        ranking = call(values, "best_pairs", **selection.without("confidence") | shortened)
    else:
        ranking = call(values, "collocations", source=source.name, **kind, **arguments)
    ranked = selection.ranking(source, f"SELECT {columns}\nFROM {ranking}", values)
    if not len(ranked) and limit != 0:
        hints.hint_at_no_pairs(source, selection.arguments, bool(pattern or relation), relation)
    return ranked


def pair_kind(
    source: "Source", window: int | None, pattern: str | Sequence[str] | None, relation: str | None
) -> dict[str, Any]:
    """The arguments of `collocations` and `pair_hits` that say what a pair is."""
    if (window, pattern, relation) == (None, None, None):
        return {}
    source.require_text()
    if window is not None:
        if pattern or relation or window == 0:
            raise CollocError("A window is 1 or more tokens wide, and does not go with a pattern or a relation.")
        return {"span": require_whole("window", window)}
    tags = list(pattern.replace(",", " ").split() if isinstance(pattern, str) else pattern or ())
    if pattern is not None and len(tags) != 2:
        raise CollocError(f"A pattern is two tags, such as 'ADJ NOUN' or 'jj* nn*', not {pattern!r}.")
    if relation is not None:
        source.require_dependencies()
    elif "pos" not in source.annotations():
        raise CollocError("This text has no part-of-speech tags. Ingest a tagged or CoNLL-U version.")
    return {"relation": relation, **dict(zip(("first_pos", "second_pos"), tags, strict=False))}
