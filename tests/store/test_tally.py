from collections import Counter

import numpy as np
import pytest

from duckdb_colloc.store.staging.tally import tally


@pytest.mark.parametrize("key_bits", [3, 60, 62])
def test_documents_are_counted_however_few_bits_the_keys_leave(key_bits):
    chance = np.random.default_rng(key_bits)
    doc_ids, lengths = np.sort(chance.integers(1, 30, 50)), chance.integers(0, 9, 50)
    keys = 2**key_bits - 1 - chance.integers(0, 8, lengths.sum())
    counts = Counter(keys.tolist())
    docs = Counter(key for key, _ in set(zip(keys.tolist(), np.repeat(doc_ids, lengths), strict=True)))
    found = [tuple(row) for row in zip(*tally(keys, doc_ids, lengths), strict=True)]
    assert found == [(key, counts[key], docs[key]) for key in sorted(counts)]
