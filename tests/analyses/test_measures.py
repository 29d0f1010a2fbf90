import math
from itertools import product

import pyarrow as pa
import pytest
from helpers import data_file, data_rows, rows, value

from duckdb_colloc import CollocError
from duckdb_colloc.database import catalog

CHECK_VALUES = {
    "conservative_mi": 4.822977,
    "conservative_mi_reverse": 4.606826,
    "pmi": 6.643856,
    "log_likelihood": 79.598001,
    "signed_log_likelihood": 79.598001,
    "chi_squared": 986.502401,
    "t_score": 3.130655,
    "z_score": 31.306549,
    "log_dice": 12.299560,
    "npmi": 0.666667,
    "mi3": 13.287712,
    "delta_p": 0.248494,
    "conservative_log_dice": 11.087044,
    "conservative_delta_p": 0.096998,
    "log_ratio": math.log2((10 / 40) / (15 / 9960)),
}
OTHER_VALUES = {
    "conservative_log_ratio(10, 40, 25, 10000, 0.95)": 6.059427,
    "pmi(1, 1, 1, 950028)": 19.857611,
    "conservative_mi(1, 1, 1, 950028)": 9.320372,
    "conservative_mi(1, 1, 1, 950028, confidence := 0.999)": 5.570096,
    "log_likelihood(500::INTEGER, 10000::INTEGER, 20000::INTEGER, 5000000000)": 8471.590869,
    "log_likelihood(3, 1e9, 2000, 1e12)": 0.433291,
    "signed_log_likelihood(0, 100, 1, 200)": -1.391320,
    "npmi(3, 3, 3, 3)": 1,
    "bonferroni(0.95, 10)": 0.995,
}


@pytest.mark.parametrize(
    ("call", "expected"), ({f"{name}(10, 40, 25, 10000)": x for name, x in CHECK_VALUES.items()} | OTHER_VALUES).items()
)
def test_check_values(functions, call, expected):
    assert value(functions, f"SELECT {call}") == pytest.approx(expected, abs=1e-6)


def scored(functions, counts, confidence=0.99):
    names = ["n12", "n1", "n2", "n", "docs"][: len(counts[0])]
    table = pa.table([*zip(*counts, strict=True), range(len(counts))], names=[*names, "place"])
    functions.connection.register("given", table)
    return functions.sql("FROM score_counts('given', $s) ORDER BY place", s=confidence)


def test_columns_equal_the_scalar_macros_and_are_never_nan(functions):
    small = [
        (n12, n1, n2, n) for n12, n1, n2, n in product(range(6), repeat=4) if n12 <= min(n1, n2) <= max(n1, n2) <= n
    ]
    table = scored(functions, [(*row, docs) for row in small for docs in range(min(row[0], 1), row[0] + 1)])
    for name in catalog.measure_names():
        call = f"{name}(n12, n1, n2, n{', docs' * name.startswith('robust')})"
        scalars = functions.sql(f"SELECT {call} FROM given ORDER BY place").column(0).to_pylist()
        assert not any(score != score for score in scalars), name
        assert table[name].to_pylist() == pytest.approx(scalars), name


@pytest.mark.parametrize(("name", "measure"), [("g2", "log_likelihood"), ("chi_squared", "chi_squared")])
def test_dunnings_tables(functions, name, measure):
    printed = data_rows(f"dunning_{name}.tsv")
    cells = [[int(row[cell]) for cell in ("O11", "O12", "O21", "O22")] for row in printed]
    table = scored(functions, [(a, a + b, a + c, a + b + c + d) for a, b, c, d in cells])
    assert table[measure].to_pylist() == pytest.approx([float(row["printed"]) for row in printed], abs=0.0051)


def counts_of(published):
    return [tuple(int(row[name]) for name in ("f", "f1", "f2", "N")) for row in published]


def test_ucs_scores_on_krenns_pairs(functions):
    published = data_rows("krenn_pp_verb.tsv")
    table = scored(functions, counts_of(published))
    conversions = {
        "am.MI": ("pmi", lambda bits: bits * math.log10(2)),
        "am.Dice": ("log_dice", lambda score: 2 ** (score - 14)),
        "am.t.score": ("t_score", float),
        "am.z.score": ("z_score", float),
        "am.log.likelihood": ("signed_log_likelihood", float),
    }
    for theirs, (ours, convert) in conversions.items():
        expected = [float(row[theirs]) for row in published]
        assert list(map(convert, table[ours].to_pylist())) == pytest.approx(expected, rel=1e-6, abs=1e-6), theirs


