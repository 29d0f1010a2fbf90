"""A reference for those who have none: wordfreq's list for a language."""

import logging
from collections import Counter, defaultdict
from types import ModuleType

import pyarrow as pa

from ...errors import CollocError
from ...text.languages import code_of, known_as
from ..core.source import Source

_COUNTS = "SELECT fold_case(word) AS folded, sum(freq)::BIGINT AS freq FROM word_counts($source) WHERE {} GROUP BY 1"
# The list has any other word as it is, and `language_list` estimates those with inner hyphens.
_IS_UNUSUAL = "is_word(word) AND NOT regexp_full_match(word, '[A-Za-z]+|[^-].*-.+')"


def language_shares(given: str, target: Source) -> pa.Table:
    """Each word, with its share of all words. Where the list spells or cuts a word otherwise, it gets the target's."""
    wordfreq = _wordfreq()
    known = sorted(wordfreq.available_languages())
    if not (language := known_as(code_of(given), known)):
        raise CollocError(f"There is no word list for the language {given!r}. Choose from {', '.join(known)}.")
    listed: dict[str, float] = wordfreq.get_frequency_dict(language)
    shares, spellings = dict(listed), defaultdict[str, Counter[str]](Counter)
    for word, freq in _counts(target, _IS_UNUSUAL).items():
        pieces = [word] if word in listed else _pieces(wordfreq, word, language)
        if len(pieces) == 1 and pieces[0] in listed:
            spellings[pieces[0]][word] = freq
        elif share := wordfreq.word_frequency(word, language):
            shares[word] = share
    # The target's spellings of a word divide its share, so that the list stays as large as it was.
    respelled = sorted(entry for entry, used in spellings.items() if used.keys() != {entry})
    as_listed = _counts(target, "fold_case(word) IN (SELECT unnest($words))", words=respelled) if respelled else {}
    for entry in respelled:
        used, share = spellings[entry] | Counter({entry: as_listed.get(entry, 0)}), shares.pop(entry)
        shares |= {word: share * freq / used.total() for word, freq in used.items()}
    # The list keeps a longer elided word with the next one, as in jusqu'à.
    if elided := {word for word in shares if word.endswith("'")}:
        for entry, share in listed.items():
            if (opening := entry[: entry.find("'") + 1]) in elided and opening != entry:
                shares[opening] += share
    return pa.table({"word": list(shares), "share": list(shares.values())})


def _counts(target: Source, condition: str, **parameters: list[str]) -> dict[str, int]:
    return dict(zip(*target.table(_COUNTS.format(condition), **parameters).to_pydict().values(), strict=True))


def _pieces(wordfreq: ModuleType, word: str, language: str) -> list[str]:
    try:
        return list(wordfreq.lossy_tokenize(word, language))
    except ImportError as error:
        raise CollocError(
            f'The word list for {language} is cut by MeCab or jieba. Run `pip install "wordfreq[cjk]"`.'
        ) from error


def _wordfreq() -> ModuleType:
    try:
        import wordfreq
    except ImportError as error:
        raise CollocError(
            'A language\'s word list needs wordfreq. Run `pip install "duckdb-colloc[languages]"`, or give a '
            "--reference."
        ) from error
    # It would announce the loading of its dictionary.
    logging.getLogger("jieba").disabled = True
    return wordfreq
