"""Pairs the marks of consecutive batches into spans, which may reach from one batch into another."""

import re
from collections import defaultdict
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from .items import SENTENCE, TURN, Batch, Open


class Span(NamedTuple):
    """Its tokens are counted from 1, through all batches."""

    first: int
    last: int
    doc_id: int
    mark: Open


@lru_cache(maxsize=10_000)
def column_name(kind: str, attribute: str) -> str:
    name = attribute.lower()
    return re.sub(r"\W", "_", name if name.partition("_")[0] == "speaker" else f"{kind.lower()}_{name}")


class SpanFinder:
    """Give it every batch in order, and then call `close_all`. `found` gathers the spans that have ended."""

    def __init__(self) -> None:
        self.found: list[Span] = []
        self._open: dict[str, list[tuple[int, Open]]] = defaultdict(list)
        self._tokens = self._doc_id = self._doc_end = 0
        self._ends_at_break = False

    def take(self, batch: Batch) -> None:
        """Also starts a sentence of the batch wherever a mark of a turn or of a sentence stands."""
        breaks = [0] * self._ends_at_break
        ends = self._tokens + np.cumsum(batch.doc_lengths)
        self._note_end(batch, ends)
        for place, doc_id, mark in batch.marks:
            if doc_id != self._doc_id:
                self.close_all()
                self._doc_id = doc_id
                self._note_end(batch, ends)
            before, opened = self._tokens + place, self._open[mark.kind]
            if mark.kind in (TURN, SENTENCE):
                breaks.append(place)
            if opened and (mark.kind == TURN or not isinstance(mark, Open)):
                self._close(*opened.pop(), before)
            if isinstance(mark, Open):
                opened.append((before + 1, mark))
        size = len(batch.indices)
        if breaks:
            opens = np.append(batch.opens_sentence, False)
            opens[breaks] = True
            batch.opens_sentence, self._ends_at_break = opens[:size], bool(opens[size])
        self._tokens += size

    def close_all(self) -> None:
        for opened in self._open.values():
            for first, mark in opened:
                self._close(first, mark, self._doc_end)
        self._open.clear()

    def _close(self, first: int, mark: Open, last: int) -> None:
        if first <= last:
            self.found.append(Span(first, last, self._doc_id, mark))

    def _note_end(self, batch: Batch, ends: np.ndarray) -> None:
        place = batch.doc_ids.searchsorted(self._doc_id, side="right") - 1
        if place >= 0 and batch.doc_ids[place] == self._doc_id:
            self._doc_end = int(ends[place])
