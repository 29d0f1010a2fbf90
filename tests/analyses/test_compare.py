"""Shares, and the comparison of two parts."""

import math
import random

import numpy as np
import pyarrow as pa
import pytest
from helpers import data_file, rows
from reference import share_bounds

import duckdb_colloc
from duckdb_colloc import CollocError
from duckdb_colloc.analyses.frequencies.verdict import verdict

EARLY, LATE = [30, 18, 41, 25, 12, 36, 22, 28, 15, 33], [10, 14, 6, 12, 9, 15, 11, 8, 13, 7]


def text(number, shalls, size):
    """Each sentence is one word, so that nothing repeats."""
    words = ["shall"] * shalls + ["will"] * (size - shalls)
    random.Random(number).shuffle(words)
    return [{"doc_id": number, "sentence_id": place, "word": word} for place, word in enumerate(words)]


@pytest.fixture(scope="module")
def modals(new_file):
    """Ten texts of 50 words and ten of 40. Each author wrote two, and the parties take turns."""
    counts = [(shalls, 50) for shalls in EARLY] + [(shalls, 40) for shalls in LATE]
    texts = {
        f"{number:02}": " ".join(f"{token['word']} x{number}y{token['sentence_id']}" for token in text(number, *each))
        for number, each in enumerate(counts)
    }
    about = [
        {"name": name, "year": 1800 + 10 * number, "author": f"a{number // 2}", "party": "LR"[number % 2]}
        for number, name in enumerate(texts)
    ]
    with duckdb_colloc.connect(new_file(None, texts=texts, metadata=pa.Table.from_pylist(about)), True) as corpus:
        yield corpus


def test_shares_have_the_published_bounds_and_mirror_each_other(modals):
    table = modals.frequency("shall", "will", shares=True, group="period(year, 100)")
    assert table.column_names == ["period", "item", "freq", "docs", "total", "share", "share_lower", "share_upper"]
    assert rows(table, "period", "freq", "total", "share_lower", "share_upper") == [
        pytest.approx(row, abs=1e-6)
        for row in [
            (1800, 260, 500, 0.315837, 0.723463),
            (1900, 105, 400, 0.185730, 0.349302),
            (1800, 240, 500, 1 - 0.723463, 1 - 0.315837),
            (1900, 295, 400, 1 - 0.349302, 1 - 0.185730),
        ]
    ]


def test_a_difference_of_shares_has_the_published_bounds(modals):
    table = modals.subset("year < 1900").compare("shall", "will", shares=True)
    assert rows(table, "difference", "difference_lower", "difference_upper", "supported") == [
        pytest.approx((0.2575, 0.035651, 0.474965, True), abs=1e-6),
        pytest.approx((-0.2575, -0.474965, -0.035651, True), abs=1e-6),
    ]
    assert verdict(table, 0.99) == (
        "At 99% confidence, the share of “shall” is at least 3.56 points higher in the target; "
        "the share of “will” is at least 3.56 points higher in the reference."
    )


def test_a_ratio_of_rates_has_the_published_bounds(modals):
    table = modals.subset("year < 1900 AND word IN ('shall', 'will')").compare("shall", "never")
    shall, never = rows(table, "freq", "reference_freq", "ratio", "ratio_lower", "ratio_upper", "supported")
    assert shall == pytest.approx((260, 105, 0.52 / 0.2625, 0.971164, 3.936102, False), abs=1e-6)
    assert never == (0, 0, None, 0, math.inf, False)
    assert verdict(table, 0.99) == "At 99% confidence, the data cannot tell which side has more of “shall” or “never”."


@pytest.mark.slow
def test_a_spread_makes_authors_the_witnesses(modals):
    by_author = modals.subset("year < 1900", spread="author")
    assert rows(by_author.compare("shall"), "docs", "witnesses", "reference_witnesses") == [(5, 5, 5)]
    found = rows(by_author.frequency("shall", "will", shares=True), "share_lower", "share_upper")[0]
    assert found == pytest.approx(share_bounds(np.add(EARLY[::2], EARLY[1::2]).tolist(), [100] * 5))


