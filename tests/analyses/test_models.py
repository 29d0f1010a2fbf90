import math

import pytest
from helpers import cli, random_documents, rows, value

import duckdb_colloc
from duckdb_colloc import CollocError

MODELS = ("interpolated_model", "katz_model")


@pytest.mark.parametrize("model", MODELS)
@pytest.mark.parametrize(("seed", "ngram", "vocabulary"), [(0, 2, 4), (1, 3, 60), (2, 4, 25)])
def test_each_conditional_distribution_sums_to_one(load, model, seed, ngram, vocabulary):
    corpus = load(random_documents(seed, vocabulary=vocabulary, sentences=40))
    corpus.sql(f"CREATE OR REPLACE TEMP TABLE model AS FROM {model}({ngram})")
    for context in ("", "w0", "<s> w1", "w0 w0", "w1 w0 w2", "w3 zebra", "zebra w0"):
        probabilities = corpus.sql("SELECT p FROM next_words('model', $context)", context=context)["p"].to_pylist()
        assert sum(probabilities) == pytest.approx(1), context
        assert min(probabilities) > 0


def test_interpolation_mixes_maximum_likelihood_estimates(load):
    corpus = load(texts=["a b", "a c", "a b"])
    unigram, bigram = corpus.sql("SELECT weight FROM interpolation_weights(2)")["weight"].to_pylist()
    # Nine predictions, with the three sentence ends.
    expected = bigram * 2 / 3 + (1 - bigram) * unigram * 2 / 9
    assert value(corpus, "SELECT p FROM interpolated_model(2) WHERE words = ['a', 'b']") == pytest.approx(expected)


def test_fitted_weights_follow_the_held_out_text(load):
    corpus = load(texts=["a b c"] * 20 + ["c b a"] * 20)
    parts = "WITH one AS (FROM tokens WHERE doc_id <= 20), other AS (FROM tokens WHERE doc_id > 20)"
    query = f"{parts} SELECT weight FROM interpolation_weights(2, 'one', $tuning) WHERE length = 2"
    assert value(corpus, query, tuning="one") > 0.95
    assert value(corpus, query, tuning="other") < 0.05


@pytest.mark.slow
def test_katz_discounts_follow_his_formula(austen):
    counts = dict(
        rows(austen.sql("SELECT freq, count(*) FROM _model_counts('tokens', 2) WHERE len(words) = 2 GROUP BY 1"))
    )
    spared = 6 * counts[6] / counts[1]
    discount = (5 * counts[5] / (4 * counts[4]) - spared) / (1 - spared)
    # "spruce" occurs five times, four of them before "beer".
    found = value(austen, "SELECT p FROM katz_model(2) WHERE words = ['spruce', 'beer']")
    assert found == pytest.approx(discount * 4 / 5)


def test_perplexity_of_a_model_on_paper(load):
    corpus = load(texts="a zebra")
    model = """(VALUES (['<s>'], 0, 0.5), (['a'], 0.5, 0.25), (['</s>'], 0.4, 1), (['<unk>'], 0.1, 1),
        (['<s>', 'a'], 0.75, 1)) AS entries (words, p, backoff)"""
    as_doubles = f"SELECT words, p::DOUBLE p, backoff::DOUBLE backoff FROM {model}"
    table = corpus.sql(f"WITH model AS ({as_doubles}) FROM perplexity('model', 'tokens')")
    expected = ((0.75 * 0.25 * 0.1 * 0.4) ** (-1 / 3), 3, 1)
    assert rows(table, "perplexity", "predictions", "unknown_words") == [pytest.approx(expected)]


def test_an_empty_held_out_part_is_an_error(load):
    with pytest.raises(CollocError, match="held-out part is empty"):
        load(texts="a b").sql("FROM interpolated_model()")


@pytest.mark.slow
@pytest.mark.parametrize("model", ["interpolated", "katz"])
def test_kenlm_agrees_with_our_perplexity(austen_path, tmp_path, model):
    import kenlm

    arpa = tmp_path / "model.arpa"
    assert (
        cli("run", austen_path, "arpa", "-p", f"model={model}", "-p", "source=odd_sentences", "-o", arpa).returncode
        == 0
    )
    with duckdb_colloc.connect(austen_path, read_only=True) as corpus:
        ours = dict(rows(corpus.run("perplexity"), "model", "perplexity"))[model]
        lines = corpus.sql("FROM sentence_lines('even_sentences')")["line"].to_pylist()
    theirs = kenlm.Model(str(arpa))
    scores = [score for line in lines for score, _, _ in theirs.full_scores(line)]
    assert ours == pytest.approx(10 ** (-math.fsum(scores) / len(scores)), rel=1e-4)
