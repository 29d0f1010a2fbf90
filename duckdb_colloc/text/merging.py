"""Joins the phrases in a list of tokens. sql/public/sources/merge_phrases.sql does the same to a source."""

from collections.abc import Iterable, Sequence
from itertools import compress, count, pairwise


class Merger:
    """Where phrases overlap, the first wins, and then the longest."""

    def __init__(self, phrases: Iterable[Sequence[str]], separator: str) -> None:
        self._joined = {tuple(words): separator.join(words) for words in phrases}
        # For each pair that opens a phrase, the lengths to try, longest first.
        self._lengths: dict[tuple[str, ...], list[int]] = {}
        for words in sorted(self._joined, key=len, reverse=True):
            if len(words) not in (lengths := self._lengths.setdefault(words[:2], [])):
                lengths.append(len(words))

    def merged(self, tokens: list[str]) -> list[str]:
        merged: list[str] = []
        done, lengths = 0, self._lengths
        # Python runs only where a pair opens a phrase.
        for start in compress(count(), map(lengths.__contains__, pairwise(tokens))):
            if start < done:
                continue
            for length in lengths[tokens[start], tokens[start + 1]]:
                if joined := self._joined.get(words := tuple(tokens[start : start + length])):
                    merged += tokens[done:start]
                    merged.append(joined)
                    done = start + len(words)
                    break
        return merged + tokens[done:]