@pytest.mark.slow
def test_a_reference_is_any_other_part_and_a_query_keeps_its_case(modals):
    target, reference = modals.subset("year < 1830"), modals.subset("year >= 1970")
    table = target.compare("SHALL", '"SHALL"', '[word="shall" & text_party="L"]', reference=reference)
    assert rows(table, "freq", "reference_freq", "per_million") == [
        pytest.approx(row) for row in [(89, 28, 1e6 * 89 / 300), (0, 0, 0), (71, 13, 1e6 * 71 / 200)]
    ]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("other", "counts", "side"), [("year IN (1810, 1820)", (48, 41), "reference"), ("year = 1810", (30, 18), "target")]
)
def test_text_on_both_sides_counts_once_with_a_note(modals, caplog, other, counts, side):
    table = modals.subset("year < 1820").compare("shall", reference=modals.subset(other))
    assert rows(table, "freq", "reference_freq") == [counts]
    assert f"left out of the {side}" in caplog.text


@pytest.mark.parametrize(
    ("row", "finding"),
    [
        ({"ratio": 0, "ratio_lower": 0, "ratio_upper": 0.992}, "“a” is more frequent in the reference."),
        ({"difference": 0.1, "difference_lower": 1e-5, "difference_upper": 0.2}, "“a” is higher in the target."),
    ],
)
def test_a_bound_that_rounds_to_no_difference_is_not_quoted(row, finding):
    row = {"item": "a", "witnesses": 9, "reference_witnesses": 9, "supported": True, **row}
    assert verdict(pa.Table.from_pylist([row]), 0.99).endswith(finding)


@pytest.mark.slow
def test_one_witness_supports_nothing(modals):
    table = modals.subset("year = 1820", spread="documents").compare("shall")
    assert rows(table, "ratio_lower", "ratio_upper", "supported") == [(0, math.inf, False)]
    assert "fewer than two witnesses" in verdict(table, 0.99)


@pytest.mark.slow
def test_the_command_ends_in_a_sentence_in_a_terminal(modals, run, monkeypatch):
    monkeypatch.setattr("sys.stdout.isatty", lambda: True)
    path = modals.sql("SELECT path FROM duckdb_databases() WHERE database_name = current_database()")[0][0]
    status, out, _ = run("compare", path, "shall", "--reference-where", "year >= 1900", "--confidence", "0.9")
    assert status == 0
    assert "At 90% confidence, “shall” is at least 1." in out.splitlines()[-1]


@pytest.mark.parametrize(
    ("ask", "cause"),
    [
        (lambda corpus: corpus.compare("shall"), "needs two parts"),
        (lambda corpus: corpus.compare(), "Give the queries"),
        (lambda corpus: corpus.compare("shall", reference="other.duckdb"), "same corpus"),
        (lambda corpus: corpus.frequency("shall", shares=True), "two or more"),
        (lambda corpus: corpus.frequency("shall", group="period(year, 0)"), "cannot be 0 years"),
    ],
)
def test_what_cannot_be_compared_is_refused(modals, ask, cause):
    with pytest.raises(CollocError, match=cause):
        ask(modals)


def test_a_period_starts_with_its_first_year(functions):
    given = "1999, -5, 1850.5, DATE '1990-01-01', TIMESTAMP '1989-12-31 23:59:59', '1851-03', 'soon', NULL"
    query = "SELECT " + ", ".join(f"decade({one})" for one in given.split(", ")) + ", period(1899, 50)"
    assert rows(functions.sql(query)) == [(1990, -10, 1850, 1990, 1980, 1850, None, None, 1850)]


@pytest.mark.slow
def test_each_group_has_its_own_column_in_every_analysis(modals):
    groups = ["party", "period(year, 100)"]
    expected = [("L", 1800), ("L", 1900), ("R", 1800), ("R", 1900)]
    shalls = [sum(counts[start::2]) for start in (0, 1) for counts in (EARLY, LATE)]
    table = modals.frequency("shall", group=groups)
    assert (rows(table, "party", "period"), table["freq"].to_pylist()) == (expected, shalls)
    for table in (
        modals.info(group=groups),
        modals.keywords(group=groups, limit=1, by="freq"),
        modals.collocates("shall", group=groups, limit=1, by="n12"),
    ):
        assert (table.column_names[:2], rows(table, "party", "period")) == (["party", "period"], expected)
    assert modals.frequency("shall", group=["year > 1850", "year % 20"]).column_names[:2] == ["group", "group_2"]


