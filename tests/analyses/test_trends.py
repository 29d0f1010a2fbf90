import math
import runpy
from collections import Counter
from datetime import date, timedelta
from itertools import pairwise

import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from helpers import ROOT, as_text, data_file, one_quick, random_documents, rows, shell, value
from scipy import stats

import duckdb_colloc
from duckdb_colloc import CollocError

YEARS = [1900 + 4 * number for number in range(24)]
DOCUMENTS = random_documents(5, documents=26, vocabulary=8)
for number, document in enumerate(DOCUMENTS):
    laws = [["the", "new", "law"]] * (number // 2) + [["the", "old", "law"]] * (13 - number // 2)
    # A word of its own keeps each sentence from being a copy.
    document[:] = [[f"d{number}s{place}", *words] for place, words in enumerate(document + laws)]
DATED = DOCUMENTS[: len(YEARS)]


@pytest.fixture(scope="module")
def path(new_file, tmp_path_factory):
    """The last two documents have no date."""
    about = tmp_path_factory.mktemp("dated") / "about.parquet"
    texts = {f"d{number:02}": as_text(document) for number, document in enumerate(DOCUMENTS)}
    columns = {
        "year": YEARS,
        "day": [date(2020, 1, 1) + timedelta(7 * number) for number in range(24)],
        "loose": [f"{year}{['', '-01', '-01-01'][year % 3]}" for year in YEARS],
    }
    table = {name: [*values, None, "unknown" if name == "loose" else None] for name, values in columns.items()}
    pq.write_table(pa.table({"name": list(texts), **table}), about)
    return new_file(None, texts=texts, format="tokenized", metadata=about)


@pytest.fixture(scope="module")
def dated(path):
    with duckdb_colloc.connect(path, read_only=True) as corpus:
        yield corpus


def by_hand(counts, sizes, times):
    """{item: (freq, docs, slope, robust_slope)}, with every document written out."""
    n = sum(sizes)
    middle = sum(size * time for size, time in zip(sizes, times, strict=True)) / n
    offsets = [time - middle for time in times]
    variance = sum(size * offset**2 for size, offset in zip(sizes, offsets, strict=True)) / n
    expected = {}
    for item, freq in sum(counts, Counter()).items():
        excess = [document[item] - size * freq / n for document, size in zip(counts, sizes, strict=True)]
        pulls = [more * offset / freq / variance for more, offset in zip(excess, offsets, strict=True)]
        slope, sign = sum(pulls), math.copysign(1, sum(pulls))
        having = [place for place, document in enumerate(counts) if document[item]]
        hardest = max(having, key=lambda place: sign * (counts[place][item] - sizes[place] / n) * offsets[place])
        error = math.sqrt(max(1, sum(more**2 for more in excess) / freq) / freq / variance)
        margin = stats.t.ppf(0.995, len(sizes) - 2) * max(error, sign * pulls[hardest])
        expected[item] = pytest.approx((freq, len(having), slope, sign * max(abs(slope) - margin, 0)), abs=1e-7)
    return expected


def as_found(table):
    return {item: tuple(rest) for item, *rest in rows(table, "item", "freq", "docs", "slope", "robust_slope")}


@pytest.mark.parametrize("ngram", one_quick(2, 1))
def test_slopes_are_as_worked_out_by_hand(dated, ngram, caplog):
    items = iter if ngram == 1 else lambda words: map(" ".join, pairwise(words))
    counts = [Counter(item for words in text for item in items(words)) for text in DATED]
    table = dated.trends(over="year", ngram=ngram, min_count=1)
    assert table.column_names == ["item", "freq", "docs", "slope", "robust_slope", "per", "witnesses", "supported"]
    assert as_found(table) == by_hand(counts, [sum(map(len, text)) for text in DATED], [year / 10 for year in YEARS])
    strengths = [abs(bound) for bound in table["robust_slope"].to_pylist()]
    assert strengths == pytest.approx(sorted(strengths, reverse=True))
    assert strengths[0] > 0
    assert set(table["per"].to_pylist()) == {"decade"}
    assert "Left out 2 documents" in caplog.text


def test_a_limit_is_shared_between_the_directions(dated):
    phrases = {"over": "year", "ngram": 2, "limit": 2}
    assert sorted(slope > 0 for slope in dated.trends(**phrases)["slope"].to_pylist()) == [False, True]
    assert sorted(dated.trends(**phrases, direction="falling")["item"].to_pylist()) == ["old law", "the old"]


def test_a_nodes_collocates_are_shares_of_its_windows(dated):
    counts = [
        Counter(words[place - 1] for words in text for place, word in enumerate(words) if word == "law")
        for text in DATED
    ]
    table = dated.trends("law", over="year", before=1, after=0, per=1)
    assert as_found(table) == by_hand(counts, [document.total() for document in counts], YEARS)
    lines = dated.subset("year IS NOT NULL").evidence("new", node="law", before=1, after=0)
    assert len(lines) == as_found(table)["new"][0]


@pytest.mark.slow
def test_dates_numbers_and_loose_dates_lie_on_one_scale(dated, caplog):
    def slope(**options):
        [row] = [row for row in dated.trends(**options).to_pylist() if row["item"] == "new"]
        return row["slope"], row["per"]

    yearly, _ = slope(over="year", per="year")
    assert slope(over="day", per="week") == (pytest.approx(4 * yearly), "week")
    assert slope(over="day") == (pytest.approx(4 * yearly * 365.2425 / 12 / 7), "month")
    assert slope(over="(year - 1900) // 4") == (pytest.approx(4 * yearly), "1")
    assert slope(over="loose") == (pytest.approx(10 * yearly, rel=1e-3), "decade")
    assert "'unknown' is neither" in caplog.text


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({}, "`over`: year or day or loose"),
        ({"over": "yaer"}, "`over` can use"),
        ({"over": "year // 1950"}, "at least 3 .* has 2"),
        pytest.param({"over": "name || 'x'"}, "'d00x' is neither", marks=pytest.mark.slow),
        pytest.param({"over": "year", "per": "aeon"}, "cannot be per aeon", marks=pytest.mark.slow),
        ({"over": "year", "node": "law", "ngram": 2}, "single words"),
    ],
)
def test_what_cannot_have_a_trend_is_refused(dated, options, message):
    with pytest.raises(CollocError, match=message):
        dated.trends(**options)


