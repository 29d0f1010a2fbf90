"""Tells from a model's words how its text was cut, so that new text is cut alike. An ARPA file says no more."""

import pyarrow as pa
import pyarrow.compute as pc

from .joints import BY_CHARACTER, WITH_RULES
from .languages import WITH_DOTLESS_I
from .strings import tokens_of_run


def cut_as(words: pa.Array, commonest: list[str]) -> str:
    """The language to read text as. It is empty where each text must tell its own, as for a model of several."""
    from .identification import identify

    [language] = identify([" ".join(commonest).encode()])
    if language in WITH_DOTLESS_I or _has_chinese_words(words) or _has_kept_marks(words):
        return language if language in (*WITH_RULES, *WITH_DOTLESS_I) else ""
    return BY_CHARACTER if is_by_character(words) else "und"


def is_by_character(words: pa.Array) -> bool:
    return bool(_matching(words, r"^\p{Han}$")) and not _has_chinese_words(words)


def _has_chinese_words(words: pa.Array) -> bool:
    return bool(pc.any(pc.match_substring_regex(words, r"\p{Han}\pL|\pL\p{Han}")).as_py())


def _has_kept_marks(words: pa.Array) -> bool:
    """Whether there is a word such as l' or 21., which only the rules of a language leave whole."""
    marked = _matching(words, r"^[\pL\pN]+['.]$")
    return any(len(tokens_of_run(word)) > 1 and len(tokens_of_run(word.capitalize())) > 1 for word in marked)


def _matching(words: pa.Array, pattern: str) -> list[str]:
    return list(words.filter(pc.match_substring_regex(words, pattern)).to_pylist())
