"""Reads a stop list as people keep one, or takes a language's."""

import os
import re
from collections.abc import Iterable, Iterator

from ...errors import CollocError
from ...output.formulas import without_formula_guard
from ...text.languages import ELIDED, ENCLITIC, code_of, languages_with_stop_words, stop_words

# Snowball's and the shell's. Without a letter after it, the mark is one of a list of punctuation.
_COMMENT = re.compile(r"(?:^|\s)(?:\||#+\s|//)(?=.*[^\W\d_]).*")
_ELISION = re.compile(r"(\w+)['’][aeiouhyàâéèêîôœ]")
_BETWEEN_WORDS = re.compile(r"""[,;|"\[\]]""")


def stop_list(given: Iterable[str] | os.PathLike[str]) -> list[str]:
    if isinstance(given, str) and given.isalpha() and not os.path.exists(given):
        return _of_language(given)
    if isinstance(given, str | os.PathLike):
        from ...readers.inputs.decoding import read_small_text

        return _as_cut({word for line in read_small_text(given).split("\n") for word in _words_in(line)})
    words = list(given)
    if others := [word for word in words if not isinstance(word, str)]:
        raise CollocError(f"The stop word {others[0]!r:.40} is not text. Give a list of strings, or a file.")
    return _as_cut(set(words))


def _as_cut(words: set[str]) -> list[str]:
    """A list has c'est, or as Snowball's does a bare l and il, where French text has the tokens c', l' and -il."""
    elided = set(" ".join(ELIDED.values()).split())
    openings = {found[1] for word in words if (found := _ELISION.match(word.lower()))}
    tied: set[str] = set()
    if words & {"l", "l'", "l’"} and words & {"de", "di"}:
        openings |= words
        tied = {one for one in " ".join(ENCLITIC.values()).split() if one.rpartition("-")[2] in words}
    return sorted(words | tied | {f"{opening}'" for opening in openings & elided})


def _of_language(language: str) -> list[str]:
    if not (words := stop_words(code_of(language))):
        known = ", ".join(languages_with_stop_words())
        raise CollocError(f"{language} is neither a file nor a language with stop words. Those are {known}.")
    return sorted(words)


def _words_in(line: str) -> Iterator[str]:
    for item in _COMMENT.sub("", line).split():
        yield from {item, without_formula_guard(item)}
        if any(map(str.isalpha, item)):
            for word in filter(None, _BETWEEN_WORDS.split(item)):
                # One apostrophe belongs to the word, as in 's.
                yield word[1:-1] if len(word) > 2 and word[0] == word[-1] == "'" else word
