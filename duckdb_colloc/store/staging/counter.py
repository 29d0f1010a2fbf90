"""Counts more keys than fit in memory: it deals them into parts on disk, and tallies each part alone.

Ingest counts its pairs here, and not in SQL. The word ids are at hand as arrays, a pair of them is one integer, and a
sort gives both the count and the number of documents. SQL would read the tokens back, and needs a second hash table
for `count(DISTINCT doc_id)`, which takes five times as long on 24 million tokens.
"""

from collections.abc import Iterator

import numpy as np

from ...arrays import Numbers
from .parts import deal, in_parallel, part_bits
from .spool import Spool
from .tally import tally

KEYS_PER_PART = 1_500_000


class KeyCounter:
    def __init__(self, folder: str | None, expected_keys: int, workers: int) -> None:
        self._workers = workers
        self._spool: Spool[tuple[Numbers, Numbers, Numbers]] = Spool(folder)
        self._part_bits = part_bits(expected_keys, KEYS_PER_PART)

    def add(self, keys: Numbers, doc_ids: Numbers, doc_lengths: Numbers) -> None:
        doc_ends = np.cumsum(doc_lengths)
        for part, places in enumerate(deal(keys, self._part_bits)):
            lengths = np.diff(np.searchsorted(places, doc_ends), prepend=0)
            self._spool.append((keys.take(places), doc_ids[lengths > 0], lengths[lengths > 0]), part)

    def counts(self) -> Iterator[tuple[Numbers, Numbers, Numbers]]:
        """Keys, their counts and their numbers of documents. No key comes twice."""
        return in_parallel(self._tally_part, range(1 << self._part_bits), self._workers)

    def _tally_part(self, part: int) -> tuple[Numbers, Numbers, Numbers]:
        return tally(*map(np.concatenate, zip(*self._spool.read(part), strict=True)))

    def close(self) -> None:
        self._spool.close()
