"""Gathers sentences that arrive as Python lists into batches."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from ...arrays import strings
from ...text.coded import Coded
from ..items import MOST_DOCUMENTS_PER_BATCH, Batch, Mark, PlacedMark
from ..limits import LONGEST_TOKEN, long_token
from ..writing import UNKNOWN_SPACE, spacing_column, spelling_column

BATCH_TOKENS = 100_000
_BATCH_CHARACTERS = 16_000_000


class Writing(NamedTuple):
    """For some tokens: the space before each, each as written, and the marks among them with their places."""

    spaces: list[int]
    written: list[str]
    marks: list[tuple[int, Mark]]


class Collector:
    def __init__(self, origin: str) -> None:
        self.origin = origin
        self._reset()

    def add(
        self, doc_id: int, line: int, sentences: Sequence[Sequence[str]], writing: Writing | None = None
    ) -> Iterator[Batch]:
        """Take some sentences, after yielding the batch if it is full."""
        is_full = len(self._words) >= BATCH_TOKENS or self._size >= _BATCH_CHARACTERS
        if is_full or len(self._doc_lengths) >= MOST_DOCUMENTS_PER_BATCH:
            yield from self.flush()
        first = len(self._words)
        for words in filter(None, sentences):
            if max(map(len, words)) > LONGEST_TOKEN:
                raise long_token(self.origin, line)
            self._sentence_starts.append(len(self._words))
            self._words += words
            self._size += sum(map(len, words))
            self._doc_lengths[doc_id] = self._doc_lengths.get(doc_id, 0) + len(words)
        self._spaces += bytes(writing.spaces) if writing else bytes([UNKNOWN_SPACE]) * (len(self._words) - first)
        if writing:
            self._marks += [(first + place, doc_id, mark) for place, mark in writing.marks]
        if writing and writing.written != self._words[first:]:
            pairs = enumerate(zip(self._words[first:], writing.written, strict=True), first)
            self._written |= {place: written for place, (word, written) in pairs if written != word}

    def write_after(self, text: str) -> None:
        """Text that has no token goes with the last one."""
        place = len(self._words) - 1
        self._written[place] = f"{self._written.get(place, self._words[place])} {text}"

    def flush(self) -> Iterator[Batch]:
        if not self._words:
            return
        words = Coded.of(strings(self._words)).composed()
        opens = np.zeros(len(self._words), dtype=bool)
        opens[self._sentence_starts] = True
        doc_ids, doc_lengths = np.array(list(self._doc_lengths.items())).T
        writing = spacing_column(self._spaces) | spelling_column(len(opens), self._written)
        batch = Batch(*words, opens, doc_ids, doc_lengths, writing, self._marks)
        self._reset()
        yield batch

    def _reset(self) -> None:
        self._words: list[str] = []
        self._size = 0
        self._sentence_starts: list[int] = []
        self._doc_lengths: dict[int, int] = {}
        self._spaces = bytearray()
        self._written: dict[int, str] = {}
        self._marks: list[PlacedMark] = []
