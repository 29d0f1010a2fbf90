import math
import shutil
from collections import Counter
from itertools import pairwise

import pytest
from helpers import cli, data_file, one_quick, random_documents, rows, value

import duckdb_colloc
from duckdb_colloc import CollocError

MODELS = ("interpolated_model", "katz_model", "kneser_ney_model")


@pytest.mark.parametrize("model", MODELS)
@pytest.mark.parametrize(("seed", "ngram", "vocabulary"), [(0, 2, 4), (1, 3, 60), (2, 4, 25)])
@pytest.mark.slow
def test_each_conditional_distribution_sums_to_one(load, model, seed, ngram, vocabulary):
    corpus = load(random_documents(seed, vocabulary=vocabulary, sentences=40))
    corpus.sql(f"CREATE OR REPLACE TEMP TABLE model AS FROM {model}({ngram})")
    for context in ("", "w0", "<s> w1", "w0 w0", "w1 w0 w2", "w3 zebra", "zebra w0"):
        probabilities = corpus.sql("SELECT p FROM next_words('model', $context)", context=context)["p"].to_pylist()
        assert sum(probabilities) == pytest.approx(1), context
        assert min(probabilities) > 0


@pytest.mark.slow
def test_interpolation_mixes_maximum_likelihood_estimates(load):
    corpus = load(texts=["a b", "a c", "a b"])
    unigram, bigram = corpus.sql("SELECT weight FROM interpolation_weights(2)")["weight"].to_pylist()
    # Nine predictions, with the three sentence ends. Below them is the uniform share of four words and <unk>.
    expected = bigram * 2 / 3 + (1 - bigram) * (unigram * 2 / 9 + (1 - unigram) / 5)
    assert value(corpus, "SELECT p FROM interpolated_model(2) WHERE words = ['a', 'b']") == pytest.approx(expected)


@pytest.mark.slow
def test_fitted_weights_follow_the_held_out_text(load):
    corpus = load(texts=["a b c"] * 20 + ["c b a"] * 20)
    parts = "WITH one AS (FROM tokens WHERE doc_id <= 20), other AS (FROM tokens WHERE doc_id > 20)"
    query = f"{parts} SELECT weight FROM interpolation_weights(2, 'one', $tuning) WHERE length = 2"
    assert value(corpus, query, tuning="one") > 0.95
    assert value(corpus, query, tuning="other") < 0.05


@pytest.mark.slow
def test_katz_discounts_follow_his_formula(austen):
    lines = [["<s>", *words, "</s>"] for line in data_file("austen.txt").open() if (words := line.split())]
    counts = Counter(Counter(pair for line in lines for pair in pairwise(line)).values())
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


PAPER_MODEL = """
    paper (words, p, backoff) AS (VALUES
        (['<s>'], 0, 0.5), (['a'], 0.5, 0.25), (['b'], 0.1, 0.2), (['</s>'], 0.3, 1), (['<unk>'], 0.1, 1),
        (['<s>', 'a'], 0.75, 0.4), (['<s>', 'a', 'b'], 0.6, 1))
"""


def test_sentence_scores_of_a_model_on_paper(load):
    """The model is pruned: it has "<s> a b" without "a b". A gap ends a run of words as a sentence's end does."""
    corpus = load([[["a", "b"], ["a", "a"]], [["<s>", "gap", "b"]]])
    table = corpus.sql(
        f"WITH {PAPER_MODEL}, text AS (FROM tokens WHERE word <> 'gap') FROM sentence_scores('paper', 'text')"
    )
    expected = [
        (1, 1, 0.75 * 0.6 * (0.2 * 0.3), 3, 0),
        (1, 2, 0.75 * (0.4 * 0.25 * 0.5) * (0.25 * 0.3), 3, 0),
        (2, 3, (0.5 * 0.1) * 0.3 * (0.5 * 0.1) * (0.2 * 0.3), 4, 1),
    ]
    assert table.column_names == ["doc_id", "sentence_id", "log10_p", "predictions", "unknown_words", "perplexity"]
    assert rows(table) == [
        pytest.approx((doc, sentence, math.log10(p), n, unknown, p ** (-1 / n)))
        for doc, sentence, p, n, unknown in expected
    ]
    after = corpus.sql(f"WITH {PAPER_MODEL} FROM next_words('paper', '<s> a')")
    assert rows(after) == [
        ("b", 0.6),
        *((w, pytest.approx(p)) for w, p in [("a", 0.05), ("</s>", 0.03), ("<unk>", 0.01)]),
    ]


