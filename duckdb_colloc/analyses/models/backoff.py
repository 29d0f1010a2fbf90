"""A back-off model in memory. It looks words up as `_predicted.sql` does, and tests hold the two equal.

A query takes a second to plan and to scan a model. This takes microseconds for a sentence.
"""

from collections.abc import Iterator
from functools import cached_property
from itertools import repeat
from typing import NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from ...arrays import Numbers, strings, to_arrow, to_numpy
from ...text.vocabularies import cut_as

START, END, UNKNOWN = "<s>", "</s>", "<unk>"
_COMMONEST = 60


class BadEntry(Exception):
    def __init__(self, row: int, problem: str) -> None:
        self.row, self.problem = row, problem


class _Order(NamedTuple):
    """An n-gram's key is the place of its context in the order below, times the number of words, plus its last word.
    The keys are sorted. After them comes an entry with no weight, which the place -1 of a missing n-gram finds."""

    keys: Numbers
    log_p: Numbers
    log_backoff: Numbers


class Backoff:
    def __init__(self, words: list[str]) -> None:
        self.id_of = {word: place for place, word in enumerate(words)}
        self.orders: list[_Order] = []

    def add_order(self, ngrams: Numbers, log_p: Numbers, log_backoff: Numbers) -> None:
        """From single words up. `ngrams` has a row of ids for each entry."""
        # A single word's place is its id.
        context = ngrams[:, 0].astype(np.int64) if self.orders else np.zeros(len(ngrams), dtype=np.int64)
        for order, words in zip(self.orders[1:], ngrams.T[1:], strict=False):
            context = self._places(order, context, words)
        if (context < 0).any():
            raise BadEntry(int(context.argmin()), "its words but the last are no entry themselves")
        keys = context * len(self.id_of) + ngrams[:, -1]
        rows = keys.argsort()
        keys = keys[rows]
        if len(repeats := np.flatnonzero(keys[1:] == keys[:-1])):
            raise BadEntry(int(np.maximum(rows[repeats], rows[repeats + 1]).min()), "an earlier entry has its words")
        last = np.iinfo(np.int64).max
        self.orders.append(_Order(np.append(keys, last), np.append(log_p[rows], 0), np.append(log_backoff[rows], 0)))

    def ids(self, words: pa.Array, missing: int) -> Numbers:
        """Once all the model's words are known."""
        # Arrow is faster for each word, and lets other threads run, but it hashes the vocabulary anew.
        if 8 * len(words) < len(self.id_of):
            return np.array([*map(self.id_of.get, words.to_pylist(), repeat(missing))], dtype=np.int32)
        places = pc.index_in(words.cast(pa.large_string()), self._words)
        return to_numpy(places.fill_null(to_arrow(np.array([missing], np.int32))[0]))

    def log_ps(self, ids: Numbers) -> Numbers:
        """Of each word after those before it, in sentences that each start with <s> and end with </s>."""
        is_start = ids == self.id_of[START]
        places, log_p = ids, self.orders[0].log_p[ids]
        for lower, order in zip(self.orders, self.orders[1:], strict=False):
            context = np.where(is_start, -1, np.roll(places, 1))
            places = self._places(order, context, ids)
            log_p = np.where(places >= 0, order.log_p[places], log_p + lower.log_backoff[context])
        return np.where(is_start, 0, log_p)

    def has_capitals(self) -> bool:
        return any(word != word.lower() for word in self.id_of)

    @cached_property
    def cut_as(self) -> str:
        """The language by whose rules its text was cut."""
        commonest = np.argsort(-self.orders[0].log_p[:-1], kind="stable")[:_COMMONEST]
        return cut_as(self._words, self._words.take(to_arrow(commonest)).to_pylist())

    def favours_unknown_words(self) -> bool:
        log_p = self.orders[0].log_p
        return bool(log_p[self.id_of[UNKNOWN]] > np.median(log_p[:-1]))

    def entries(self) -> Iterator[pa.RecordBatch]:
        """The model as SQL has it: words, p, backoff."""
        words, ngrams = self._words, np.zeros((1, 0), dtype=np.int32)
        for order in self.orders:
            context, last = np.divmod(order.keys[:-1], len(words))
            ngrams = np.column_stack([ngrams[context], last.astype(np.int32)])
            starts = to_arrow(np.arange(len(ngrams) + 1) * ngrams.shape[1])
            listed = pa.LargeListArray.from_arrays(starts, words.take(to_arrow(ngrams.ravel())))
            weights = (to_arrow(10 ** logs[:-1]) for logs in (order.log_p, order.log_backoff))
            yield pa.RecordBatch.from_arrays([listed, *weights], ["words", "p", "backoff"])

    @cached_property
    def _words(self) -> pa.Array:
        return strings(self.id_of)

    def _places(self, order: _Order, context: Numbers, words: Numbers) -> Numbers:
        found = np.full(len(words), -1)
        possible = np.flatnonzero(context >= 0)
        keys = context[possible] * len(self.id_of) + words[possible]
        # In order, each search finds in the cache what the one before it read.
        rows = keys.argsort()
        places = order.keys.searchsorted(keys := keys[rows])
        found[possible[rows]] = np.where(order.keys[places] == keys, places, -1)
        return found


def escaped(words: pa.Array) -> pa.Array:
    """As the macro _escaped. It is the same array if no word changes."""
    if not to_numpy(pc.ends_with(words, ">")).any():
        return words
    changed = pc.replace_substring_regex(words, r"^\\*<(s|/s|unk|UNK)>$", r"\\\0", max_replacements=-1)
    return words if changed.equals(words) else changed
