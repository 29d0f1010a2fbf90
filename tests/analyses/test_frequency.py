from collections import Counter

import pyarrow as pa
import pytest
import reference
from helpers import as_text, one_quick, random_documents, rows, shell

import duckdb_colloc
from duckdb_colloc import CollocError

DOCUMENTS = random_documents(4, documents=8, vocabulary=12, sentences=20)
DOCUMENTS[0] += [["burst"] * 9, ["Burst", ","]]
YEARS = [1990, 1991, 2003, 2004, 2005, 2019, None, None]
AUTHORS = list("aaabbccc")
COLUMNS = ["item", "freq", "docs", "tokens", "per_million", "per_million_lower", "per_million_upper"]


@pytest.fixture(scope="module")
def path(new_file):
    texts = pa.table({"text": list(map(as_text, DOCUMENTS)), "year": YEARS, "author": AUTHORS})
    return new_file(None, texts, format="tokenized")


@pytest.fixture(scope="module")
def dated(path):
    with duckdb_colloc.connect(path, read_only=True) as corpus:
        yield corpus


def by_hand(item, documents, confidence=0.99):
    words = tuple(item.split())
    spread = reference.Spread(documents, reference.ngrams(len(words)))
    rates = (spread.freq[words] / spread.size, *spread.rate_bounds(words, confidence))
    return (item, spread.freq[words], spread.docs[words], spread.size, *(pytest.approx(1e6 * rate) for rate in rates))


def most_frequent(length, keep=lambda words: True):
    counts = Counter(gram for lines in DOCUMENTS for line in lines for gram in reference.ngrams(length)(line))
    return [" ".join(gram) for gram in sorted(filter(keep, counts), key=lambda gram: (-counts[gram], " ".join(gram)))]


def test_the_word_list_through_each_door(dated, path):
    expected = [by_hand(word, DOCUMENTS) for word in most_frequent(1) if word != ","]
    table = dated.frequency()
    assert (table.column_names, rows(table)) == (COLUMNS, expected)
    assert [tuple(row.values())[:7] for row in shell(path, "FROM frequency(top_n := 5)")] == expected[:5]


def test_bundles_under_filters_that_change_no_figure(dated):
    expected = [by_hand(item, DOCUMENTS, 0.9) for item in most_frequent(3, lambda words: "w1" not in words)]
    table = dated.frequency(ngram=3, min_docs=2, stop_words=["W1"], limit=6, confidence=0.9)
    assert rows(table) == [row for row in expected if row[2] >= 2][:6]


def test_every_query_has_a_row_in_every_group(dated, caplog):
    decades = {199: DOCUMENTS[:2], 200: DOCUMENTS[2:5], 201: DOCUMENTS[5:6], None: DOCUMENTS[6:]}
    table = dated.frequency("w3 w0", "nowhere", "w11", group="year // 10", limit=1)
    assert table.column_names == ["group", *COLUMNS]
    assert rows(table) == [
        (decade, *by_hand(item, part)) for item in ("w3 w0", "nowhere", "w11") for decade, part in decades.items()
    ]
    assert "'nowhere' has no hits" in caplog.text


@pytest.mark.slow
def test_a_spread_is_cut_by_the_groups(dated):
    table = dated.subset(spread="author").frequency("w0", group="year > 2000")
    parts = {False: [[0, 1]], True: [[2], [3, 4], [5]], None: [[6, 7]]}
    assert rows(table) == [
        (part, *by_hand("w0", [[line for number in unit for line in DOCUMENTS[number]] for unit in units]))
        for part, units in parts.items()
    ]
    assert dated.subset(spread="passages").frequency("w0", group="author") == dated.frequency("w0", group="author")


@pytest.mark.slow
def test_forms_are_counted_once_and_by_the_unit(dated):
    assert rows(dated.frequency("bur*", "*st", forms=True), "item", "freq") == [("burst", 9), ("Burst", 1)]
    lower = dated.subset("author = 'a'", "lower").frequency("burst *", forms=True, words_only=True, group="author")
    assert rows(lower, "author", "item", "freq") == [("a", "burst burst", 8)]


