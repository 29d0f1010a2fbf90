"""Counts integer keys, and the documents they are in, by sorting. On large arrays that beats hashing."""

import numpy as np

from ...arrays import Numbers


def tally(keys: Numbers, doc_lengths: Numbers) -> tuple[Numbers, Numbers, Numbers]:
    """The distinct keys, their counts, and their numbers of documents. The keys come in runs of `doc_lengths`."""
    keys, documents = _in_order(keys, np.repeat(np.arange(len(doc_lengths), dtype=np.int32), doc_lengths))
    starts = np.flatnonzero(is_new := differs(keys))
    return keys[starts], np.diff(starts, append=len(keys)), sums(is_new | differs(documents), starts)


def tally_sightings(keys: Numbers, places: Numbers, doc_of_witness: Numbers) -> tuple[Numbers, ...]:
    """As `tally`, and each key's witnesses. A place is twice the witness's number, plus one in repeated text."""
    keys, places = _in_order(keys, places)
    starts = np.flatnonzero(is_new := differs(keys))
    witnesses = places >> 1
    opens_document = is_new | differs(doc_of_witness.take(witnesses))
    # What is not repeated comes first in its witness.
    is_evidence = (is_new | differs(witnesses)) & (places & 1 == 0)
    return keys[starts], np.diff(starts, append=len(keys)), sums(opens_document, starts), sums(is_evidence, starts)


def differs(values: Numbers) -> Numbers:
    """Whether each is other than the one before."""
    flags = np.ones(len(values), dtype=bool)
    np.not_equal(values[1:], values[:-1], out=flags[1:])
    return flags


def extents(values: Numbers) -> tuple[Numbers, Numbers]:
    """The first and the last place of each stretch of equal values."""
    starts = np.flatnonzero(differs(values))
    return starts, np.append(starts[1:], len(values)) - 1


def sums(flags: Numbers, starts: Numbers) -> Numbers:
    """Over the stretch from each start to the next."""
    counts: Numbers = np.add.reduceat(flags, starts, dtype=np.uint32)
    return counts


def _in_order(keys: Numbers, places: Numbers) -> tuple[Numbers, Numbers]:
    """Sorted by key and then by place. That is many times quicker where both fit in one number."""
    place_bits = int(places.max(initial=0)).bit_length()
    bits = int(keys.max(initial=0)).bit_length() + place_bits
    if bits > 63:
        order = np.lexsort((places, keys))
        return keys.take(order), places.take(order)
    packed = np.left_shift(keys, place_bits, dtype=np.int64 if bits > 31 else np.int32, casting="unsafe")
    packed |= places
    packed.sort()
    return packed >> place_bits, packed & (1 << place_bits) - 1
