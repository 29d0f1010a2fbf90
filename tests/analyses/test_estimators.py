import math
import random
from collections import Counter
from itertools import pairwise, product

import pyarrow as pa
import pytest
from helpers import data_rows, one_quick, random_documents, rows, value

from duckdb_colloc import CollocError

OF_COUNTS = ("mle", "laplace", "lidstone", "good_turing", "simple_good_turing")
METHODS = (*OF_COUNTS, "held_out", "deleted", "enhanced_good_turing")


def on_spectrum(functions, spectrum, call):
    table = pa.table({"r": list(spectrum), "n_r": pa.array(map(float, spectrum.values()))})
    functions.connection.register("spectrum", table)
    return functions.sql(f"FROM {call}")


@pytest.mark.parametrize(("name", "z"), [("prosody", 1.96), ("chinese_plurals", 1.65)])
def test_gale_and_sampsons_tables(functions, name, z):
    published = [row for row in data_rows(f"sgt_{name}.tsv") if row["r"] != "0"]
    table = on_spectrum(functions, {int(r["r"]): r["N_r"] for r in published}, f"simple_good_turing('spectrum', {z})")
    assert table["r_star"].to_pylist()[1:] == pytest.approx([float(r["expected_r_star"]) for r in published], rel=1e-6)
    assert table["p"][0].as_py() is None


def test_church_and_gales_good_turing_values(functions):
    published = data_rows("church_gale_ap_bigrams.tsv")
    table = on_spectrum(functions, {int(row["r"]): row["N_r"] for row in published}, "good_turing('spectrum')")
    found = [float(f"{turing:.3g}") for turing in table["turing"].to_pylist()[:-1]]
    assert found == [float(row["printed_GT"]) for row in published[:-1]]


@pytest.mark.slow
def test_austens_figures(austen):
    assert rows(austen.info(), "tokens", "word_types", "pair_types") == [(617_091, 14_585, 175_795)]
    table = austen.estimate()
    assert table["n_r"].to_pylist()[1:5] == [121_926, 22_407, 9_356, 5_342]
    assert table["r_star"].to_pylist()[1:4] == pytest.approx([0.370305, 1.243889, 2.146484], abs=5e-7)
    compared = {row["estimator"]: row for row in austen.estimate("compare").to_pylist()}
    masses = [
        compared["laplace"]["observed_unseen_mass"],
        *(compared[n]["unseen_mass"] for n in ("good_turing", "laplace")),
    ]
    assert [round(100 * mass, 2) for mass in masses] == [28.09, 28.02, 99.82]
    assert round(100 * austen.estimate("held_out")["mass"][0].as_py(), 2) == 28.09
    entropies = [
        compared[n]["cross_entropy"] for n in ("enhanced_good_turing", "simple_good_turing", "lidstone", "laplace")
    ]
    assert all(better < worse for better, worse in pairwise(entropies))


def test_lidstone_on_paper(functions):
    table = on_spectrum(functions, {0: 2, 1: 2, 4: 1}, "lidstone('spectrum')")
    assert table["p"].to_pylist() == pytest.approx([0.5 / 8.5, 1.5 / 8.5, 4.5 / 8.5])
    assert table["mixture_weight"][0].as_py() == pytest.approx(6 / 8.5)


def test_good_turing_shares_the_unseen_mass_and_survives_gaps(load):
    table = load(texts="a b c d d e e e e").estimate("good_turing", ngram=1, bins=8)
    assert rows(table, "n_r", "mass", "p")[0] == pytest.approx((3, 1 / 3, 1 / 9))
    assert min(table["p"].to_pylist()) > 0


def test_deleted_estimation_on_paper(load):
    table = load(texts=["a a b", "a b c c"]).estimate("deleted", ngram=1, bins=4)
    assert table["r_star"].to_pylist() == pytest.approx([2 / 3, 4 / 3, 1 / 2])


