"""A reference for those who have none: wordfreq's list for a language."""

from collections.abc import Iterable
from types import ModuleType

import pyarrow as pa

from ...errors import CollocError
from ...text.languages import code_of, known_as


def language_shares(given: str, words: Iterable[str]) -> pa.Table:
    """Each word, with its share of all words. Those of the `words` that the list spells or cuts otherwise are in it."""
    wordfreq = _wordfreq()
    known = sorted(wordfreq.available_languages())
    if not (language := known_as(code_of(given), known)):
        raise CollocError(f"There is no word list for the language {given!r}. Choose from {', '.join(known)}.")
    listed = wordfreq.get_frequency_dict(language)
    shares, used = dict(listed), set(words)
    try:
        for word in sorted(used - listed.keys()):
            if share := wordfreq.word_frequency(word, language):
                shares[word] = share
                # Under two spellings, a word would count twice in the size of the list.
                if len(pieces := wordfreq.lossy_tokenize(word, language)) == 1 and pieces[0] not in used:
                    shares.pop(pieces[0], None)
    except ImportError as error:
        raise CollocError(
            f'The word list for {language} is cut by MeCab or jieba. Run `pip install "wordfreq[cjk]"`.'
        ) from error
    return pa.table({"word": list(shares), "share": list(shares.values())})


def _wordfreq() -> ModuleType:
    try:
        import wordfreq
    except ImportError as error:
        raise CollocError(
            'A language\'s word list needs wordfreq. Run `pip install "duckdb-colloc[languages]"`, or give a '
            "--reference."
        ) from error
    return wordfreq
