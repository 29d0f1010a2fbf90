import random
from collections import Counter

import pytest
from helpers import rows


@pytest.mark.parametrize("length", [2, 3, 4, 5])
@pytest.mark.slow
def test_the_commonest_phrases_are_the_same_when_the_text_is_sifted_first(load, length):
    chance = random.Random(length)
    lines = [chance.choices("abcd", [8, 3, 2, 1], k=chance.randint(1, 12)) for _ in range(400)]
    # Only a long text is given a floor above 1.
    lines += [[f"x{chance.randrange(9000)}" for _ in range(500)] for _ in range(120)]
    counts = Counter(" ".join(line[n : n + length]) for line in lines for n in range(len(line) - length + 1))
    expected = sorted(counts.values(), reverse=True)[:5]
    found = rows(load([lines]).frequency(ngram=length, limit=5), "item", "freq")
    assert [freq for _, freq in found] == [counts[item] for item, _ in found] == expected
