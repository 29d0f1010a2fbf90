"""Splits text on all cores, and keeps the batches on disk until the words have their ids."""

from collections import deque
from collections.abc import Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass, replace

import numpy as np
import pyarrow as pa

from ..arrays import Numbers, to_arrow
from ..readers import passages
from ..readers.items import MOST_DOCUMENTS_PER_BATCH, Batch, Passage, Unfinished
from ..readers.splitting import split_passages
from .spool import Spool
from .tally import tally

# Each worker holds about 150 MB, and one reading thread cannot feed more of them.
_MOST_WORKERS = 4


@dataclass
class _WordTally:
    """A batch's first and last document may go on in another batch, so each is tallied alone and named in
    `edge_doc`. The documents between them are whole, and `docs` counts those."""

    indices: Numbers
    freq: Numbers
    docs: Numbers
    edge_doc: int


class Staging:
    """A batch lists its own distinct words, and its tokens point into that list. Laid end to end, the lists of all
    batches make one long list, and a place in it is a *slot*. The vocabulary later finds the word id of each slot.

    `words` has the rows of that list with their counts, and `tokens` has each batch with its first slot.
    """

    def __init__(self, folder: str | None, threads: int) -> None:
        self.folder = folder
        self.words: Spool[pa.RecordBatch] = Spool(folder)
        self.tokens: Spool[tuple[int, Batch]] = Spool(folder)
        self.slots = self.token_count = 0
        self.annotation_types: dict[str, pa.DataType] = {}
        self.workers = min(threads, _MOST_WORKERS)
        self._pool = ThreadPoolExecutor(self.workers)
        self._running: deque[Future[tuple[Batch, list[_WordTally]]]] = deque()
        self._group: list[Passage] = []
        self._group_size = 0

    def add(self, item: Passage | Batch | Unfinished) -> None:
        if not isinstance(item, Passage):
            self._submit_group()
            self._submit(item if isinstance(item, Unfinished) else Unfinished(lambda: item))
            return
        if item.lead or (self._group and item.content != self._group[0].content):
            self._submit_group()
        self._group.append(item)
        self._group_size += len(item.text)
        if self._group_size >= passages.PASSAGE_BYTES or len(self._group) >= MOST_DOCUMENTS_PER_BATCH:
            self._submit_group()

    def finish(self) -> None:
        self._submit_group()
        while self._running:
            self._keep(*self._running.popleft().result())
        # Idle workers would hold on to their memory, which DuckDB needs next.
        self._pool.shutdown()
        pa.default_memory_pool().release_unused()

    def close(self) -> None:
        self._pool.shutdown(wait=False, cancel_futures=True)
        self.words.close()
        self.tokens.close()

    def _submit_group(self) -> None:
        if self._group:
            group, self._group, self._group_size = self._group, [], 0
            self._submit(Unfinished(lambda: split_passages(group)))

    def _submit(self, work: Unfinished) -> None:
        self._running.append(self._pool.submit(_tallied, work))
        if len(self._running) > self.workers:
            self._keep(*self._running.popleft().result())

    def _keep(self, batch: Batch, tallies: list[_WordTally]) -> None:
        if not len(batch.indices):
            return
        for words in tallies:
            columns = {
                "slot": to_arrow(words.indices + self.slots),
                "word": batch.spellings.take(to_arrow(words.indices)),
                "freq": to_arrow(words.freq.astype(np.int32)),
                "docs": to_arrow(words.docs.astype(np.int32)),
                "edge_doc": to_arrow(np.full(len(words.indices), words.edge_doc, dtype=np.int32)),
                "known_id": to_arrow(np.zeros(len(words.indices), dtype=np.int32)),
            }
            self.words.append(pa.RecordBatch.from_pydict(columns))
        self.tokens.append((self.slots, replace(batch, spellings=None)))
        self.annotation_types |= {name: column.type for name, column in batch.annotations.items()}
        self.slots += len(batch.spellings)
        self.token_count += len(batch.indices)


def _tallied(work: Unfinished) -> tuple[Batch, list[_WordTally]]:
    batch = work.finish()
    return batch, list(_word_tallies(batch)) if len(batch.indices) else []


def _word_tallies(batch: Batch) -> Iterator[_WordTally]:
    lengths, total = batch.doc_lengths, len(batch.indices)
    edges = {0: slice(0, lengths[0]), len(lengths) - 1: slice(total - lengths[-1], total)}
    for document, part in edges.items():
        freq = np.bincount(batch.indices[part])
        used = np.flatnonzero(freq)
        yield _WordTally(used, freq[used], np.zeros_like(used), int(batch.doc_ids[document]))
    if len(lengths) > 2:
        between = batch.indices[lengths[0] : total - lengths[-1]].astype(np.int64)
        yield _WordTally(*tally(between, batch.doc_ids[1:-1], lengths[1:-1]), edge_doc=0)
