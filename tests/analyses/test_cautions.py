"""Warnings reach Python as they do the command, and saved queries read a phrase as the corpus was read."""

import pytest
from helpers import as_text, one_quick, random_documents

import duckdb_colloc

TEXTS = {"a": "Red fox. Red fox. Old hen.", "b": "Blue owl. Blue owl."}


@pytest.mark.parametrize(
    "read",
    one_quick(
        lambda corpus: corpus.collocations(),
        lambda corpus: corpus.collocates("Red"),
        lambda corpus: corpus.subset("name = 'a'").keywords(),
        lambda corpus: corpus.run("top_collocations"),
    ),
)
def test_rows_that_rest_on_one_document(worded, caplog, read):
    read(worded)
    assert ["rest on one document" in message for message in caplog.messages] == [True]


@pytest.fixture(scope="module")
def worded(new_file):
    with duckdb_colloc.connect(new_file(None, texts=TEXTS), read_only=True) as corpus:
        yield corpus


@pytest.mark.parametrize(("model", "named"), [({}, "katz"), ({"model": "kneser_ney"}, None)])
@pytest.mark.slow
def test_an_arpa_file_that_would_reward_gibberish(load, caplog, model, named):
    corpus = load(texts=map(as_text, random_documents(1, vocabulary=400, sentences=80)), format="tokenized")
    assert "\\data\\" in corpus.run("arpa", ngram=2, **model)["line"].to_pylist()
    said = f"This is the model {named}, which takes an unknown word for a likely one. To filter text, give -p model="
    assert caplog.messages == [f"{said}kneser_ney."] * bool(named)


@pytest.mark.parametrize(("unit", "typed", "counted"), [("lower", "Red Fox.", "red fox ."), ("word", "fox.", "fox .")])
@pytest.mark.slow
def test_the_saved_query_probability_cuts_and_folds(worded, unit, typed, counted):
    [row] = worded.subset(unit=unit).run("probability", phrase=typed, method="mle").to_pylist()
    assert (row["words"], row["r"]) == (counted.split(), 2)


@pytest.mark.slow
def test_the_saved_query_next_words_cuts_and_folds(load):
    texts = [*map(as_text, random_documents(1, vocabulary=400, sentences=80)), *["Well , Sir"] * 9]
    folded = load(texts=texts, format="tokenized").subset(unit="lower")
    assert folded.run("next_words", context="<s> WELL,")["word"][0].as_py() == "sir"
