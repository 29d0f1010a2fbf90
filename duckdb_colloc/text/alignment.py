"""Finds tokens in the text that they were cut from, to keep what stands between them and how each was spelled."""

import re
import unicodedata
from collections.abc import Sequence
from functools import cache
from itertools import pairwise

from .strings import respelled

# What stands before a token.
NO_SPACE, SPACE, NEW_PARAGRAPH, UNKNOWN_SPACE = range(4)

_TATWEEL = "\u0640"
# The Penn Treebank's tokenizer writes these for a quotation mark.
_PENN_QUOTES = ("``", "''")
_LETTER = re.compile("[A-Za-z0-9]")
_NEAR = 200
_UP_TO_LAST_SPACE = re.compile(r"(?s).*\s")

# Where each token starts and ends.
Bounds = list[tuple[int, int]]


def respelled_bounds(text: str, tokens: Sequence[str]) -> Bounds:
    """For tokens that have all the visible characters of the text, as `respelled` spells them."""
    bounds, at, owed = [], 0, 0
    for token in tokens:
        while at < len(text) and not _weight(text[at]) and not text.startswith(token, at):
            at += 1
        start = at
        if not owed and text.startswith(token, at):
            at += len(token)
        else:
            owed += sum(map(_weight, token))
            while owed > 0 and at < len(text):
                owed, at = owed - _weight(text[at]), at + 1
        bounds.append((start, at))
    return bounds


def found_bounds(text: str, tokens: Sequence[str]) -> Bounds | None:
    """For any tokenizer, which may leave text out or change its case. None if a token is not in the text."""
    bounds, at, plain = [], 0, _plain(text)
    for token in tokens:
        at += text.startswith(" ", at)
        start, wanted = at, token
        if not text.startswith(token, at):
            wanted = '"' if token in _PENN_QUOTES and text.startswith('"', at) else _plain(token)
            if (start := _find(plain, wanted, at)) < 0:
                return None
        at = start + len(wanted)
        bounds.append((start, at))
    return bounds


def cut_at(text: str, bounds: Bounds) -> tuple[list[int], list[str]]:
    """The space before each token, and the token as written. What lies between two goes to the one it touches."""
    spaces, cuts = [SPACE], [0]
    for (_, end), (start, _) in pairwise(bounds):
        gap = _UP_TO_LAST_SPACE.match(text, end, start) if start > end else None
        spaces.append(SPACE if gap else NO_SPACE)
        cuts.append(gap.end() if gap else start)
    return spaces, [" ".join(text[start:end].split()) for start, end in pairwise([*cuts, len(text)])]


def ink(text: str) -> int:
    """The number of characters that are not white space. No way of cutting a text changes that."""
    return sum(map(len, text.split()))


@cache
def _weight(character: str) -> int:
    """A measure that respelling and composing do not change."""
    if character.isspace() or character == _TATWEEL or unicodedata.category(character) in ("Cc", "Cf"):
        return 0
    return len(unicodedata.normalize("NFD", respelled(character)))


def _plain(text: str) -> str:
    """In lower case and with straight apostrophes, at the same length."""
    return text.replace("İ", "i").lower().replace("ς", "σ").replace("’", "'").replace("‘", "'")


def _find(text: str, token: str, at: int) -> int:
    """A word that was left out may have the token inside it, so a whole word a little later is preferred."""
    start = first = text.find(token, at)
    if first < 0 or not _LETTER.search(text, at, first):
        return first
    while start >= 0 and (_LETTER.match(text, start - 1) or _LETTER.match(text, start + len(token))):
        start = text.find(token, start + 1, first + _NEAR)
    return first if start < 0 or not _LETTER.match(token) else start
