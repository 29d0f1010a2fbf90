"""The robust scores of keywords, against their definitions."""

from collections import Counter

import pyarrow as pa
import pytest
import reference
from helpers import as_text, one_quick, random_documents, rows
from reference import Spread
from shelves import SHELVES

SCORES = ("conservative_log_ratio", "robust_log_ratio", "range_log_ratio")


def phrases_of(length):
    return lambda words: list(map(" ".join, reference.ngrams(length)(words)))


def assert_scored(table, target, rest, confidence=0.99):
    """Gives {word: scores}."""
    found = {word: tuple(scores) for word, *scores in rows(table, "word", *SCORES)}
    assert found == {word: pytest.approx(reference.keyness(word, target, rest, confidence)) for word in found}
    assert rows(table, "freq", "docs", "witnesses", "supported") == [
        (target.freq[word], target.docs[word], target.witnesses(word), found[word][1] != 0) for word in found
    ]
    if isinstance(rest, Spread):
        assert rows(table, "reference_freq", "reference_docs") == [(rest.freq[word], rest.docs[word]) for word in found]
    return found


def test_a_burst_and_a_footer_are_no_keywords_in_either_direction(shelved):
    many, other = (shelved.subset(f"shelf = '{shelf}'") for shelf in ("many", "other"))
    options = {"min_count": 0, "confidence": 0.8}
    found = assert_scored(many.keywords(other, **options), *reference.sides(SHELVES["many"], SHELVES["other"]), 0.8)
    assert all(found[word][0] > found[word][1] == found[word][2] == 0 for word in ("zork", "acme"))
    assert found["tea"][1] > 0 > found["broth"][1]
    mirrored = rows(other.keywords(many, **options), "word", *SCORES)
    assert {word: pytest.approx([-score for score in scores]) for word, *scores in mirrored} == found


@pytest.mark.slow
def test_repeated_text_is_one_more_document(shelved):
    """The footer is ten times in `many`, and nine of those are copies."""
    table = shelved.subset("shelf = 'many'").keywords(min_count=0)
    rest = SHELVES["other"] + SHELVES["few"] + SHELVES["copied"]
    found = assert_scored(table, *reference.sides(SHELVES["many"], rest))
    assert found["acme"][0] > found["acme"][1] == 0
    assert table["word"][0].as_py() == "kettle"


@pytest.mark.parametrize(("ours", "theirs"), [("few", "many"), ("copied", "other")])
@pytest.mark.slow
def test_if_either_side_needs_passages_both_get_them(shelved, ours, theirs):
    target, rest = (shelved.subset(f"shelf = '{shelf}'") for shelf in (ours, theirs))
    table = target.keywords(rest, min_count=0, confidence=0.7)
    found = assert_scored(table, *reference.sides(SHELVES[ours], SHELVES[theirs]), 0.7)
    assert min(scores[2] for scores in found.values()) < 0 < max(scores[2] for scores in found.values())


@pytest.mark.slow
@pytest.mark.parametrize("ngram", [1, 2])
@pytest.mark.parametrize("theirs", ["other", "few"])
def test_keywords_and_key_phrases_against_every_kind_of_reference(shelved, new_file, ngram, theirs):
    subset, options = shelved.subset("shelf = 'many'"), {"ngram": ngram, "min_count": 0, "confidence": 0.9}
    target, rest = reference.sides(SHELVES["many"], SHELVES[theirs], phrases_of(ngram))
    for against in (shelved.subset(f"shelf = '{theirs}'"), new_file(None, SHELVES[theirs])):
        found = assert_scored(subset.keywords(against, **options), target, rest, 0.9)
        assert found.keys() == (target.freq + rest.freq).keys()
    listed = pa.table({"ngram": list(rest.freq), "count": list(rest.freq.values())})
    assert_scored(subset.keywords(listed, **options), Spread(SHELVES["many"], phrases_of(ngram)), rest.freq, 0.9)


