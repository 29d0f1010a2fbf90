from collections import Counter

import numpy as np
import pytest

from duckdb_colloc.store.staging.tally import tally_sightings


@pytest.mark.parametrize("key_bits", [3, 57, 62])
def test_documents_and_witnesses_are_counted_however_few_bits_the_keys_leave(key_bits):
    chance = np.random.default_rng(key_bits)
    doc_of_witness = np.sort(chance.integers(1, 12, 30))
    keys, places = 2**key_bits - 1 - chance.integers(0, 8, 200), chance.integers(0, 60, 200)
    seen = list(zip(keys.tolist(), places.tolist(), strict=True))
    counts = Counter(key for key, _ in seen)
    docs = Counter(key for key, _ in {(key, doc_of_witness[place // 2]) for key, place in seen})
    witnesses = Counter(key for key, place in set(seen) if place % 2 == 0)
    found = list(zip(*tally_sightings(keys, places, doc_of_witness), strict=True))
    assert found == [(key, counts[key], docs[key], witnesses[key]) for key in sorted(counts)]