@pytest.mark.slow
def test_the_macro_counts_ones_own_hits_in_ones_own_parts(dated):
    query = """
        WITH mine AS (
            SELECT doc_id, sentence_id, position AS first_position, position AS last_position{}
            FROM tokens WHERE word = 'w2'
        ), authors AS (SELECT doc_id, author AS part FROM documents)
        FROM frequency(hits := 'mine', groups := 'authors')
    """
    expected = [(*by_hand("w2", DOCUMENTS[part]), name) for name, part in (("a", slice(3)), ("b", slice(3, 5)))]
    assert rows(dated.sql(query.format("")))[:2] == expected
    assert rows(dated.sql(query.format(", 'label' AS item")))[:2] == [("label", *row[1:]) for row in expected]


@pytest.mark.slow
def test_a_limit_goes_on_to_rare_words(load):
    corpus = load([["a"] * 5000 + ["b"] * 4 + ["c", "d", "d"]])
    assert rows(corpus.frequency(limit=3), "item", "freq") == [("a", 5000), ("b", 4), ("d", 2)]


@pytest.mark.parametrize(
    ("queries", "options", "message"),
    [
        ((), {"group": "yaer"}, "`group` can use doc_id, name, source_file, year, author"),
        ((), {"group": "1) FROM documents; --"}, "one SQL expression"),
        ((), {"forms": True}, "Give one"),
        (("w0",), {"ngram": 2}, "takes no query"),
        (("w0",), {"words_only": True}, "Give `forms`"),
    ],
)
def test_what_makes_no_sense_is_refused(dated, queries, options, message):
    with pytest.raises(CollocError, match=message):
        dated.frequency(*queries, **options)


def test_the_variety_of_each_group(dated):
    expected = []
    for author in "abc":
        own = [lines for lines, name in zip(DOCUMENTS, AUTHORS, strict=True) if name == author]
        tokens = [word.lower() for lines in own for line in lines for word in line]
        words = [word for word in tokens if word != ","]
        span = min(100, len(words))
        ratios = [len(set(words[start : start + span])) / span for start in range(len(words) - span + 1)]
        mattr = pytest.approx(sum(ratios) / len(ratios))
        expected.append((author, len(own), len(tokens), len(words), len(set(words)), mattr))
    assert rows(dated.info(group="author")) == expected


@pytest.mark.slow
def test_rates_are_drawn_as_a_line_over_numbers_and_as_bars_over_names(dated, run, path, tmp_path):
    rates = dated.frequency("w0", group="year")["per_million"].to_pylist()
    [line] = dated.plot("rates", queries="w0", group="year").axes[0].lines
    assert line.get_xydata().tolist() == [[year, rate] for year, rate in zip(YEARS[:6], rates, strict=False)]
    bars = dated.plot("rates", queries=["w0", "w1"], group="author").axes[0].patches
    assert [bar.get_width() for bar in bars] == dated.frequency("w0", "w1", group="author")["per_million"].to_pylist()
    assert run("plot", path, "rates", "$w^$", "--group", "author", "-o", "rates.svg")[0] == 0
    assert "$w^$" in (tmp_path / "rates.svg").read_text()


PARTIES = {"text": ["tax tax cut", "tax war war war war", "tax on tea", "no war"], "party": list("lrlr")}


@pytest.mark.parametrize(
    "query",
    one_quick('[word="tax" & _.text_party="l"]', '"tax" within <text party="l"/>', 'a:"tax" :: a.text_party="l"'),
)
def test_a_querys_rate_is_of_the_text_that_it_searches(load, query):
    table = load(pa.table(PARTIES | {"year": [1, 1, 2, 3]})).frequency(query, "tax", group="year")
    assert rows(table, "item", "year", "freq", "tokens") == [
        *[(query, 1, 2, 3), (query, 2, 1, 3)],
        *[("tax", 1, 3, 8), ("tax", 2, 1, 3), ("tax", 3, 0, 2)],
    ]


@pytest.mark.slow
def test_text_without_lemmas_has_no_rate_of_a_lemma(corpus, write):
    corpus.ingest(write("a.conllu", "1\tIt\tit" + "\t_" * 7 + "\n2\twas\tbe" + "\t_" * 7), write("b.txt", "So it was."))
    assert rows(corpus.frequency("{be}", group="name"), "name", "freq", "tokens") == [("a.conllu", 1, 2)]
    assert rows(corpus.frequency("{be}"), "freq", "tokens") == [(1, 2)]
