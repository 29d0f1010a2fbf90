"""The lines of a row, on sentences short enough to count on paper."""

import pytest
from helpers import rows

import duckdb_colloc
from duckdb_colloc import CollocError

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def short():
    with duckdb_colloc.connect() as corpus:
        corpus.ingest([["a", "b", "b", "a", "a"], ["b", "x y", "z"], ["x", "y z", "a"]])
        yield corpus


@pytest.mark.parametrize(
    ("words", "options", "nodes"),
    [
        (["a", "b"], {}, ["a b"]),
        (["a", "b"], {"window": 2}, ["a b", "a b b"]),
        (["a", "a"], {"window": 3}, ["a b b a", "a a"]),
        ("b", {"node": "a", "before": 1, "after": 1}, ["a b", "b a"]),
        ("b", {"node": "a", "before": 0, "after": 5}, ["a b", "a b b"]),
        ("b", {"search": "a b"}, ["a b b"]),
        ("a", {"node": "a"}, []),
        ("x y z", {"ngram": 2}, ["x y z", "x y z"]),
        ("a b", {"search": "a *", "forms": True}, ["a b"]),
        ("a", {"search": '"b" @[]', "forms": True}, ["b a"]),
        ("x y", {}, ["x y"]),
    ],
)
def test_the_lines_of_a_row(short, words, options, nodes):
    assert short.evidence(words, **options)["node"].to_pylist() == nodes


def test_options_of_two_kinds_of_row_are_refused(short):
    with pytest.raises(CollocError, match="Give two words for a pair"):
        short.evidence(["a", "b"], window=2, node="a")


def test_a_pair_that_passages_cut_is_not_among_the_lines(corpus):
    corpus.ingest([["a"] * 30_000])
    in_passages = corpus.subset(spread="passages")
    [(count,)] = rows(in_passages.collocations(), "n12")
    assert count == 30_000 - 15
    assert in_passages.evidence(["a", "a"], limit=1).schema.metadata[b"hits"] == b"29985"