@pytest.mark.parametrize(
    ("text", "options", "reason"),
    [
        ("a b c d", {"ngram": 1}, "every item is a singleton.*Use lidstone"),
        ("a a b b b", {"ngram": 1}, "no singletons"),
        ("a b b c c d d d e e e f f f", {"ngram": 1}, "above -1"),
        ("a b c c", {"method": "laplace", "ngram": 1, "bins": 2}, "2 bins when 3 types"),
        ("a b c c", {"method": "held_out"}, "parts is empty"),
        ("a b c d", {"method": "enhanced_good_turing"}, "singleton"),
        ("a", {"method": "enhanced_good_turing"}, "Nothing was counted"),
        ("a b", {"method": "lidstone", "alpha": -1}, "above 0"),
        ("a b", {"method": "laplace", "alpha": 2}, "does not take alpha"),
        ("a b", {"method": "mle", "ngram": 9}, "from 1 to 8"),
        ("a b", {"method": "lidstoen"}, "Did you mean lidstone"),
    ],
)
@pytest.mark.slow
def test_an_estimator_that_does_not_apply_says_why(load, text, options, reason):
    with pytest.raises(CollocError, match=reason):
        load(texts=text).estimate(**options)


@pytest.mark.parametrize("seed", one_quick(0, 1))
@pytest.mark.slow
def test_mass_sums_to_one_by_count_and_over_all_bigrams(load, seed):
    corpus = load(random_documents(seed, vocabulary=60, sentences=40))
    words = corpus.sql("SELECT word FROM word_counts")["word"].to_pylist()
    every_bigram = [" ".join(pair) for pair in product(words, repeat=2)]
    for method in METHODS:
        table = corpus.estimate(method)
        assert sum(table["mass"].to_pylist()) == pytest.approx(1), method
        assert not any(p != p for p in table["p"].to_pylist())
        assert method in ("held_out", "deleted") or all(p > 0 for r, p in rows(table, "r", "p") if r)
        assert sum(corpus.estimate(method, phrases=every_bigram)["p"].to_pylist()) == pytest.approx(1), method


def test_mass_sums_to_one_on_bare_tables(functions):
    chance = random.Random(5)
    for _ in range(4):
        spectrum = {r: 1 + int(chance.uniform(300, 500) / r**2) for r in [0, 1, *chance.sample(range(2, 20), 9)] if r}
        spectrum |= chance.choice([{}, {0: 10**20}])
        for method in OF_COUNTS:
            assert sum(on_spectrum(functions, spectrum, f"{method}('spectrum')")["mass"].to_pylist()) == pytest.approx(
                1
            )


@pytest.mark.slow
def test_enhanced_good_turing_bins_equal_an_enumeration(load):
    documents = random_documents(6, vocabulary=60, sentences=40)
    sentences = [sentence for document in documents for sentence in document]
    words = Counter(word for sentence in sentences for word in sentence)
    pairs = Counter(pair for sentence in sentences for pair in pairwise(sentence))
    expected = Counter(
        (math.floor(3 * math.log10(pairs.total() * words[x] * words[y] / words.total() ** 2)), pairs[x, y])
        for x, y in product(words, repeat=2)
    )
    found = rows(load(documents).estimate("enhanced_good_turing"), "bin", "r", "n_r")
    assert {(number, r): n_r for number, r, n_r in found} == expected


def halves(documents):
    sentences = [sentence for document in documents for sentence in document]
    return [Counter(pair for s in sentences[start::2] for pair in pairwise(s)) for start in (0, 1)]


@pytest.mark.slow
def test_the_tuned_lambda_maximises_held_out_likelihood(load):
    from scipy.optimize import minimize_scalar

    documents = random_documents(7, vocabulary=60, sentences=40)
    corpus, (train, other) = load(documents), halves(documents)
    bins = value(corpus, "SELECT count(*) FROM word_counts") ** 2

    def entropy(alpha):
        bits = (-c * math.log2((train[pair] + alpha) / (train.total() + bins * alpha)) for pair, c in other.items())
        return sum(bits) / other.total()

    best = minimize_scalar(entropy, bounds=(1e-6, 10), options={"xatol": 1e-9})
    assert rows(corpus.run("tune_lidstone"), "alpha", "cross_entropy") == [pytest.approx((best.x, best.fun), rel=1e-5)]
    assert corpus.estimate("lidstone", alpha="best")["alpha"][0].as_py() == pytest.approx(best.x, rel=1e-5)
    names, entropies = corpus.estimate("compare").select(["estimator", "cross_entropy"]).to_pydict().values()
    assert sorted(names) == sorted([*METHODS, "tuned_lidstone"])
    assert entropies == sorted(entropies)
    assert entropies[names.index("laplace")] == pytest.approx(entropy(1))
    sentences = [sentence for document in documents for sentence in document]
    whole = Counter(pair for sentence in sentences for pair in pairwise(sentence))
    tuned = corpus.estimate("lidstone", alpha="best", phrases=["w0", "w0 w1"])["p"][1].as_py()
    assert tuned == pytest.approx((whole["w0", "w1"] + best.x) / (whole.total() + bins * best.x), rel=1e-5)


