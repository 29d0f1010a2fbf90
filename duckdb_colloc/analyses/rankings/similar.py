from typing import TYPE_CHECKING, Annotated

from ...errors import CollocError
from ...output.terminal import counted, hint
from ..core import hints
from ..core.calls import call
from ..core.parameters import CONFIDENCE, Argument, Limit, MinCount, Names, StopWords, WordsOnly
from ..core.statement import Values
from .ranking import Selection

if TYPE_CHECKING:
    import pyarrow as pa

    from ..core.source import Source

# With fewer sightings, a word's neighbours are largely chance.
_ENOUGH = 50
_FREQUENCY = "SELECT count(*) FROM phrase_hits($word, $source) WHERE first_position = last_position"


def similar(
    source: "Source",
    word: Annotated[str, Argument("WORD")],
    *,
    limit: Limit = None,
    min_count: MinCount = 20,
    words_only: WordsOnly = True,
    stop_words: StopWords = (),
    names: Names = None,
) -> "pa.Table":
    """List the words that are used most as this one is, with the contexts that they share.

    In a context, _ stands for either of the two words, and * for any one token.
    """
    selection, values = Selection(None, CONFIDENCE, limit, min_count, 1, words_only, stop_words, names), Values()
    source.require_text()
    source, word = source.but(spread=None), str(word)
    nearest = call(values, "similar_words", word, source=source.name, **selection.without("confidence", "min_docs"))
    table = selection.rows(source, f"FROM {nearest}", values)
    [freq] = source.column(_FREQUENCY, word=word)
    if not freq and not hints.hint_if_absent(source, word):
        raise CollocError(f"{word!r} is a phrase. Give one word, or merge phrases first with `learn-phrases`.")
    if 0 < freq < _ENOUGH:
        outcome = "for this list to be trusted" if len(table) else "to compare"
        hint(f"{word!r} occurs {counted(freq, 'time')}, and is too rare {outcome}. That takes about {_ENOUGH}.")
    elif freq and not len(table) and selection.limit != 0:
        hint(f"No word shares a context with {word!r}. Lower --min-count, or use more text.")
    return table
