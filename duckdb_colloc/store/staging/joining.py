"""Joins small chunks and batches, such as those of many short files. Storing a batch has a cost whatever its size."""

from collections.abc import Callable
from functools import partial
from itertools import accumulate

import numpy as np
import pyarrow as pa

from ...readers.items import MOST_DOCUMENTS_PER_BATCH, Batch, Chunk, Unfinished
from ...readers.prose import chunks
from ...readers.prose.splitting import split_chunks
from ...text.coded import Coded

_MOST_JOINED_BATCHES = 1000


class Grouping:
    """`submit` gets what makes each batch, in order."""

    def __init__(self, submit: Callable[[Callable[[], Batch]], None]) -> None:
        self._submit = submit
        # Small items wait until they fill a batch. To keep the order, only one kind waits at a time.
        self._chunks: list[Chunk] = []
        self._batches: list[Batch] = []
        self._waiting_size = 0

    def add(self, item: Chunk | Batch | Unfinished) -> None:
        if isinstance(item, Chunk):
            self._submit_batches()
            self._add_chunk(item)
        elif isinstance(item, Batch):
            self._submit_chunks()
            self._add_batch(item)
        else:
            self._submit_chunks()
            self._submit_batches()
            self._submit(item.finish)

    def finish(self) -> None:
        self._submit_chunks()
        self._submit_batches()

    def _add_chunk(self, chunk: Chunk) -> None:
        if chunk.lead or (self._chunks and chunk.content != self._chunks[0].content):
            self._submit_chunks()
        self._chunks.append(chunk)
        self._waiting_size += len(chunk.text)
        if self._waiting_size >= chunks.CHUNK_BYTES or len(self._chunks) >= MOST_DOCUMENTS_PER_BATCH:
            self._submit_chunks()

    def _add_batch(self, batch: Batch) -> None:
        if len(batch.indices) or batch.marks:
            self._batches.append(batch)
            self._waiting_size += sum(
                part.nbytes for part in (batch.indices, batch.spellings, *batch.annotations.values())
            )
            if self._waiting_size >= chunks.CHUNK_BYTES // 4 or len(self._batches) >= _MOST_JOINED_BATCHES:
                self._submit_batches()

    def _submit_chunks(self) -> None:
        if self._chunks:
            self._submit(partial(split_chunks, self._chunks))
            self._chunks, self._waiting_size = [], 0

    def _submit_batches(self) -> None:
        if self._batches:
            self._submit(partial(joined, self._batches))
            self._batches, self._waiting_size = [], 0


def annotation(batch: Batch, name: str, kind: pa.DataType) -> pa.Array:
    """NULL for a batch that does not have it."""
    return batch.annotations[name] if name in batch.annotations else pa.nulls(len(batch.indices), kind)


def joined(batches: list[Batch]) -> Batch:
    if len(batches) == 1:
        return batches[0]
    words = Coded.of(pa.concat_arrays([batch.spellings for batch in batches]))
    firsts = np.cumsum([0, *(len(batch.spellings) for batch in batches[:-1])])
    places = np.concatenate([batch.indices + first for batch, first in zip(batches, firsts, strict=True)])
    opens_sentence = np.concatenate([batch.opens_sentence for batch in batches])
    # A document may go on from one batch into the next.
    doc_ids, starts = np.unique(np.concatenate([batch.doc_ids for batch in batches]), return_index=True)
    doc_lengths = np.add.reduceat(np.concatenate([batch.doc_lengths for batch in batches]), starts)
    types = {name: column.type for batch in batches for name, column in batch.annotations.items()}
    annotations = {
        name: pa.concat_arrays([annotation(batch, name, kind) for batch in batches]) for name, kind in types.items()
    }
    befores = accumulate((len(batch.indices) for batch in batches), initial=0)
    marks = [
        (before + place, doc_id, mark)
        for batch, before in zip(batches, befores, strict=False)
        for place, doc_id, mark in batch.marks
    ]
    indices, languages = words.indices.take(places), [some for batch in batches for some in batch.languages]
    return Batch(words.spellings, indices, opens_sentence, doc_ids, doc_lengths, annotations, marks, languages)
