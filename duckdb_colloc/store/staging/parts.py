"""Work that is too large for memory is dealt into parts by hash, and done a few parts at a time."""

from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from typing import TypeVar

import numpy as np

from ...arrays import Numbers
from .spool import Spool

SCRAMBLE = np.uint64(0x9E3779B97F4A7C15)
KEYS_PER_PART = 1_500_000
# Each worker holds about 150 MB, and one reading thread cannot feed more of them.
MOST_WORKERS = 4

Given = TypeVar("Given")
Result = TypeVar("Result")


class DealtKeys:
    """More 64-bit keys than fit in memory, each with a number. Equal keys meet in one part."""

    def __init__(self, folder: str | None, expected_keys: int) -> None:
        self._spool: Spool[tuple[Numbers, Numbers]] = Spool(folder)
        self._bits = part_bits(expected_keys, KEYS_PER_PART)

    def add(self, keys: Numbers, numbers: Numbers) -> None:
        for part, places in enumerate(deal(keys, self._bits)):
            self._spool.append((keys.take(places), numbers.take(places)), part)

    def each_part(self, work: Callable[[Numbers, Numbers], Result], workers: int) -> Iterator[Result]:
        def on_part(part: int) -> Result:
            pieces = list(self._spool.read(part)) or [(np.zeros(0, dtype=np.int64),) * 2]
            keys, numbers = map(np.concatenate, zip(*pieces, strict=True))
            del pieces
            return work(keys, numbers)

        return in_parallel(on_part, range(1 << self._bits), workers)

    def close(self) -> None:
        self._spool.close()


def part_bits(items: int, items_per_part: int) -> int:
    """There will be two to this power parts."""
    return min((items // items_per_part).bit_length(), 16)


def deal(keys: Numbers, bits: int) -> list[Numbers]:
    """For each part, the places of its 64-bit keys, in order."""
    scrambled = keys.view(np.uint64) * SCRAMBLE
    scrambled >>= np.uint64(64 - bits)
    parts = scrambled.astype(np.uint8 if bits <= 8 else np.uint16)
    order = np.argsort(parts, kind="stable")
    return np.split(order, np.searchsorted(parts.take(order), np.arange(1, 1 << bits, dtype=parts.dtype)))


def ahead(items: Iterator[Result]) -> Generator[Result, None, None]:
    """Makes each item in another thread, while the one before it is in use."""
    with ThreadPoolExecutor(1) as pool:
        coming = pool.submit(next, items, None)
        while (item := coming.result()) is not None:
            coming = pool.submit(next, items, None)
            yield item


def in_parallel(work: Callable[[Given], Result], items: Iterable[Given], workers: int) -> Iterator[Result]:
    """Results in order. Unlike Executor.map, this runs only `workers` items ahead."""
    with ThreadPoolExecutor(workers) as pool:
        running: deque[Future[Result]] = deque()
        for item in items:
            running.append(pool.submit(work, item))
            if len(running) >= workers:
                yield running.popleft().result()
        yield from (future.result() for future in running)
