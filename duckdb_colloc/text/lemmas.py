"""Lemmas from simplemma's dictionaries, for each word by itself."""

from collections.abc import Iterable

import regex

from ..errors import CollocError
from .languages import known_as

# Each word of these is its own lemma.
_UNINFLECTED = ("zh", "yue", "th", "lo", "km", "vi")
# simplemma would spell out a number, as in 1990s, and takes longest over what is no word.
_IS_WORD = regex.compile(r"['-]?\pL[\pL\pM\p{Cf}'’·-]*").fullmatch


def has_lemmas(language: str) -> bool:
    return language in _UNINFLECTED or bool(_dictionary(language))


def lacking(languages: Iterable[str]) -> CollocError:
    if not (named := ", ".join(sorted(filter(None, languages)))):
        return CollocError("Lemmas need a language, and the text does not show one. Ingest it with --language.")
    return CollocError(f"The model lemmas has no dictionary for the language {named}. Name a spaCy model for it.")


def lemmas_of(words: list[str], language: str) -> list[str]:
    """A word that the dictionary lacks is its own lemma."""
    import simplemma

    if not (code := _dictionary(language)):
        return words
    lemmatize = simplemma.Lemmatizer(cache_max_size=0).lemmatize
    return [lemmatize(word, code) if _IS_WORD(word) else word for word in words]


def _dictionary(language: str) -> str:
    from simplemma.strategies.dictionaries.dictionary_factory import SUPPORTED_LANGUAGES

    return known_as(language, SUPPORTED_LANGUAGES)
