"""Splits text on all cores, and keeps the batches on disk until the words have their ids."""

from collections import deque
from collections.abc import Callable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass, replace

import numpy as np
import pyarrow as pa

from ...arrays import Numbers, to_arrow
from ...readers.items import Batch, Chunk, Languages, Unfinished
from .apostrophes import shorten_spellings
from .joining import Grouping
from .parts import MOST_WORKERS
from .spans import StagedSpans
from .spool import Spool
from .tally import tally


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

    def __init__(self, folder: str | None, cores: int) -> None:
        self.folder = folder
        self.words: Spool[pa.RecordBatch] = Spool(folder)
        self.tokens: Spool[tuple[int, Batch]] = Spool(folder)
        self.spans = StagedSpans(folder)
        self.languages: Spool[list[Languages]] = Spool(folder)
        self.slots = self.token_count = 0
        self.annotation_types: dict[str, pa.DataType] = {}
        self.cores, self.workers = cores, min(cores, MOST_WORKERS)
        self._pool = ThreadPoolExecutor(self.workers)
        self._running: deque[Future[tuple[Batch, list[_WordTally]]]] = deque()
        self._grouping = Grouping(self._submit)

    def add(self, item: Chunk | Batch | Unfinished) -> None:
        self._grouping.add(item)

    def finish(self) -> None:
        self._grouping.finish()
        while self._running:
            self._keep(*self._running.popleft().result())
        # Idle workers would hold on to their memory, which DuckDB needs next.
        self._pool.shutdown()
        pa.default_memory_pool().release_unused()

    def close(self) -> None:
        self._pool.shutdown(wait=False, cancel_futures=True)
        self.words.close()
        self.tokens.close()
        self.spans.close()
        self.languages.close()

    def _submit(self, make_batch: Callable[[], Batch]) -> None:
        self._running.append(self._pool.submit(_tallied, make_batch))
        if len(self._running) > self.workers:
            self._keep(*self._running.popleft().result())

    def _keep(self, batch: Batch, tallies: list[_WordTally]) -> None:
        self.spans.add(batch)
        if not len(batch.indices):
            return
        for words in tallies:
            columns = {
                "slot": to_arrow(words.indices + np.int64(self.slots)),
                "word": batch.spellings.take(to_arrow(words.indices)),
                "freq": to_arrow(words.freq.astype(np.int32)),
                "docs": to_arrow(words.docs.astype(np.int32)),
                "edge_doc": to_arrow(np.full(len(words.indices), words.edge_doc, dtype=np.int32)),
                "known_id": to_arrow(np.zeros(len(words.indices), dtype=np.int32)),
            }
            self.words.append(pa.RecordBatch.from_pydict(columns))
        self.tokens.append((self.slots, replace(batch, spellings=None, marks=[], languages=[])))
        self.languages.append(batch.languages)
        self.annotation_types |= {name: column.type for name, column in batch.annotations.items()}
        self.slots += len(batch.spellings)
        self.token_count += len(batch.indices)


def _tallied(make_batch: Callable[[], Batch]) -> tuple[Batch, list[_WordTally]]:
    batch = make_batch()
    shorten_spellings(batch)
    return batch, list(_word_tallies(batch)) if len(batch.indices) else []


def _word_tallies(batch: Batch) -> Iterator[_WordTally]:
    lengths, total = batch.doc_lengths, len(batch.indices)
    edges = {0: slice(0, lengths[0]), len(lengths) - 1: slice(total - lengths[-1], total)}
    for document, part in edges.items():
        freq = np.bincount(batch.indices[part])
        used = np.flatnonzero(freq)
        yield _WordTally(used, freq[used], np.zeros_like(used), int(batch.doc_ids[document]))
    if len(lengths) > 2:
        between = batch.indices[lengths[0] : total - lengths[-1]]
        yield _WordTally(*tally(between, lengths[1:-1]), edge_doc=0)
