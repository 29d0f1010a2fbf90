"""Counts integer keys, and the documents they are in, by sorting. On large arrays that beats hashing."""

import numpy as np

from ...arrays import Numbers


def tally(keys: Numbers, doc_ids: Numbers, doc_lengths: Numbers) -> tuple[Numbers, Numbers, Numbers]:
    """The distinct keys, their counts, and their numbers of documents.

    The keys come in runs of `doc_lengths`, by ascending `doc_ids`. They are int64, and get sorted in place.
    """
    is_one_document = not len(keys) or doc_ids[0] == doc_ids[-1]
    once_per_document = keys if is_one_document else _once_per_document(keys, doc_ids, doc_lengths)
    keys.sort()
    starts = _run_starts(keys)
    counts = np.diff(starts, append=len(keys))
    if is_one_document:
        return keys[starts], counts, np.ones_like(counts)
    return keys[starts], counts, np.diff(_run_starts(once_per_document), append=len(once_per_document))


def _once_per_document(keys: Numbers, doc_ids: Numbers, doc_lengths: Numbers) -> Numbers:
    # The document goes in the bits that the keys leave free, for as many documents at a time as fit there.
    free_bits = 63 - max(int(keys.max()).bit_length(), 1)
    documents = np.cumsum(np.diff(doc_ids, prepend=doc_ids[0]) > 0)
    packed = keys << free_bits
    packed |= np.repeat(documents & (1 << free_bits) - 1, doc_lengths)
    group_starts = (np.cumsum(doc_lengths) - doc_lengths)[_run_starts(documents >> free_bits)]
    distinct = []
    for group in np.split(packed, group_starts[1:]):
        group.sort()
        distinct.append(group[_run_starts(group)] >> free_bits)
    return distinct[0] if len(distinct) == 1 else np.sort(np.concatenate(distinct))


def _run_starts(ordered: Numbers) -> Numbers:
    differs = np.ones(len(ordered), dtype=bool)
    np.not_equal(ordered[1:], ordered[:-1], out=differs[1:])
    return np.flatnonzero(differs)