def test_kneser_ney_on_paper(load):
    """Four words are seen once, </s> among them, two twice, and one each three and four times: 15 predictions.

    So Y = 4 / (4 + 2 * 2), and the discounts are 1/2, 5/4 and 1. They spare 6.5, for the eight words and <unk>.
    """
    corpus = load([list("abcddeefffgggg")])
    found = dict(rows(corpus.sql("SELECT words[1], p FROM kneser_ney_model(1)")))
    kept = {"<unk>": 0, "</s>": 0.5, "a": 0.5, "b": 0.5, "c": 0.5, "d": 0.75, "e": 0.75, "f": 2, "g": 3}
    assert found == pytest.approx({"<s>": 0} | {word: (count + 6.5 / 9) / 15 for word, count in kept.items()})


def test_kneser_ney_falls_back_on_fixed_discounts(load):
    """No word is seen twice. a, </s> and b lose 1.5, 0.5 and 0.5, which go to those three and <unk>."""
    found = dict(rows(load([list("aaab")]).sql("SELECT words[1], p FROM kneser_ney_model(1)")))
    kept = {"<unk>": 0, "</s>": 0.5, "a": 1.5, "b": 0.5}
    assert found == pytest.approx({"<s>": 0} | {word: (count + 2.5 / 4) / 5 for word, count in kept.items()})


@pytest.mark.slow
@pytest.mark.parametrize("model", MODELS)
def test_no_seen_word_is_less_likely_than_an_unknown_one(austen, model):
    query = f"SELECT arg_min(words[1], p) FROM {model}(2) WHERE len(words) = 1 AND words <> ['<s>']"
    assert value(austen, query) == "<unk>"


REFUSALS = {
    "language_model('neural')": "no model 'neural'. Set model to kneser_ney, katz or interpolated",
    "kneser_ney_model(9)": "cannot have 9 words",
    "katz_model(0)": "cannot have 0 words",
    **{f"{model}(2, 'nothing')": "no text to train a model on" for model in MODELS},
}


@pytest.mark.parametrize("query", one_quick(*REFUSALS))
def test_what_cannot_be_trained_is_refused(load, query):
    with pytest.raises(CollocError, match=REFUSALS[query]):
        load(texts=["a b", "b a"]).sql(f"WITH nothing AS (FROM tokens WHERE word = 'z') FROM {query}")


@pytest.mark.slow
@pytest.mark.parametrize(("ngram", "expected"), [(2, 210.416), (3, 195.562), (5, 194.231)])
def test_kneser_ney_has_kenlms_perplexity(austen, ngram, expected):
    found = austen.run("perplexity", model="kneser_ney", ngram=ngram)
    assert rows(found, "perplexity", "predictions", "unknown_words") == [
        (pytest.approx(expected, rel=1e-5), 339_041, 4_367)
    ]


@pytest.mark.slow
def test_kneser_ney_has_kenlms_discounts_and_entries(austen):
    discounts = """
        WITH words AS MATERIALIZED (SELECT id, token AS word FROM model_words('odd_sentences')),
        ids AS (FROM _ids('odd_sentences')), spellings AS (FROM _lexicon('odd_sentences')),
        text AS (FROM _numbered('ids', 'spellings', 'words')),
        events AS (SELECT *, 1 AS freq FROM _predictions('text', 'odd_sentences')),
        three AS (FROM _order_counts('kneser_ney', 3, 'events')),
        two AS (FROM _order_counts('kneser_ney', 2, 'three')),
        counts AS (FROM three UNION ALL BY NAME FROM two UNION ALL BY NAME FROM _order_counts('kneser_ney', 1, 'two'))
        SELECT amount FROM _model_discounts('kneser_ney', 'counts', 3, NULL, NULL) WHERE r <= 3 ORDER BY length, r
    """
    assert austen.sql(discounts)["amount"].to_pylist() == pytest.approx(
        [0.576538, 1.01617, 1.47214, 0.747994, 1.11085, 1.433, 0.868496, 1.22405, 1.40442], rel=1e-5
    )
    model = austen.sql("SELECT words, log10(p), log10(backoff) FROM kneser_ney_model(3, 'odd_sentences')")
    entries = {" ".join(words): logs for words, *logs in rows(model)}
    assert Counter(map(len, model["words"].to_pylist())) == {1: 11_282, 2: 116_303, 3: 236_937}
    assert [log for words in ("<unk>", "the", "of the", "one of the") for log in entries[words]] == pytest.approx(
        [-5.049564, 0, -1.939276, -0.476087, -1.071088, -0.364945, -0.347058, 0], abs=1e-6
    )