def test_everts_lrc(functions):
    published = data_rows("log_ratio_gold.tsv")
    table = scored(functions, counts_of(published), value(functions, "SELECT bonferroni(0.95, 599)"))
    assert len(published) == 599
    assert table["conservative_log_ratio"].to_pylist() == pytest.approx([float(r["lrc"]) for r in published], abs=1e-6)


def test_published_precision_on_krenns_pairs(functions):
    pairs, published = data_rows("krenn_pp_verb.tsv"), data_rows("krenn_published_nbest_precision.tsv")
    names = pa.table({"w1": [row["l1"] for row in pairs], "w2": [row["l2"] for row in pairs]})
    scores = scored(functions, counts_of(pairs)).append_column("w1", names["w1"]).append_column("w2", names["w2"])
    functions.connection.register("krenn", scores)
    functions.connection.register("truth", names.filter([row["b.TP"] in ("1", "TRUE") for row in pairs]))
    curves = {(m, n): p for m, n, p, _ in rows(functions.sql("FROM precision_curves('krenn', 'truth', 2000)"))}
    for theirs, ours in {"logl": "signed_log_likelihood", "MI": "pmi", "Dice": "log_dice"}.items():
        for row in published:
            assert 100 * curves[ours, int(row["n"])] == pytest.approx(float(row[theirs]), abs=0.051), (theirs, row)


@pytest.mark.slow
def test_pmi_and_g2_agree_with_nltk(load):
    from nltk.collocations import BigramAssocMeasures, BigramCollocationFinder

    words = data_file("austen.txt").read_text().split()[:30_000]
    finder = BigramCollocationFinder.from_words(words)
    table = load([words]).collocations(measures=["pmi", "log_likelihood"])
    for ours, theirs in {
        "pmi": BigramAssocMeasures.pmi,
        "log_likelihood": BigramAssocMeasures.likelihood_ratio,
    }.items():
        found = {(w1, w2): score for w1, w2, score in rows(table, "w1", "w2", ours)}
        assert found == pytest.approx(dict(finder.score_ngrams(theirs)), abs=1e-6)


def row_for(table, w1, w2):
    [row] = [row for row in table.to_pylist() if (row["w1"], row["w2"]) == (w1, w2)]
    return row, (row["n12"], row["n1"], row["n2"], row["n"])


def test_pairs_do_not_cross_documents(load):
    table = load(texts=["red fox", "red fox", "", "old hen"]).collocations()
    row, counts = row_for(table, "red", "fox")
    assert (len(table), counts, row["docs"]) == (2, (2, 2, 2, 6), 2)
    assert row["log_likelihood"] == pytest.approx(7.638170)


def test_a_word_next_to_itself(load):
    corpus = load(texts="ho hum ho ho")
    row, counts = row_for(corpus.collocations(), "ho", "ho")
    assert (counts, row["log_likelihood"]) == ((1, 3, 3, 4), None)
    assert math.isfinite(row["conservative_mi"])
    row, counts = row_for(corpus.sql("FROM score_pairs('bigram_counts')"), "ho", "ho")
    assert (counts, row["chi_squared"]) == ((1, 2, 2, 3), pytest.approx(0.75))
    row, counts = row_for(corpus.collocations(window=3), "ho", "ho")
    assert (counts, row["signed_log_likelihood"]) == ((3, 4, 5, 6), pytest.approx(-0.908053))


def test_repeats_in_a_window(load):
    assert row_for(load(texts="p q p q r").collocations(window=3), "p", "q")[1] == (3, 5, 4, 9)


@pytest.mark.slow
def test_a_minimum_count_keeps_that_count_and_moves_no_score(load):
    corpus = load(texts=["ice tea", "ice_tea"] * 3 + ["hot tea"])
    [kept] = corpus.collocations(min_count=3, limit=5).to_pylist()
    assert kept == row_for(corpus.collocations(), "ice", "tea")[0]
    assert (kept["n12"], kept["n1"]) == (3, 3)
    assert kept["npmi"] <= 1


def test_removing_a_stop_word_makes_no_neighbours(load):
    corpus = load(texts="a cup Of tea")
    assert rows(corpus.subset("word <> 'Of'").collocations(), "w1", "w2", "n") == [("a", "cup", 3)]
    assert rows(corpus.collocations(stop_words=["of"]), "w1", "w2", "n") == [("a", "cup", 4)]


def test_a_misspelt_measure_gets_a_suggestion(load):
    with pytest.raises(CollocError, match=r"Did you mean conservative_mi\?"):
        load(texts="a b").collocations(by="conservativ_mi")


def test_impossible_counts_are_an_error(functions):
    with pytest.raises(CollocError, match="impossible"):
        functions.sql("SELECT pmi(5, 4, 9, 100)")
