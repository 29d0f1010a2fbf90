import math
from collections import Counter, defaultdict

import pytest
from helpers import as_text, random_documents, rows, shell

import duckdb_colloc
from duckdb_colloc import CollocError

DRINKS = [["a", "cup", "of", "hot", drink, "please"] for drink in ("tea", "coffee") for _ in range(30)]
DOCUMENTS = [*random_documents(2, vocabulary=40, sentences=40), [*DRINKS, ["hot", "Tea"], ["cocoa", "please"]]]


@pytest.fixture(scope="module")
def path(new_file):
    return new_file(None, texts=map(as_text, DOCUMENTS), format="tokenized")


@pytest.fixture(scope="module")
def texts(path):
    with duckdb_colloc.connect(path, read_only=True) as corpus:
        yield corpus


def cosines(node, documents):
    sentences = [sentence for document in documents for sentence in document]
    freq = Counter(word for sentence in sentences for word in sentence)
    seen = Counter(
        (word, other, there - here)
        for sentence in sentences
        for here, word in enumerate(sentence)
        for there, other in enumerate(sentence)
        if 0 < abs(there - here) <= 2
    )
    vectors = defaultdict(Counter)
    for (word, other, place), k in seen.items():
        if (rarer := min(freq[word], freq[other])) >= 5:
            pmi = math.log2(k * freq.total() / freq[word] / freq[other])
            vectors[word][other, place] = max(pmi, 0) * k / (k + 1) * rarer / (rarer + 1)
    ours = vectors.pop(node)
    return {
        word: (pytest.approx(product / math.hypot(*ours.values()) / math.hypot(*theirs.values())), freq[word])
        for word, theirs in vectors.items()
        if (product := sum(weight * theirs[context] for context, weight in ours.items()))
    }


@pytest.mark.parametrize(("where", "documents"), [(None, DOCUMENTS), ("doc_id <= 4", DOCUMENTS[:4])])
def test_similarities_are_the_cosines_worked_out_by_hand(texts, where, documents):
    found = rows(texts.subset(where).similar("w2", min_count=1), "word", "similarity", "freq")
    assert {word: tuple(rest) for word, *rest in found} == cosines("w2", documents)
    assert found == sorted(found, key=lambda row: -row[1])


def test_the_shared_contexts_are_shown_and_can_be_searched(texts):
    [(word, _, freq, contexts)] = rows(texts.subset(unit="lower").similar("TEA", limit=1))
    assert (word, freq, set(contexts.split(" | "))) == ("coffee", 30, {"of * _", "hot _", "_ please"})
    assert len(texts.search("of * _".replace("_", word))) == 30


@pytest.mark.parametrize(
    ("word", "has_rows", "message"),
    [
        ("cocoa", False, "occurs 1 time, and is too rare to compare"),
        pytest.param("tea", True, "occurs 31 times, and is too rare for this list", marks=pytest.mark.slow),
        pytest.param("cofee", False, "Did you mean 'coffee'", marks=pytest.mark.slow),
    ],
)
def test_it_says_when_a_word_is_too_rare(texts, caplog, word, has_rows, message):
    assert bool(len(texts.similar(word))) == has_rows
    assert message in caplog.text


@pytest.mark.slow
def test_a_phrase_is_refused(texts):
    with pytest.raises(CollocError, match="Give one word"):
        texts.similar("hot tea")


@pytest.mark.slow
def test_filters_change_no_score_and_the_shell_agrees(texts, path):
    every = texts.similar("w2", min_count=1).to_pylist()
    kept = [pytest.approx(row) for row in every if row["freq"] >= 20]
    assert texts.similar("w2", stop_words=[kept[0].expected["word"]], limit=3).to_pylist() == kept[1:4]
    own = "WITH mine AS (SELECT doc_id, sentence_id, position, word FROM tokens)"
    assert shell(path, "FROM similar_words('w2')") == kept
    assert shell(path, f"{own} FROM similar_words('w2', 'mine')") == kept
