"""Counts the words and pairs of one batch, for SQL to add up."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from ..arrays import Numbers
from ..readers.items import Batch


@dataclass
class Tally:
    """Distinct keys of part of a batch, with their counts.

    A batch's first and last document may go on in another batch, so each is tallied alone and named in `edge_doc`.
    The documents between them are whole, and `docs` counts those.
    """

    keys: Numbers
    freq: Numbers
    docs: Numbers | None = None
    edge_doc: int = 0


def tally_words(batch: Batch) -> list[Tally]:
    tallies = []
    for part, edge_doc, documents in _parts(batch):
        if documents is None:
            freq = np.bincount(batch.indices[part])
            keys = np.flatnonzero(freq)
            tallies.append(Tally(keys.astype(np.int32), freq[keys].astype(np.int32), edge_doc=edge_doc))
        else:
            tallies.append(_over_documents(batch.indices[part].astype(np.int64), documents))
    return tallies


def tally_pairs(batch: Batch) -> list[Tally]:
    """A pair's key is first * len(spellings) + second."""
    tallies = []
    for part, edge_doc, documents in _parts(batch):
        indices, is_pair = batch.indices[part], ~batch.opens_sentence[part][1:]
        keys = (indices[:-1].astype(np.int64) * len(batch.spellings) + indices[1:])[is_pair]
        if documents is None:
            keys.sort()
            starts = _run_starts(keys)
            tallies.append(Tally(keys[starts], _run_lengths(starts, len(keys)), edge_doc=edge_doc))
        else:
            tallies.append(_over_documents(keys, documents[1:][is_pair]))
    return tallies


def _parts(batch: Batch) -> Iterator[tuple[slice, int, Numbers | None]]:
    lengths, total = batch.doc_lengths, len(batch.indices)
    yield slice(0, lengths[0]), int(batch.doc_ids[0]), None
    if len(lengths) > 2:
        yield slice(lengths[0], total - lengths[-1]), 0, np.repeat(np.arange(len(lengths) - 2), lengths[1:-1])
    if len(lengths) > 1:
        yield slice(total - lengths[-1], total), int(batch.doc_ids[-1]), None


def _over_documents(keys: Numbers, documents: Numbers) -> Tally:
    bits = int(documents.max(initial=0)).bit_length()
    combined = np.sort(keys << bits | documents)
    keys = combined >> bits
    starts = _run_starts(keys)
    firsts_in_documents = _run_starts(combined)
    docs = _run_lengths(_run_starts(keys[firsts_in_documents]), len(firsts_in_documents))
    return Tally(keys[starts], _run_lengths(starts, len(keys)), docs)


def _run_starts(ordered: Numbers) -> Numbers:
    differs = np.ones(len(ordered), dtype=bool)
    np.not_equal(ordered[1:], ordered[:-1], out=differs[1:])
    return np.flatnonzero(differs)


def _run_lengths(starts: Numbers, total: int) -> Numbers:
    return np.diff(starts, append=total).astype(np.int32)
