"""Work that is too large for memory is dealt into parts by hash, and done a few parts at a time."""

from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from typing import TypeVar

import numpy as np

from ...arrays import Numbers

SCRAMBLE = np.uint64(0x9E3779B97F4A7C15)

Given = TypeVar("Given")
Result = TypeVar("Result")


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