@pytest.mark.slow
def test_kneser_neys_distributions_sum_to_one(austen):
    contexts = ("", "one of", "<s> She", "zebra of", "of zebra")
    sums = ", ".join(f"(SELECT sum(p) FROM next_words('model', '{context}'))" for context in contexts)
    found = austen.sql(f"WITH model AS MATERIALIZED (FROM kneser_ney_model(4)) SELECT [{sums}]")
    assert found[0][0].as_py() == pytest.approx([1] * len(contexts), abs=1e-12)


@pytest.mark.slow
@pytest.mark.parametrize("model", ["interpolated", "katz", "kneser_ney"])
def test_every_digit_is_the_same_with_any_threads_and_memory(austen_path, tmp_path, model):
    query = """
        WITH model AS MATERIALIZED (FROM language_model($model, 3, 'odd_sentences'))
        SELECT (SELECT bit_xor(hash(words, p, backoff)) FROM model), * FROM perplexity('model', 'even_sentences')
    """
    path, answers = shutil.copyfile(austen_path, tmp_path / "copy.duckdb"), []
    for resources in ({"threads": 1, "memory_limit": "150MB"}, {"threads": 4}):
        with duckdb_colloc.connect(path, read_only=True, **resources) as corpus:
            answers.append(rows(corpus.sql(query, model=model)))
    assert answers[0] == answers[1]


@pytest.mark.slow
def test_an_empty_held_out_part_is_an_error(load):
    with pytest.raises(CollocError, match="held-out part is empty"):
        load(texts="a b").sql("FROM interpolated_model()")


@pytest.mark.slow
@pytest.mark.parametrize("model", ["interpolated", "katz", "kneser_ney"])
def test_kenlm_agrees_with_our_perplexity(austen_path, tmp_path, model):
    import kenlm

    arpa = tmp_path / "model.arpa"
    assert (
        cli("run", austen_path, "arpa", "-p", f"model={model}", "-p", "source=odd_sentences", "-o", arpa).returncode
        == 0
    )
    with duckdb_colloc.connect(austen_path, read_only=True) as corpus:
        ours = dict(rows(corpus.run("perplexity", model=model), "model", "perplexity"))[model]
        lines = corpus.sql("FROM sentence_lines('even_sentences')")["line"].to_pylist()
    theirs = kenlm.Model(str(arpa))
    scores = [score for line in lines for score, _, _ in theirs.full_scores(line)]
    assert ours == pytest.approx(10 ** (-math.fsum(scores) / len(scores)), rel=1e-4)


@pytest.mark.slow
@pytest.mark.parametrize("model", ["katz", "kneser_ney"])
def test_a_model_for_one_history_is_smaller_and_predicts_the_same(load, model):
    corpus = load(random_documents(3, vocabulary=12, sentences=40))
    corpus.sql("CREATE OR REPLACE TEMP TABLE whole AS FROM language_model($model)", model=model)
    for context in ("", "w0", "<s> w1", "w2 W1 w0", "zebra w0"):
        expected = corpus.sql("FROM next_words('whole', $context)", context=context)
        assert corpus.run("next_words", model=model, context=context, top_n=0) == expected
    contexts = "SELECT DISTINCT unnest(words[:-2]) FROM language_model($model, history := 'w3 w1') ORDER BY 1"
    assert rows(corpus.sql(contexts, model=model)) == [("<s>",), ("w1",), ("w3",)]
