"""Gathers tokens that arrive one by one into batches."""

import unicodedata
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

import numpy as np
import pyarrow as pa

from ..arrays import strings, to_numpy
from .items import MOST_DOCUMENTS_PER_BATCH, Batch
from .limits import LONGEST_TOKEN, long_token

BATCH_TOKENS = 100_000
_BATCH_CHARACTERS = 16_000_000


class Collector:
    def __init__(self, origin: str) -> None:
        self._origin = origin
        self._reset()

    def add(
        self,
        doc_id: int,
        line: int,
        words: Sequence[str],
        annotations: Mapping[str, Sequence[Any]] | None = None,
        opens_sentence: bool = True,
    ) -> Iterator[Batch]:
        """Take a sentence, or its next part, and yield the batch if that fills it."""
        if not words:
            return
        if max(map(len, words)) > LONGEST_TOKEN:
            raise long_token(self._origin, line)
        for name, values in (annotations or {}).items():
            column = self._annotations.setdefault(name, [])
            column += [None] * (len(self._words) - len(column))
            column += values
        if opens_sentence:
            self._sentence_starts.append(len(self._words))
        self._words += words
        self._doc_lengths[doc_id] = self._doc_lengths.get(doc_id, 0) + len(words)
        self._size += sum(map(len, words))
        is_full = len(self._words) >= BATCH_TOKENS or self._size >= _BATCH_CHARACTERS
        if is_full or len(self._doc_lengths) >= MOST_DOCUMENTS_PER_BATCH:
            yield from self.flush()

    def flush(self) -> Iterator[Batch]:
        if not self._words:
            return
        encoded = strings(map(_composed, self._words)).dictionary_encode()
        opens = np.zeros(len(self._words), dtype=bool)
        opens[self._sentence_starts] = True
        annotations = {name: self._column(name, values) for name, values in self._annotations.items()}
        doc_ids, doc_lengths = np.array(list(self._doc_lengths.items())).T
        self._reset()
        yield Batch(encoded.dictionary, to_numpy(encoded.indices), opens, doc_ids, doc_lengths, annotations)

    def _column(self, name: str, values: list[Any]) -> pa.Array:
        values += [None] * (len(self._words) - len(values))
        if name == "head":
            return pa.array(values, pa.int64())
        return pa.array([value and _composed(value) for value in values], pa.large_string())

    def _reset(self) -> None:
        self._words: list[str] = []
        self._size = 0
        self._sentence_starts: list[int] = []
        self._doc_lengths: dict[int, int] = {}
        self._annotations: dict[str, list[Any]] = {}


def _composed(text: str) -> str:
    return unicodedata.normalize("NFC", text)