@pytest.mark.slow
def test_no_estimator_sees_the_test_part(load):
    sentences = [sentence for document in random_documents(8, vocabulary=60, sentences=40) for sentence in document]
    reversed_test = [sentence[::-1] if place % 2 else sentence for place, sentence in enumerate(sentences)]
    one, other = (
        load([text]).estimate("compare_by_count").sort_by([("estimator", "ascending"), ("r", "ascending")])
        for text in (sentences, reversed_test)
    )
    assert one["r_star"].to_pylist() == pytest.approx(other["r_star"].to_pylist())
    assert one["observed"] != other["observed"]


@pytest.mark.slow
def test_the_probability_of_seen_unseen_and_longer_ngrams(load):
    corpus = load(texts="a b a b c")
    table = corpus.estimate("laplace", phrases=["a b", "c a", "a zebra", "a b c"])
    expected = [(2, 3 / 13, True), (0, 1 / 13, True), (0, 1 / 13, False), (1, 2 / 30, True)]
    assert rows(table, "r", "p", "in_vocabulary") == [pytest.approx(row) for row in expected]
    assert value(corpus, "SELECT p FROM ngram_probability('a b', 'mle')") == 0.5


def test_all_unseen_words_share_one_bin_unless_their_number_is_given(load):
    corpus = load(texts="a b a b c")
    assert rows(corpus.estimate("laplace", ngram=1), "n_r", "p")[0] == pytest.approx((1, 1 / 9))
    assert corpus.estimate("laplace", phrases=["a", "zebra"], bins=3)["p"][0].as_py() == pytest.approx(3 / 8)


def test_a_slope_of_exactly_minus_one_is_accepted_however_it_rounds(functions):
    for scale in (1, 5, 7):
        table = on_spectrum(functions, {r: 6 * scale / r for r in (1, 2, 3)}, "simple_good_turing('spectrum')")
        assert table["slope"][0].as_py() == pytest.approx(-1)


def test_a_trace_of_rounding_is_not_taken_for_the_unseen_mass(functions):
    """3 × 0.7 + 2.9 is the whole sample, but for the last digit. So the half's own unseen mass must serve."""
    query = """
        WITH counts (r, n_r) AS (VALUES (0, 10), (1, 3), (2, 1)),
        half (r, r_star, mass) AS (VALUES (0, NULL, 0.4), (1, 0.7::DOUBLE, NULL), (2, 2.9 - 1e-15, NULL))
        SELECT p FROM _transferred('half', 'counts') WHERE r = 0
    """
    assert value(functions, query) == pytest.approx(0.04)


@pytest.mark.slow
@pytest.mark.parametrize("source", ["tokens", "lower_ids", "spelled"])
def test_held_out_counts_go_by_the_sentences_that_are_left(load, source):
    """The removed document has an odd number of sentences, so those after it change sides."""
    documents = random_documents(9, vocabulary=12, sentences=20)
    documents[1] = [["w1", "w2"]] * 3
    documents[2] = [[word.upper() for word in sentence] for sentence in documents[2]]
    corpus = load(documents)
    corpus.remove(where="doc_id = 2")
    read = str.lower if source == "lower_ids" else str
    left = [[list(map(read, sentence)) for sentence in document] for document in documents[:1] + documents[2:]]
    (odd, even), expected = halves(left), Counter({0: 0})
    for pair in odd | even:
        expected[odd[pair]] += even[pair]
    query = "WITH spelled AS (SELECT * REPLACE (NULL AS doc_id) FROM tokens) SELECT r, c_r FROM held_out({})"
    assert dict(rows(corpus.sql(query.format(f"'{source}'")))) == expected
    if source == "tokens":
        assert dict(rows(corpus.sql(query.format("'odd_sentences', 'even_sentences'")))) == expected
