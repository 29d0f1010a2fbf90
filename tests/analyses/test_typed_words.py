"""A typed word or phrase means the same to `search` and to `concordance`."""

import pytest
from helpers import rows

import duckdb_colloc

# The first as a treebank cuts it, and the second as ingest does.
CUT = "I do n't know a good - natured Government .\nWe can not say , and DO N'T care ."
WHOLE = "Don't ask the government .\nA Good-natured man cannot lie in front of it ."
HITS = {"government": 2, "GOVERNMENT": 2, "don't": 3, "don’t": 3, "good-natured": 2, "cannot": 2, "In Front of": 1}


@pytest.fixture(scope="module")
def mixed(new_file, tmp_path_factory):
    lines = [
        "".join(f"{n}\t{word}\t{word}\tX\t_\t_\t{n - 1}\tdep\t_\t_\n" for n, word in enumerate(sentence.split(), 1))
        for sentence in f"{CUT}\n{WHOLE}".splitlines()
    ]
    (file := tmp_path_factory.mktemp("mixed") / "mixed.conllu").write_text("\n".join(lines))
    with duckdb_colloc.connect(new_file(None, file), read_only=True) as corpus:
        yield corpus


@pytest.mark.parametrize("typed", HITS)
def test_every_door_finds_the_same_hits(mixed, typed):
    found = mixed.search(typed)["position"].to_pylist()
    assert len(found) == HITS[typed]
    assert mixed.concordance(typed)["position"].to_pylist() == found
    assert mixed.subset(unit="lower").concordance(typed)["position"].to_pylist() == found
    assert mixed.sql("FROM concordance($typed)", typed=typed)["position"].to_pylist() == found


def test_the_word_nearby_is_read_in_the_same_way(mixed):
    def nodes(near, width):
        return rows(mixed.concordance("government", near=near, width=width), "node")

    assert nodes("don't", 3) == [("government",)]
    assert nodes("don't", 7) == [("Government",), ("government",)]
    assert nodes("Good-Natured", 3) == [("Government",)]
    assert nodes("government", 8) == []
