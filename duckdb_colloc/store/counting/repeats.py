"""Keeps `is_repeated` equal to `_repeats`. Its slow step, finding the runs that occurred earlier, is done here."""

from collections.abc import Iterator
from contextlib import closing
from functools import partial

import numpy as np
import pyarrow as pa

from ...arrays import Numbers, to_arrow
from ...database.catalog import statement
from ..staging.parts import DealtKeys, in_parallel
from ..staging.tally import differs
from .runs import Sieve, runs_in
from .text import MARGIN, Slice, StoredText

_COLUMNS = "doc_id, sentence_id, word_id"
_PUNCTUATION = "SELECT word_id, 1 FROM _wording('_words') WHERE NOT is_wording"
_MOST_SIEVE_BITS = 26


def mark_repeats(text: StoredText, after: int) -> None:
    """In the tokens past a position. The marks before it do not depend on those."""
    engine = text.engine
    engine.task = "Finding repeated text"
    with closing(DealtKeys(text.folder, text.last_position)) as runs:
        with text.by_word_id(_PUNCTUATION, np.uint8) as is_punctuation:
            for fingerprints, places in _runs_to_compare(text, after, is_punctuation):
                runs.add(fingerprints, places)
        with engine.streamed("_later", runs.each_part(partial(_later_runs, after=after), text.workers)):
            engine.rows("CREATE TEMP TABLE _found_runs AS FROM _later")
    engine.script(statement("mark_repeats"), after=after)


def _runs_to_compare(text: StoredText, after: int, is_punctuation: Numbers) -> Iterator[tuple[Numbers, Numbers]]:
    """All the new runs, and the old ones whose fingerprints start as one of those does.

    A run's place has its first position and its reach in one number.
    """
    sieve_bits = min((text.last_position - after).bit_length() + 8, _MOST_SIEVE_BITS)
    sieve, shift = np.zeros(1 << sieve_bits, dtype=bool), np.uint64(64 - sieve_bits)

    def placed(tokens: Slice, is_wanted: Sieve) -> tuple[Numbers, Numbers]:
        fingerprints, first, last = runs_in(tokens, is_punctuation.take(tokens["word_id"]) == 0, is_wanted)
        return fingerprints, tokens["position"].take(first) * MARGIN + (last - first)

    new = partial(placed, is_wanted=lambda _: True)
    for fingerprints, places in in_parallel(new, text.slices(_COLUMNS, after), text.workers):
        if after:
            sieve[fingerprints >> shift] = True
        yield fingerprints, places
    old = partial(placed, is_wanted=lambda fingerprints: sieve.take((fingerprints >> shift).view(np.int64)))
    yield from in_parallel(old, text.slices(_COLUMNS, 0, after), text.workers)


def _later_runs(fingerprints: Numbers, places: Numbers, after: int) -> pa.RecordBatch:
    shared = _maybe_shared(fingerprints)
    fingerprints, places = fingerprints[shared], places[shared]
    is_in_order = np.where(differs(fingerprints)[1:], fingerprints[1:] > fingerprints[:-1], places[1:] > places[:-1])
    if not is_in_order.all():
        order = np.lexsort((places, fingerprints))
        fingerprints, places = fingerprints[order], places[order]
    first, reach = np.divmod(places, MARGIN)
    later = np.flatnonzero(~differs(fingerprints) & (first > after))
    columns = {
        "first_position": first[later],
        "last_position": first[later] + reach[later],
        "earlier_position": first[later - 1],
    }
    return pa.RecordBatch.from_pydict({name: to_arrow(numbers) for name, numbers in columns.items()})


def _maybe_shared(fingerprints: Numbers) -> Numbers:
    """The indices of those whose high bits another has too. With the index in the low bits, a plain sort finds them."""
    low_bits = np.uint64((1 << len(fingerprints).bit_length()) - 1)
    packed = fingerprints.view(np.uint64) & ~low_bits
    packed |= np.arange(len(packed), dtype=np.uint64)
    packed.sort()
    is_shared = ~differs(packed | low_bits)
    is_shared[:-1] |= is_shared[1:]
    indices: Numbers = (packed[is_shared] & low_bits).astype(np.intp)
    return indices
