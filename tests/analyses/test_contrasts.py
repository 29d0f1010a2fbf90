"""What two parts say about a word, the sketch of a search, and whole key phrases."""

import random

import pyarrow as pa
import pytest
import reference
from helpers import as_text, rows
from reference import Spread
from shelves import SHELVES, modified

import duckdb_colloc
from duckdb_colloc import CollocError

pytestmark = pytest.mark.slow


@pytest.fixture
def parts(shelved):
    return shelved.subset("shelf = 'many'"), shelved.subset("shelf = 'other'")


def after_weak(words):
    return [noun for word, noun in modified(words) if word == "weak"]


def keyness_after_weak(noun):
    sides = [Spread(SHELVES[shelf], after_weak, lambda words: len(after_weak(words))) for shelf in ("many", "other")]
    return sides[0].freq[noun], sides[1].freq[noun], reference.keyness(noun, *sides)[1]


@pytest.mark.parametrize("node", [{"node": "weak", "before": 0, "after": 1}, {"search": '"weak" @[]'}])
def test_each_side_lists_the_collocates_that_it_prefers(parts, node):
    table = parts[0].collocates(reference=parts[1], **node)
    assert rows(table, "w2", "prefers") == [("milk", "target"), ("broth", "reference")]
    assert rows(table, "n12", "reference_n12", "robust_log_ratio") == [
        pytest.approx(keyness_after_weak(noun)) for noun in ("milk", "broth")
    ]
    assert len(parts[0].evidence("broth", reference=parts[1], in_reference=True, **node)) == 44


@pytest.mark.parametrize("word", [{"lemma": "weak"}, {"search": "weak"}])
def test_a_sketch_compares_two_parts(parts, word):
    table = parts[0].sketch(reference=parts[1], **word)
    assert rows(table, "collocate", "prefers")[-1] == ("broth", "reference")
    assert rows(table, "n12", "versus_n12", "robust_log_ratio")[-1] == pytest.approx(keyness_after_weak("broth"))


def test_a_phrase_has_the_sketch_of_its_head_without_its_own_links(load):
    sentences = [
        "We/PRON drink/VERB hot/ADJ strong/ADJ tea/NOUN",
        "We/PRON brew/VERB strong/ADJ tea/NOUN",
        "We/PRON spill/VERB weak/ADJ tea/NOUN",
    ]
    corpus = load(texts="\n".join(sentences), format="tagged")
    expected = [("modifier", "hot"), ("object of", "brew"), ("object of", "drink")]
    assert sorted(rows(corpus.sketch(search="strong tea"), "relation", "collocate")) == expected
    assert corpus.evidence("brew", search="strong tea", relation="object of")["node"].to_pylist() == ["brew strong tea"]
    versus = corpus.sketch(search="strong tea", versus="weak tea")
    assert ("spill", 0, 1) in rows(versus, "collocate", "n12", "versus_n12")
    assert corpus.sketch(search='@"weak" "tea"')["collocate"].to_pylist() == ["tea"]
    with pytest.raises(CollocError, match="not both"):
        corpus.sketch("tea", search="tea")


@pytest.fixture(scope="module")
def reviews(new_file):
    """Each bad one has three phrases, among words that are drawn from many."""
    chance, words = random.Random(1), [f"w{number}" for number in range(300)]

    def review(*phrases):
        planted = [*phrases, *["the"] * 10]
        return as_text([[*chance.choices(words, k=3), *one.split(), *chance.choices(words, k=3)] for one in planted])

    bad = ["battery died after", "battery died after", "want my money back right now", "the refund", "refund"]
    texts = {f"{mood}{number}": review(*bad * (mood == "bad")) for mood in ("bad", "good") for number in range(20)}
    about = pa.table({"name": list(texts), "mood": ["bad"] * 20 + ["good"] * 20})
    with duckdb_colloc.connect(new_file(None, texts=texts, format="tokenized", metadata=about), True) as corpus:
        yield corpus


def test_key_phrases_are_whole(reviews):
    expected = [("battery died after", 40), ("money back right now", 20), ("refund", 40)]
    bad = reviews.subset("mood = 'bad'")
    assert sorted(rows(bad.keywords(ngram="1-4", limit=10), "word", "freq")) == expected
    grouped = reviews.keywords(ngram="2-3", group="mood", limit=1)
    assert rows(grouped, "mood", "word") == [("bad", "battery died after")]
    assert len(bad.evidence("battery died after")) == 40
    with pytest.raises(CollocError, match="a range such as"):
        bad.keywords(ngram="1..4")


def test_a_key_phrase_has_its_lines_in_any_case(load):
    corpus = load(texts={"a": "We must go. So we must.", "b": "They may."})
    assert corpus.subset("name = 'a'").evidence("we must", ngram="1-4")["node"].to_pylist() == ["We must", "we must"]
