"""Keeps `is_repeated` equal to `_repeats`, which states the rule."""

from collections.abc import Iterator
from contextlib import closing
from functools import partial
from itertools import chain

import numpy as np
import pyarrow as pa

from ...arrays import Numbers, to_arrow
from ...database.catalog import statement
from ..staging.parts import DealtKeys, in_parallel
from ..staging.spool import DiskArray
from ..staging.tally import differs, extents, sums
from .runs import LONGEST_RUN, Sieve, runs_in
from .text import Slice, StoredText

_PUNCTUATION = "SELECT word_id, 1 FROM _wording('_words') WHERE NOT is_wording"
_MOST_SIEVE_BITS = 26
_REFRAIN_TOKENS = 100
# Of a longer sentence, just the copies are repeated.
_SENTENCE_WORDS, _SENTENCE_TOKENS = 100, 10_000


def mark_repeats(text: StoredText, after: int) -> None:
    """In the tokens past a position. The marks before it do not depend on those."""
    engine = text.engine
    engine.task = "Finding repeated text"
    with (
        text.by_word_id(_PUNCTUATION, np.uint8) as is_punctuation,
        closing(DiskArray(text.folder, 2 * (text.last_position - after + 1), np.uint8)) as by_position,
    ):
        # Of the later runs that start at each new position: how far they reach, and how far back a near copy is.
        reaches, distances = np.split(by_position.numbers, 2)
        with closing(DealtKeys(text.folder, text.last_position)) as runs:
            for fingerprints, places in _runs_to_compare(text, after, is_punctuation):
                runs.add(fingerprints, places)
            for first, reach, distance in runs.each_part(partial(_later_runs, after=after), text.workers):
                np.maximum.at(reaches, first - after, reach)
                np.maximum.at(distances, first - after, distance)

        def wrong_marks(tokens: Slice) -> pa.RecordBatch:
            at_tokens = (values.take(tokens["position"] - after, mode="clip") for values in (reaches, distances))
            is_wording = is_punctuation.take(tokens["word_id"]) == 0
            is_wrong = _repeated(tokens["sentence_id"], is_wording, *at_tokens) != tokens["is_repeated"]
            own = slice(tokens.own.start, tokens.own.stop)
            return _in_blocks(tokens["position"][own][is_wrong[own]])

        slices = text.slices(
            "sentence_id, word_id, is_repeated", _SENTENCE_TOKENS + LONGEST_RUN + _REFRAIN_TOKENS, after
        )
        blocks = list(in_parallel(wrong_marks, slices, text.workers))
    if any(map(len, blocks)):
        with engine.lent("_wrong_marks", pa.Table.from_batches(blocks)), engine.joins_as_written():
            engine.rows(statement("mark_repeats"), after=after)


def _repeated(sentence_ids: Numbers, is_wording: Numbers, reaches: Numbers, distances: Numbers) -> Numbers:
    firsts = np.flatnonzero(reaches)
    near = distances.take(firsts)
    firsts = firsts[(near == 0) | (sentence_ids.take(firsts - near, mode="clip") != sentence_ids.take(firsts))]
    stops = np.zeros(len(reaches), dtype=np.int32)
    stops[firsts] = firsts + reaches.take(firsts) + 1
    is_copy = np.maximum.accumulate(stops) > np.arange(len(stops), dtype=np.int32)

    starts, ends = extents(sentence_ids)
    lengths, words = ends - starts + 1, sums(is_wording, starts)
    is_long = (words > _SENTENCE_WORDS) | (lengths > _SENTENCE_TOKENS)
    is_mostly_copy = (2 * sums(is_copy & is_wording, starts) > words) | (words == 0) & is_copy.take(starts)
    repeated: Numbers = np.where(np.repeat(is_long, lengths), is_copy, np.repeat(is_mostly_copy, lengths))
    return repeated


def _in_blocks(positions: Numbers) -> pa.RecordBatch:
    starts = np.flatnonzero(differs(positions >> 6))
    bits = np.bitwise_or.reduceat(np.uint64(1) << (positions & 63).view(np.uint64), starts)
    return pa.record_batch([to_arrow(positions.take(starts) >> 6), to_arrow(bits)], ["block", "bits"])


def _runs_to_compare(text: StoredText, after: int, is_punctuation: Numbers) -> Iterator[tuple[Numbers, Numbers]]:
    """All the new runs, and the old ones whose fingerprints start as one of those does.

    A run's place has its first position and its reach in one number.
    """
    sieve_bits = min((text.last_position - after).bit_length() + 8, _MOST_SIEVE_BITS)
    sieve, shift = np.zeros(1 << sieve_bits, dtype=bool), np.uint64(64 - sieve_bits)

    def placed(tokens: Slice, is_wanted: Sieve) -> list[tuple[Numbers, Numbers]]:
        kinds = runs_in(tokens, is_punctuation.take(tokens["word_id"]) == 0, is_wanted)
        return [(keys, tokens["position"].take(first) * LONGEST_RUN + (last - first)) for keys, first, last in kinds]

    def runs_between(low: int, high: int, is_wanted: Sieve) -> Iterator[tuple[Numbers, Numbers]]:
        slices = text.slices("doc_id, sentence_id, word_id", LONGEST_RUN, low, high)
        return chain.from_iterable(in_parallel(partial(placed, is_wanted=is_wanted), slices, text.workers))

    for fingerprints, places in runs_between(after, text.last_position, lambda _: True):
        if after:
            sieve[fingerprints >> shift] = True
        yield fingerprints, places
    yield from runs_between(0, after, lambda fingerprints: sieve.take((fingerprints >> shift).view(np.int64)))


def _later_runs(fingerprints: Numbers, places: Numbers, after: int) -> tuple[Numbers, Numbers, Numbers]:
    """Where each starts, its reach, and the distance from the one before if that may be a refrain, or else 0."""
    shared = _maybe_shared(fingerprints)
    fingerprints, places = fingerprints[shared], places[shared]
    is_in_order = np.where(differs(fingerprints)[1:], fingerprints[1:] > fingerprints[:-1], places[1:] > places[:-1])
    if not is_in_order.all():
        order = np.lexsort((places, fingerprints))
        fingerprints, places = fingerprints[order], places[order]
    first, reach = np.divmod(places, LONGEST_RUN)
    later = np.flatnonzero(~differs(fingerprints) & (first > after))
    distance = first[later] - first[later - 1]
    return first[later], reach[later].astype(np.uint8), (distance * (distance <= _REFRAIN_TOKENS)).astype(np.uint8)


def _maybe_shared(fingerprints: Numbers) -> Numbers:
    """The indices of those whose high bits another has too. With the index in the low bits, a plain sort finds them."""
    index_bits = len(fingerprints).bit_length()
    # Most are alone in their cell of a table, and need no sorting.
    cells = (fingerprints.view(np.uint64) >> np.uint64(62 - index_bits)).view(np.int64)
    table, indices = np.empty(4 << index_bits, dtype=np.int32), np.arange(len(cells), dtype=np.int32)
    table[cells] = indices
    holders = table.take(cells)
    is_crowded = holders != indices
    is_crowded[holders[is_crowded]] = True
    crowded = np.flatnonzero(is_crowded)

    low_bits = np.uint64((1 << index_bits) - 1)
    packed = fingerprints.take(crowded).view(np.uint64) & ~low_bits | crowded.view(np.uint64)
    packed.sort()
    is_shared = ~differs(packed | low_bits)
    is_shared[:-1] |= is_shared[1:]
    shared: Numbers = (packed[is_shared] & low_bits).view(np.int64)
    return shared
