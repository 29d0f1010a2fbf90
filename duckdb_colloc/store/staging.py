"""Splits and tallies text on all cores, and keeps the batches on disk until the words have their ids."""

import pickle
import tempfile
from collections import deque
from collections.abc import Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass, replace
from typing import Any, Generic, TypeVar

import numpy as np
import pyarrow as pa

from ..arrays import Numbers, to_arrow
from ..readers import passages
from ..readers.items import MOST_DOCUMENTS_PER_BATCH, Batch, Passage
from ..readers.splitting import split_passages
from .tally import Tally, tally_pairs, tally_words

Entry = TypeVar("Entry")
# Each worker holds about 100 MB, and one reading thread cannot feed more of them.
_MOST_WORKERS = 6


class Spool(Generic[Entry]):
    """A list on disk. Its file has no name, so it goes when the process does."""

    def __init__(self, folder: str | None) -> None:
        self._file = tempfile.TemporaryFile(dir=folder, buffering=0)  # noqa: SIM115
        self._length = 0

    def append(self, entry: Entry) -> None:
        rest = memoryview(pickle.dumps(entry, protocol=5))
        while rest:
            rest = rest[self._file.write(rest) :]
        self._length += 1

    def __iter__(self) -> Iterator[Entry]:
        self._file.seek(0)
        with open(self._file.fileno(), "rb", closefd=False) as reader:
            for _ in range(self._length):
                yield pickle.load(reader)

    def close(self) -> None:
        self._file.close()


@dataclass
class StagedPairs:
    first_slot: int
    slots: int
    tallies: list[Tally]
    first_index: int
    last_index: int
    continues_sentence: bool


class Staging:
    """Each spelling of each batch gets a slot, numbered through all batches."""

    def __init__(self, folder: str | None, threads: int) -> None:
        self.folder = folder
        self.words: Spool[pa.RecordBatch] = Spool(folder)
        self.pairs: Spool[StagedPairs] = Spool(folder)
        self.tokens: Spool[tuple[int, Batch]] = Spool(folder)
        self.slots = self.token_count = 0
        self.annotation_types: dict[str, pa.DataType] = {}
        self._workers = min(threads, _MOST_WORKERS)
        self._pool = ThreadPoolExecutor(self._workers)
        self._running: deque[Future[tuple[Batch, list[Tally], list[Tally]]]] = deque()
        self._group: list[Passage] = []
        self._group_size = 0

    def add(self, item: Passage | Batch) -> None:
        if isinstance(item, Batch):
            self._submit_group()
            self._submit(item)
            return
        if item.lead or (self._group and item.style != self._group[0].style):
            self._submit_group()
        self._group.append(item)
        self._group_size += len(item.text)
        if self._group_size >= passages.PASSAGE_CHARACTERS or len(self._group) >= MOST_DOCUMENTS_PER_BATCH:
            self._submit_group()

    def finish(self) -> None:
        self._submit_group()
        while self._running:
            self._keep(*self._running.popleft().result())

    def close(self) -> None:
        self._pool.shutdown(wait=False, cancel_futures=True)
        for spool in (self.words, self.pairs, self.tokens):
            spool.close()

    def _submit_group(self) -> None:
        if self._group:
            group, self._group, self._group_size = self._group, [], 0
            self._submit(group)

    def _submit(self, work: list[Passage] | Batch) -> None:
        self._running.append(self._pool.submit(_tallied, work))
        if len(self._running) > self._workers:
            self._keep(*self._running.popleft().result())

    def _keep(self, batch: Batch, words: list[Tally], pairs: list[Tally]) -> None:
        if not len(batch.indices):
            return
        for tally in words:
            columns = {"slot": to_arrow(tally.keys.astype(np.int64) + self.slots), **tally_columns(tally)}
            columns["word"] = batch.spellings.take(to_arrow(tally.keys))
            self.words.append(pa.RecordBatch.from_pydict(columns))
        ends = int(batch.indices[0]), int(batch.indices[-1])
        self.pairs.append(StagedPairs(self.slots, len(batch.spellings), pairs, *ends, not batch.opens_sentence[0]))
        self.tokens.append((self.slots, replace(batch, spellings=None)))
        self.annotation_types |= {name: column.type for name, column in batch.annotations.items()}
        self.slots += len(batch.spellings)
        self.token_count += len(batch.indices)


def tally_columns(tally: Tally) -> dict[str, Any]:
    docs: Numbers = np.zeros(len(tally.keys), dtype=np.int32) if tally.docs is None else tally.docs
    edge_doc = np.full(len(tally.keys), tally.edge_doc, dtype=np.int32)
    return {"freq": to_arrow(tally.freq), "docs": to_arrow(docs), "edge_doc": to_arrow(edge_doc)}


def _tallied(work: list[Passage] | Batch) -> tuple[Batch, list[Tally], list[Tally]]:
    batch = work if isinstance(work, Batch) else split_passages(work)
    return batch, tally_words(batch), tally_pairs(batch)
