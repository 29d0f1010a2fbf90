"""Keywords warn of sides that cannot fairly be compared."""

import re

import pytest
from helpers import rows

import duckdb_colloc

TAGGED = {"a": "the/at way/nn is/be long/jj", "b": "the/at way/nn is/be the/at road/nn", "c": "a/at road/nn"}


@pytest.fixture(scope="module")
def tagged(new_file):
    with duckdb_colloc.connect(new_file(None, texts=TAGGED, format="tagged"), read_only=True) as corpus:
        yield corpus


@pytest.fixture
def warnings(tagged, caplog):
    def warnings(where, reference=None):
        caplog.clear()
        tagged.subset(where).keywords(tagged.subset(reference) if isinstance(reference, str) else reference, limit=0)
        return " ".join(caplog.messages)

    return warnings


@pytest.mark.parametrize("reference", [None, "name <> 'a'"])
@pytest.mark.slow
def test_the_suggested_reference_compares_like_with_like(tagged, warnings, reference):
    where = "name BETWEEN 'a' AND 'aa' AND (pos = 'nn' OR word = 'long')"
    [suggested] = re.findall(r'--reference-where "(.*)"', warnings(where, reference))
    assert dict(rows(tagged.subset(suggested).sql("FROM word_counts"), "word", "freq")) == {"way": 1, "road": 2}
    assert not warnings(where, suggested)


@pytest.mark.parametrize(
    ("where", "reference", "said"),
    [
        ("pos = 'nn'", None, "set against all other tokens"),
        ("name = 'a'", "name = 'b' AND pos = 'nn'", "The reference has only tokens with pos = 'nn'"),
        ("name <> 'c'", "name <> 'a'", "The reference has 5 of the target's 9 tokens too"),
        ("name = 'a'", "TRUE", "The reference has 4 of the target's 4 tokens too"),
    ],
)
def test_unfair_sides(warnings, where, reference, said):
    assert said in warnings(where, reference)


@pytest.mark.parametrize(
    ("where", "reference"),
    [("name = 'a'", "name = 'b'"), ("position % 2 = 0", None), ("pos = 'nn'", "pos = 'at'"), (None, "name = 'a'")],
)
def test_fair_sides(warnings, where, reference):
    assert not warnings(where, reference)


@pytest.mark.slow
def test_another_corpus_that_has_the_same_documents(load, warnings):
    other = load(texts={"a": TAGGED["a"], "b": "the/at way/nn is/be the/at lane/nn"}, format="tagged")
    assert "The reference has 4 of the target's 9 tokens too" in warnings("name <> 'c'", other)
    assert "The target has only tokens with pos = 'nn'" in warnings("name = 'c' AND pos = 'nn'", other)
