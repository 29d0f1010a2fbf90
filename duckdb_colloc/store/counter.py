"""Counts more keys than fit in memory: it deals them into parts on disk, and tallies each part alone."""

from collections import deque
from collections.abc import Iterator
from concurrent.futures import Future, ThreadPoolExecutor

import numpy as np

from ..arrays import Numbers
from .spool import Spool
from .tally import tally

KEYS_PER_PART = 1_500_000
_SCRAMBLE = np.uint64(0x9E3779B97F4A7C15)


class KeyCounter:
    def __init__(self, folder: str | None, expected_keys: int, workers: int) -> None:
        self._workers = workers
        self._spool: Spool[tuple[Numbers, Numbers, Numbers]] = Spool(folder)
        self._part_bits = min((expected_keys // KEYS_PER_PART).bit_length(), 16)

    def add(self, keys: Numbers, doc_ids: Numbers, doc_lengths: Numbers) -> None:
        if not self._part_bits:
            self._spool.append((keys, doc_ids, doc_lengths))
            return
        scrambled = keys.view(np.uint64) * _SCRAMBLE
        scrambled >>= np.uint64(64 - self._part_bits)
        parts = scrambled.astype(np.uint8 if self._part_bits <= 8 else np.uint16)
        order = np.argsort(parts, kind="stable")
        ends = np.searchsorted(parts.take(order), np.arange(1 << self._part_bits, dtype=parts.dtype), side="right")
        doc_ends = np.cumsum(doc_lengths)
        for part, places in enumerate(np.split(order, ends[:-1])):
            lengths = np.diff(np.searchsorted(places, doc_ends), prepend=0)
            self._spool.append((keys.take(places), doc_ids[lengths > 0], lengths[lengths > 0]), part)

    def counts(self) -> Iterator[tuple[Numbers, Numbers, Numbers]]:
        """Keys, their counts and their numbers of documents. No key comes twice."""
        with ThreadPoolExecutor(self._workers) as pool:
            running: deque[Future[tuple[Numbers, Numbers, Numbers]]] = deque()
            for part in range(1 << self._part_bits):
                running.append(pool.submit(self._tally_part, part))
                if len(running) >= self._workers:
                    yield running.popleft().result()
            yield from (future.result() for future in running)

    def _tally_part(self, part: int) -> tuple[Numbers, Numbers, Numbers]:
        return tally(*map(np.concatenate, zip(*self._spool.read(part), strict=True)))

    def close(self) -> None:
        self._spool.close()
