"""Joins small batches, such as those of many short files. Storing a batch has a cost whatever its size."""

from itertools import accumulate

import numpy as np
import pyarrow as pa

from ...readers.items import Batch
from ...text.coded import Coded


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
    return Batch(words.spellings, words.indices.take(places), opens_sentence, doc_ids, doc_lengths, annotations, marks)