@pytest.mark.slow
def test_a_burst_in_one_early_document_is_no_trend(load):
    corpus = load(texts=["thou " * 30 + "a " * 70, *(f"a a a {number} " * 25 for number in range(40))])
    [row] = [row for row in corpus.trends(over="if(doc_id = 1, 1600, 1950 + doc_id)").to_pylist() if row["item"] != "a"]
    assert (row["slope"] < 0, row["robust_slope"]) == (True, 0)


@pytest.mark.slow
def test_the_shell_agrees_and_takes_tables_of_ones_own(dated, path):
    own = "WITH mine AS (SELECT doc_id, sentence_id, position, word, year FROM tokens JOIN documents USING (doc_id))"
    for query, table in {
        "FROM trends('year', top_n := 0)": dated.trends(over="year"),
        f"{own} FROM trends('year', 'mine', 'mine', top_n := 0)": dated.trends(over="year"),
        "FROM collocate_trends('law', 'day', top_n := 0)": dated.trends("law", over="day"),
    }.items():
        assert shell(path, query) == [pytest.approx(row) for row in table.to_pylist()]
    with pytest.raises(CollocError, match="no column yaer"):
        dated.sql("FROM trends('yaer')")


@pytest.mark.slow
@pytest.mark.parametrize("freedom", [1, 2, 3, 56, 100_000])
def test_students_t_is_scipys(path, functions, freedom):
    query, expected = f"SELECT _student_t({freedom}, 0.99) AS t", pytest.approx(stats.t.ppf(0.995, freedom), rel=1e-4)
    assert (shell(path, query)[0]["t"], value(functions, query)) == (expected, expected)


@pytest.mark.slow
@pytest.mark.parametrize("node", [(), "law"])
def test_the_plot_has_a_chart_for_each_leader(dated, node):
    charts = dated.plot("trends", queries=node, over="year", limit=2).axes
    assert [chart.get_title().split()[0] for chart in charts] == ["new", "old"]
    last = [word for words in DATED[-1] for word in words if not node or ("law" in words and word != "law")]
    assert charts[0].lines[0].get_xydata()[-1] == pytest.approx([YEARS[-1], 1e6 * last.count("new") / len(last)])


@pytest.mark.slow
def test_the_inaugural_addresses_have_trends_that_shuffled_years_lack(corpus):
    quality = runpy.run_path(str(ROOT / "benchmarks/trend_quality.py"))
    years = quality["ingest_inaugural"](data_file("inaugural.tar.gz"), corpus)
    assert sum(map(bool, quality["bounds"](corpus, years).values())) >= 250
    assert quality["found_by_chance"](corpus, years, shuffles=5) < 0.01
    holds, found = quality["simulated"](corpus, quality["CALENDARS"]["mostly recent"], 0.3)
    assert holds >= 0.98
    assert found > 0
