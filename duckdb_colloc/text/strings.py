"""The tokenizer and the case fold for one string at a time. A query costs milliseconds, and these take microseconds.

The token pattern is the SQL's own. `respelled` and `folded` repeat two macros, and tests hold them equal.
"""

import re
import unicodedata
from collections.abc import Callable
from functools import cache, lru_cache

import regex

from . import rules
from .joints import COUNTED_MARKS, marked
from .languages import WITH_DOTLESS_I

_VANISHING = regex.compile(
    "\xad[ \t]*\r?\n[ \t]*(\\pL)|[\xad\u034f\u061c\u200e\u200f\u202a-\u202e\u2060-\u2069\ufeff]|\u0640+(\\p{Arabic})"
)
_APOSTROPHE = regex.compile(r"(\pL\pM*)\u02bc(\pL)|[’‘]")
_PLAIN = dict(zip("\u2010\u2011ﬀﬁﬂﬃﬄﬅﬆ", ("-", "-", "ff", "fi", "fl", "ffi", "ffl", "st", "st"), strict=True))
_FANCY = re.compile(f"[{''.join(_PLAIN)}]")
_LAST_SIGMA = regex.compile(r"(\p{Greek}\pM*)σ(\Z|[^\pL\pM'’.])")
_BLANK_LINE = regex.compile(r"\n[\pZ\p{Cc}\p{Cf}]*\n")


def paragraphs_of(text: str, language: str = "") -> list[list[str]]:
    """The tokens of each paragraph."""
    text = respelled(marked(text.replace("\r\n", "\n").replace("\r", "\n"), language))
    return [_tokens(paragraph) for paragraph in _BLANK_LINE.split(text)]


def respelled(text: str) -> str:
    if text.isascii():
        return text
    text = _APOSTROPHE.sub(r"\1'\2", _VANISHING.sub(r"\1\2", text))
    return unicodedata.normalize("NFC", _FANCY.sub(lambda found: _PLAIN[found[0]], text))


def folded(word: str, language: str = "") -> str:
    if language in WITH_DOTLESS_I:
        word = word.replace("I", "ı")
    if word.isascii():
        return word.lower()
    # DuckDB maps each letter to one other, whatever is around it.
    lower = word.replace("İ", "i").replace("Σ", "σ").lower()
    return _LAST_SIGMA.sub(r"\1ς\2", lower) if "σ" in lower else lower


def _tokens(paragraph: str) -> list[str]:
    tokens = []
    for run in paragraph.split():
        if run.isascii() and run.isalnum():
            tokens.append(run)
        else:
            tokens += tokens_of_run(run)
    return tokens


@lru_cache(maxsize=100_000)
def tokens_of_run(run: str) -> list[str]:
    return [token.translate(COUNTED_MARKS) for token in _token_finder()(run)]


@cache
def _token_finder() -> Callable[[str], list[str]]:
    finder: Callable[[str], list[str]] = regex.compile(rules.for_python(rules.token_pattern())).findall
    return finder
