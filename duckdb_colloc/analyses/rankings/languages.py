"""A reference for those who have none: wordfreq's list for a language."""

from typing import TYPE_CHECKING, Any

import pyarrow as pa

from ...errors import CollocError

if TYPE_CHECKING:
    from ..core.source import Source

# wordfreq gives shares, and a bound needs counts. They are taken as those of a corpus of this many words.
WORDS = 10_000_000
# The list has no punctuation, so it is given as much as the target has. Otherwise every word would seem rarer there.
_WITH_PUNCTUATION = """
    SELECT word, round(share * $words)::BIGINT AS freq FROM _shares WHERE share * $words >= 0.5 AND is_word(word)
    UNION ALL
    SELECT '.', coalesce(round($words * (sum(freq) / sum(freq) FILTER (is_word(word)) - 1)), 0)::BIGINT
    FROM word_counts($source)
"""


def language_list(target: "Source", language: str, other_reference: Any) -> pa.Table:
    """Its word and freq."""
    if other_reference is not None:
        raise CollocError("Give a reference or a --reference-language, not both.")
    try:
        import wordfreq
    except ImportError as error:
        raise CollocError(
            '--reference-language needs wordfreq. Run `pip install "duckdb-colloc[languages]"`.'
        ) from error
    if language not in (known := sorted(wordfreq.available_languages())):
        raise CollocError(f"There is no word list for the language {language!r}. Choose from {', '.join(known)}.")
    shares = wordfreq.get_frequency_dict(language)
    with target.engine.lent("_shares", pa.table({"word": list(shares), "share": list(shares.values())})):
        return target.table(_WITH_PUNCTUATION, words=WORDS)
