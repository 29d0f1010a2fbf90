from typing import TYPE_CHECKING, Annotated

from ...errors import CollocError
from ...output.terminal import counted, hint
from ..core import hints
from ..core.parameters import CONFIDENCE, Argument, Limit, MinCount, Names, StopWords, WordsOnly
from .ranking import Selection

if TYPE_CHECKING:
    import pyarrow as pa

    from ..core.source import Source

# With fewer sightings, a word's neighbours are largely chance.
_ENOUGH = 50


def similar(
    source: "Source",
    word: Annotated[str, Argument("WORD")],
    *,
    limit: Limit = None,
    min_count: MinCount = 20,
    words_only: WordsOnly = False,
    stop_words: StopWords = (),
    names: Names = None,
) -> "pa.Table":
    """List the words that are used most as this one is, with the contexts that they share.

    In a context, _ stands for either of the two words, and * for any one token.
    """
    selection = Selection("similarity", CONFIDENCE, False, limit, min_count, 1, words_only, stop_words, names)
    source.require_text()
    source, word = source.but(spread=None), source.in_its_case(word)
    condition, parameters = selection.word_filter(["word"])
    condition += f" AND {selection.name_filter('word', 1, '$min_count')}"
    query = f"""
        WITH _allowed AS (FROM query_table($lexicon) WHERE freq >= $min_count AND {condition})
        FROM _similar_words($word, $ids, $lexicon, '_allowed', $top_n){" LIMIT 0" * (selection.limit == 0)}
    """
    table = source.table(query, **parameters, word=word, min_count=selection.min_count, top_n=selection.limit or 0)
    [freq] = source.column("SELECT count(*) FROM query_table($spelled) WHERE word = $word", word=word)
    if not freq and not hints.hint_if_absent(source, word):
        raise CollocError(f"{word!r} is a phrase. Give one word, or merge phrases first with `learn-phrases`.")
    if 0 < freq < _ENOUGH:
        outcome = "for this list to be trusted" if len(table) else "to compare"
        hint(f"{word!r} occurs {counted(freq, 'time')}, and is too rare {outcome}. That takes about {_ENOUGH}.")
    elif freq and not len(table) and selection.limit != 0:
        hint(f"No word shares a context with {word!r}. Lower --min-count, or use more text.")
    return table