@pytest.mark.slow
def test_each_of_the_two_bounds_finds_what_the_other_cannot(load):
    """One document is full of `fiscal`, which would erase it. Every document has `she`, so its range says nothing."""

    def document(number, she, fiscal):
        words = ["she"] * she + ["fiscal"] * fiscal + ["a"] * (300 - she - fiscal)
        return [[f"x{number}x{place}", *words[place : place + 4]] for place in range(0, 300, 4)]

    target = [document(n, 30, 1 + 200 * (n == 0)) for n in range(14)]
    rest = [document(n, 3, 0) for n in range(14, 34)]
    table = load(target + rest).subset("doc_id <= 14").keywords(min_count=9)
    found = assert_scored(table, *reference.sides(target, rest))
    assert found["fiscal"][1] == found["fiscal"][2] > 0
    assert found["she"][1] > found["she"][2] == 0


@pytest.mark.slow
def test_a_burst_in_the_reference_counts_as_much_as_one_in_the_target(load):
    def document(number, length, xs):
        return [["x" if place < xs else "y", f"z{number}z{place}"] for place in range(length)]

    target = [document(n, 100, 30) for n in range(4)]
    rest = [document(n, 200, 20 * (n == 4)) for n in range(4, 14)]
    table = load(target + rest).subset("doc_id <= 4", spread="documents").keywords(limit=1)
    [(conservative, robust, _)] = assert_scored(table, *reference.sides(target, rest)).values()
    assert 0 < robust < conservative - 1


@pytest.mark.parametrize(
    "options",
    one_quick({"min_count": 0, "confidence": 0.8}, {"ngram": 2, "min_count": 3}, {"by": "freq", "limit": 7}),
    ids=str,
)
def test_some_groups_need_passages_and_others_do_not(shelved, options):
    table = shelved.keywords(group="shelf", **options).to_pylist()
    for shelf in ("many", "other", "few", "copied"):
        rest = [one for name, documents in SHELVES.items() if name not in (shelf, None) for one in documents]
        own = pa.Table.from_pylist([row for row in table if row["shelf"] == shelf])
        sides = reference.sides(SHELVES[shelf], rest, phrases_of(options.get("ngram", 1)))
        assert_scored(own, *sides, options.get("confidence", 0.99))
    assert Counter(row["shelf"] for row in table).keys() == SHELVES.keys() - {None}


@pytest.mark.slow
@pytest.mark.parametrize(
    ("where", "spread"), [("TRUE", None), ("shelf IN ('many', 'few')", None), ("TRUE", "documents"), ("TRUE", "author")]
)
def test_each_group_is_compared_as_a_condition_would_be(shelved, where, spread):
    part = shelved.subset(where, spread=spread)
    table = part.keywords(group="shelf", confidence=0.8).to_pylist()
    for shelf in {row["shelf"] for row in table}:
        others = part.subset(f"shelf <> '{shelf}'")
        alone = part.subset(f"shelf = '{shelf}'").keywords(others, confidence=0.8).to_pylist()
        assert [row for row in table if row["shelf"] == shelf] == [
            pytest.approx({"shelf": shelf, **row}) for row in alone
        ]


@pytest.mark.slow
def test_copies_of_the_target_support_no_further_keyword(load):
    texts = [as_text(document) for document in random_documents(3, documents=24, vocabulary=400, sentences=60)]
    texts = [f"{text}\nkettle {number} boils" if number < 12 else text for number, text in enumerate(texts)]
    clean = {f"{'ab'[number >= 12]}{number}": text for number, text in enumerate(texts)}
    copies = {f"{name} copy {turn}": text for turn in range(3) for name, text in clean.items() if name < "b"}
    found = []
    for given in (clean, clean | copies):
        ranked = load(texts=given, format="tokenized").subset("name < 'b'").keywords()
        found.append({word: score for word, score in rows(ranked, "word", "robust_log_ratio") if score > 0})
    assert "kettle" in found[0]
    assert all(score <= found[0].get(word, 0) + 0.05 for word, score in found[1].items())
