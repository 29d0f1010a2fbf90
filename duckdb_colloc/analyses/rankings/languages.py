"""A reference for those who have none: wordfreq's list for a language."""

import pyarrow as pa

from ...errors import CollocError


def language_shares(language: str) -> pa.Table:
    """Each word, with its share of all words."""
    try:
        import wordfreq
    except ImportError as error:
        raise CollocError(
            '--reference-language needs wordfreq. Run `pip install "duckdb-colloc[languages]"`.'
        ) from error
    if language not in (known := sorted(wordfreq.available_languages())):
        raise CollocError(f"There is no word list for the language {language!r}. Choose from {', '.join(known)}.")
    shares = wordfreq.get_frequency_dict(language)
    return pa.table({"word": list(shares), "share": list(shares.values())})
