"""The estimators and the models read a typed phrase as the corpus was read."""

import pytest
from helpers import as_text, random_documents, rows


@pytest.mark.slow
def test_a_phrase_is_cut_and_folded(load):
    corpus = load(texts="I love my country, and the United States. It’s my country, and yours.")
    asked = ["the United States", "My country, and", "it’s my"]
    assert rows(corpus.subset(unit="lower").estimate("mle", phrases=asked), "phrase", "r") == [
        ("the united states", 1),
        ("my country , and", 2),
        ("it's my", 1),
    ]


@pytest.mark.slow
def test_a_token_that_came_whole_stays_whole(load):
    corpus = load(texts="in a/b, or C++ too", format="tokenized")
    assert rows(corpus.estimate("mle", phrases=["in a/b,", "C++ too"]), "phrase", "r") == [
        ("in a/b,", 1),
        ("C++ too", 1),
    ]


@pytest.mark.slow
def test_sql_cuts_and_folds_a_typed_phrase_as_its_source_is(load):
    corpus = load(texts="Yes, it is. So yes, it was. Oh yes, we do.")
    query = "SELECT words, r FROM ngram_probability('Yes, it', 'mle', $source)"
    assert rows(corpus.sql(query, source="tokens")) == [(["Yes", ",", "it"], 1)]
    assert rows(corpus.sql(query, source="lower_ids")) == [(["yes", ",", "it"], 2)]
    assert rows(corpus.subset(unit="lower").sql(query, source="tokens")) == [(["yes", ",", "it"], 2)]


@pytest.mark.slow
def test_a_phrase_is_not_refused_for_a_length_that_it_turns_out_not_to_have(load):
    """Cut by the rules it would be a trigram, and the text has more of those than there are bins."""
    corpus = load(texts="C++ a a C++ C++ a C++ a", format="tokenized")
    assert rows(corpus.estimate("laplace", phrases="C++", bins=2), "r", "p") == [(4, 0.5)]


@pytest.mark.slow
def test_a_context_is_cut_and_folded_for_the_model(load):
    corpus = load(texts="Yes, it is. No, we are. No, we do.")
    for source, context in (("tokens", "Yes,"), ("lower_ids", "YES,")):
        assert corpus.run("next_words", context=context, source=source)["word"][0].as_py() == "it"


@pytest.mark.parametrize(("unit", "typed", "counted"), [("lower", "Red Fox.", "red fox ."), ("word", "fox.", "fox .")])
@pytest.mark.slow
def test_the_saved_query_probability_cuts_and_folds(load, unit, typed, counted):
    worded = load(texts="Red fox. Red fox. Old hen.")
    [row] = worded.subset(unit=unit).run("probability", phrase=typed, method="mle").to_pylist()
    assert (row["words"], row["r"]) == (counted.split(), 2)


@pytest.mark.slow
def test_the_saved_query_next_words_cuts_and_folds(load):
    texts = [*map(as_text, random_documents(1, vocabulary=400, sentences=80)), *["Well , Sir"] * 9]
    folded = load(texts=texts, format="tokenized").subset(unit="lower")
    assert folded.run("next_words", context="<s> WELL,")["word"][0].as_py() == "sir"