@pytest.mark.slow
def test_a_second_group_has_a_line_that_breaks_where_it_has_no_text(modals):
    figure = modals.subset("year < 1840").plot("rates", queries="shall", group=["party", "year"])
    assert [one.get_text() for one in figure.legends[0].get_texts()] == ["L, shall", "R, shall"]
    left, right = (line.get_ydata() for line in figure.axes[0].lines)
    np.testing.assert_allclose([left, right], [[3e5, np.nan, 4.1e5, np.nan], [np.nan, 1.8e5, np.nan, 2.5e5]])
    shares = modals.plot("rates", queries=["shall", "will"], group="period(year, 100)", shares=True)
    np.testing.assert_allclose(shares.axes[0].lines[0].get_xydata(), [[1800, 0.52], [1900, 0.2625]])


@pytest.mark.slow
@pytest.mark.parametrize("group", ["decade(year)", "PERIOD(coalesce(year, 5), 10)"])
def test_no_line_crosses_a_period_without_text(modals, group):
    [line] = modals.subset("year IN (1800, 1810, 1850)").plot("rates", queries="shall", group=group).axes[0].lines
    np.testing.assert_allclose(line.get_xydata(), [[1800, 3e5], [1810, 1.8e5], [1820, np.nan], [1850, 3.6e5]])


@pytest.mark.slow
def test_a_plot_says_that_text_has_no_place_on_its_axis(modals, caplog):
    modals.plot("rates", queries="shall", group="nullif(year, 1800)")
    assert "Left out the text with no nullif(year, 1800)" in caplog.text
    with pytest.raises(CollocError, match="No text has a value"):
        modals.plot("rates", queries="shall", group="decade(party)")


@pytest.mark.slow
def test_random_groups_of_browns_texts_hardly_differ_and_a_genre_keeps_together(tmp_path):
    from benchmarks import comparisons, robustness

    robustness.ingest_brown(data_file("brown.tar.gz"), tmp_path)
    with duckdb_colloc.connect(tmp_path / "brown.duckdb", read_only=True) as brown:
        assert max(comparisons.false_differences(brown, size, size, splits=2) for size in (5, 250)) < 0.012
        assert comparisons.nearest_alike(brown, "genre") >= 0.44


_SIMULATED = """
    WITH text AS (
        SELECT doc_id, 1 AS sentence_id, doc_id * 100000 + unnest(range(size)) AS position, 'w' AS word FROM $sizes
    ),
    ours AS (FROM text WHERE doc_id < $split), theirs AS (FROM text WHERE doc_id >= $split),
    hits AS (SELECT doc_id, item, doc_id * 100000 + unnest(range(k)) AS first_position FROM $counts),
    our_hits AS (FROM hits WHERE doc_id < $split), their_hits AS (FROM hits WHERE doc_id >= $split)
    SELECT avg((2 BETWEEN ratio_lower AND ratio_upper)::INTEGER), avg(supported::INTEGER)
    FROM compare('ours', 'theirs', 'our_hits', 'their_hits')
"""


@pytest.mark.slow
@pytest.mark.parametrize(("split", "others"), [(5, 5), (20, 60)])
def test_the_bounds_hold_for_bursty_words(functions, split, others):
    """Each word's rate varies between documents as a gamma variable, and is twice as high in the target."""
    chance, words = np.random.default_rng(1), 1000
    sizes = chance.integers(1000, 6000, split + others)
    means = np.outer(sizes * np.where(np.arange(len(sizes)) < split, 2, 1), chance.uniform(0.0005, 0.004, words))
    shapes = chance.uniform(0.5, 4, words)
    counts = chance.poisson(means * chance.gamma(shapes, 1 / shapes, means.shape))
    doc_id, item = np.nonzero(counts)
    [(held, found)] = rows(
        functions.sql(
            _SIMULATED,
            sizes=pa.table({"doc_id": range(len(sizes)), "size": sizes}),
            counts=pa.table({"doc_id": doc_id, "item": item, "k": counts[doc_id, item]}),
            split=split,
        )
    )
    assert held >= 0.98
    assert found > 0.1 or split < 10
