"""Gathers sentences that arrive as Python lists into batches."""

from collections.abc import Iterator, Sequence

import numpy as np

from ...arrays import strings
from ...text.coded import Coded
from ..items import MOST_DOCUMENTS_PER_BATCH, Batch
from ..limits import LONGEST_TOKEN, long_token

BATCH_TOKENS = 100_000
_BATCH_CHARACTERS = 16_000_000


class Collector:
    def __init__(self, origin: str) -> None:
        self._origin = origin
        self._reset()

    def add(self, doc_id: int, line: int, words: Sequence[str]) -> Iterator[Batch]:
        """Take a sentence, and yield the batch if that fills it."""
        if not words:
            return
        if max(map(len, words)) > LONGEST_TOKEN:
            raise long_token(self._origin, line)
        self._sentence_starts.append(len(self._words))
        self._words += words
        self._size += sum(map(len, words))
        self._doc_lengths[doc_id] = self._doc_lengths.get(doc_id, 0) + len(words)
        is_full = len(self._words) >= BATCH_TOKENS or self._size >= _BATCH_CHARACTERS
        if is_full or len(self._doc_lengths) >= MOST_DOCUMENTS_PER_BATCH:
            yield from self.flush()

    def flush(self) -> Iterator[Batch]:
        if not self._words:
            return
        words = Coded.of(strings(self._words)).composed()
        opens = np.zeros(len(self._words), dtype=bool)
        opens[self._sentence_starts] = True
        doc_ids, doc_lengths = np.array(list(self._doc_lengths.items())).T
        self._reset()
        yield Batch(*words, opens, doc_ids, doc_lengths)

    def _reset(self) -> None:
        self._words: list[str] = []
        self._size = 0
        self._sentence_starts: list[int] = []
        self._doc_lengths: dict[int, int] = {}
