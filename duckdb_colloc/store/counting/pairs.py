"""Counts the adjacent pairs with their documents and witnesses, as `_count_sightings` would.

A pair of word ids is one integer, and one sort gives all three counts. SQL needs a hash table for each distinct count,
which takes five times as long on 24 million tokens.
"""

from collections.abc import Iterator
from contextlib import closing, contextmanager

import numpy as np
import pyarrow as pa

from ...arrays import Numbers, to_arrow, to_numpy
from ...database.catalog import statement
from ..staging.parts import DealtKeys, in_parallel
from ..staging.tally import tally_sightings
from .text import Slice, StoredText


@contextmanager
def counted_pairs(text: StoredText, after: int) -> Iterator[Iterator[pa.RecordBatch]]:
    """Those of the tokens past a position: id1, id2, n12, n1, n2, docs, and witnesses, which may be 0."""
    listed = text.engine.table(statement("list_witnesses"), after=after)
    doc_ids, ends = (to_numpy(listed[name]) for name in ("doc_id", "ends"))
    with (
        text.by_word_id("SELECT word_id, freq FROM _words", np.uint32) as freq,
        closing(DealtKeys(text.folder, text.last_position - after)) as pairs,
    ):
        id_bits = len(freq).bit_length()

        def rows(keys: Numbers, places: Numbers) -> pa.RecordBatch:
            keys, n12, docs, witnesses = tally_sightings(keys, places, doc_ids)
            id1, id2 = (keys >> id_bits).astype(np.int32), (keys & (1 << id_bits) - 1).astype(np.int32)
            columns = [id1, id2, n12.astype(np.uint32), freq.take(id1), freq.take(id2), docs, witnesses]
            return pa.record_batch([*map(to_arrow, columns)], ["id1", "id2", "n12", "n1", "n2", "docs", "witnesses"])

        slices = text.slices("word_id, _next_id, is_repeated", 0, after)
        for keys, places in in_parallel(lambda tokens: _sightings(tokens, id_bits, ends), slices, text.workers):
            pairs.add(keys, places)
        yield pairs.each_part(rows, text.workers)


def _sightings(tokens: Slice, id_bits: int, witness_ends: Numbers) -> tuple[Numbers, Numbers]:
    """As `tally_sightings` takes them. A pair is where its first token is."""
    positions, is_pair = tokens["position"], tokens["_next_id"] > 0
    keys = np.left_shift(tokens["word_id"], id_bits, dtype=np.int64)
    keys |= tokens["_next_id"]
    low, high = np.searchsorted(witness_ends, positions[[0, -1]])
    stops = np.searchsorted(positions, witness_ends[low : high + 1], side="right")
    places = np.repeat(2 * np.arange(low, high + 1, dtype=np.uint32), np.diff(stops, prepend=0))
    places += tokens["is_repeated"]
    return keys[is_pair], places[is_pair]
