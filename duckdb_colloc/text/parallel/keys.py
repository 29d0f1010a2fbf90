"""Text as the aligners see it: each token is a key, which its inflections and its cognates may share."""

import re
from collections.abc import Iterable
from typing import NamedTuple

import numpy as np
from anyascii import anyascii

from ...arrays import Numbers

KEY_LETTERS = 5
# Up to here are Latin, Greek, Cyrillic and Armenian. Other scripts lose too much when they are romanised.
_ALPHABETS_END = "\u058f"
_ALIKE = str.maketrans("kzyj", "ccii")


class Keyed(NamedTuple):
    """Sentence or segment i is keys[starts[i] : starts[i + 1]]."""

    keys: Numbers
    starts: Numbers

    @property
    def sizes(self) -> Numbers:
        return np.diff(self.starts)

    def take(self, firsts: Numbers, stops: Numbers) -> "Keyed":
        """Each run of sentences as one."""
        sizes = self.starts[stops] - self.starts[firsts]
        return Keyed(self.keys[ranges(self.starts[firsts], sizes)], starts_of(sizes))


def starts_of(sizes: Numbers) -> Numbers:
    return np.concatenate([[0], np.cumsum(sizes)])


def ranges(firsts: Numbers, sizes: Numbers) -> Numbers:
    """One after another."""
    starts = starts_of(sizes)
    return np.asarray(np.repeat(firsts - starts[:-1], sizes) + np.arange(starts[-1]))


def plain(word: str) -> str:
    """Without case or accents, and in Latin letters if it is in an alphabet. A number is its digits."""
    if word[0].isdigit():
        return re.sub(r"\W", "", anyascii(word))
    if max(word) > _ALPHABETS_END and word[0].isalpha() and not word[0].isascii():
        return word.lower()
    return (anyascii(word) or word).lower().replace("ph", "f").replace("th", "t").translate(_ALIKE)


def numbered(words: Iterable[str], letters: int | None = KEY_LETTERS) -> Numbers:
    """A number for each plain word, from 0 up. Those that start alike have the same."""
    numbers: dict[str, int] = {}
    return np.array([numbers.setdefault(word[:letters], len(numbers)) for word in words], dtype=np.int64)
