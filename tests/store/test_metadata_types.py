"""Metadata has the right type, however and in whatever order it arrives."""

import csv
import io
import json
import random
import unicodedata
from datetime import date, datetime
from functools import partial

import pyarrow as pa
import pytest
from helpers import rows, value

from duckdb_colloc import CollocError

slow = pytest.mark.slow

# Two or more cells of a column, and their values. None says that they stay as they are.
COLUMNS = [
    (["02/11/2019", "15/03/2020"], [date(2019, 11, 2), date(2020, 3, 15)]),
    (["2/11/2019", "3/15/2020"], [date(2019, 2, 11), date(2020, 3, 15)]),
    (["14.03.2020", "1. 2. 1851"], [date(2020, 3, 14), date(1851, 2, 1)]),
    (["3/14/99", "1/2/05"], [date(1999, 3, 14), date(2005, 1, 2)]),
    (["2020/3/4", "2020年3月5日"], [date(2020, 3, 4), date(2020, 3, 5)]),
    (["July 2, 2019 Tuesday", "Sat, 3rd of May 1851"], [date(2019, 7, 2), date(1851, 5, 3)]),
    (["12-MAR-1994", "2 Sept. 1851"], [date(1994, 3, 12), date(1851, 9, 2)]),
    (["12-Mar-60", "2020-01-02"], [date(1960, 3, 12), date(2020, 1, 2)]),
    (["March 2020", "Oct 1999"], [date(2020, 3, 1), date(1999, 10, 1)]),
    (["13/01/2020 3:04 PM", "1/2/2020 12:30 a.m."], [datetime(2020, 1, 13, 15, 4), datetime(2020, 2, 1, 0, 30)]),
    (["2020-03-04T10:00:00Z", "2020-03-04T10:00:00+02:30"], [datetime(2020, 3, 4, 10), datetime(2020, 3, 4, 7, 30)]),
    (["Wed Oct 10 20:19:24 -0100 2018", "2018-10-10"], [datetime(2018, 10, 10, 21, 19, 24), datetime(2018, 10, 10)]),
    (["2.50", "10.25"], [2.5, 10.25]),
    (["3,5", "1.234,25"], [3.5, 1234.25]),
    (["1,234,567", "−12"], [1234567, -12]),
    (["9007199254740993", "9007199254740992"], [9007199254740993, 9007199254740992]),
    (["TRUE", "false"], [True, False]),
    (["03/04/2020", "05/06/2020"], None),
    (["15/03/2020", "03/15/2020"], None),
    (["14/03/20", "15/04/19"], None),
    (["31/02/2020", "15/03/2020"], None),
    (["2. März 2020", "1 janvier 2020"], None),
    (["March 2020", "1 March 2020"], None),
    (["2020-01-02 10:00 EST", "2020-01-02 10:00 PST"], None),
    (["2020-01-02 10:00:00.0000001", "2020-01-02 10:00:00.0000002"], None),
    (["1851", "1851-03"], None),
    (["1.1", "1.10"], None),
    (["7", "007"], None),
    (["1", "1.0"], None),
    (["1000", "1e+3"], None),
    (["9007199254740993", "9007199254740992", "0.5"], None),
    (["1,234", "2,500"], None),
    (["1.2.10", "1.13.10"], None),
    (["May", "June"], None),
]


def as_csv(*records):
    text = io.StringIO()
    csv.writer(text).writerows(records)
    return text.getvalue()


def column(corpus, name, table="documents"):
    return corpus.sql(f"SELECT {name} FROM {table} ORDER BY doc_id")[0].to_pylist()


def dated(write, *dates, name="a.csv"):
    return write(name, as_csv(["text", "date"], *[[f"tea {place}", one] for place, one in enumerate(dates)]))


@pytest.mark.parametrize("is_at_once", [True, pytest.param(False, marks=slow)])
def test_each_column_is_read_whole(corpus, write, is_at_once):
    names = [f"c{place}" for place in range(len(COLUMNS))]
    records = [["tea", *((cells + [""])[row] for cells, _ in COLUMNS)] for row in range(3)]
    for number, part in enumerate([records] if is_at_once else [[record] for record in records]):
        corpus.ingest(write(f"{number}.csv", as_csv(["text", *names], *part)))
    found = corpus.sql("FROM documents ORDER BY doc_id").to_pydict()
    for name, (cells, expected) in zip(names, COLUMNS, strict=True):
        assert list(map(repr, found[name][: len(cells)])) == list(map(repr, expected or cells))


ORDERING_TEXT = [
    "date < '2020-01-01'",
    "(date) < '2020-01-01'",
    "coalesce(date, '') < '2020-01-01'",
    "date::TEXT < '2020-01-01'",
    "date.trim() || '' < '2020-01-01'",
    "date[:4] NOT BETWEEN '2020' AND '2021'",
    "CASE WHEN TRUE THEN date END <= '2020'",
    "date < ANY (SELECT '2020')",
    "least(date, '2020') = date",
    "date = (SELECT min(date) FROM documents)",
    "doc_id IN (SELECT doc_id FROM documents ORDER BY date LIMIT 1)",
    "doc_id IN (SELECT doc_id FROM (SELECT doc_id, date AS day FROM documents) WHERE day < '2020')",
    "list_filter([date], lambda day: day < '2020') != []",
]


@slow
def test_an_order_that_cannot_be_told_is_asked_for(load, write, caplog):
    corpus = load(dated(write, "03/04/2019", "01/02/2020", "05/01/2021"))
    assert "`ingest(date_order='dmy')`" in caplog.text
    refused = [
        lambda: corpus.subset("date >= '2020-01-01'").frequency("tea"),
        lambda: corpus.subset("'2020' < documents.date").frequency("tea"),
        lambda: corpus.subset("\"Date\" NOT BETWEEN '2020' AND '2021'").frequency("tea"),
        lambda: corpus.frequency("tea", group="date < '2020'"),
        lambda: corpus.search("tea", sort="date"),
        lambda: corpus.trends(over="date"),
        corpus.trends,
        lambda: corpus.trends(over="trim(date)"),
        *(partial(corpus.remove, where=condition) for condition in ORDERING_TEXT),
    ]
    for attempt in refused:
        with pytest.raises(CollocError, match=r"'01/02/2020' cannot be told.*`ingest\(date_order="):
            attempt()
    for condition in ("right(date, 4)::INT > 2019", "strptime(date, '%d/%m/%Y') > '2020-01-01'", "date LIKE '%/202_'"):
        assert len(corpus.subset(f"{condition} AND date != '' AND length(date) > 1").search("tea")) == 2
    corpus.ingest(date_order="mdy")
    assert column(corpus, "date") == [date(2019, 3, 4), date(2020, 1, 2), date(2021, 5, 1)]
    corpus.ingest(date_order="dmy")
    corpus.ingest(dated(write, "06/07/2022", name="b.csv"))
    assert column(corpus, "date") == [date(2019, 4, 3), date(2020, 2, 1), date(2021, 1, 5), date(2022, 7, 6)]
    corpus.ingest(dated(write, "12/25/2022", name="c.csv"))
    assert column(corpus, "date")[::4] == ["03/04/2019", "12/25/2022"]
    assert "'12/25/2022' does not read as the others do" in caplog.text


@slow
def test_a_word_among_dates_or_numbers_is_never_compared(load, write):
    records = [("2020-01-01", 100), ("2019-01-01", 9), ("2021-01-01", 25), ("unknown", "old")]
    corpus = load(write("a.csv", as_csv(["text", "date", "age"], *[["tea", *record] for record in records])))
    with pytest.raises(CollocError, match="because of 'unknown'"):
        corpus.subset("date >= '2020-01-01'").search("tea")
    assert corpus.search("tea", sort="age", show="age")["age"].to_pylist() == ["9", "25", "100", "old"]
    corpus.ingest(metadata=write("mended.csv", "name,age\na.csv#4,80\n"))
    assert column(corpus, "age") == [100, 9, 25, 80]
    corpus.remove("a.csv#4")
    assert column(corpus, "date") == [date(2020, 1, 1), date(2019, 1, 1), date(2021, 1, 1)]
    assert not value(corpus, "SELECT count(problem) FROM _text_columns")


@slow
def test_trends_name_a_value_that_is_no_time(load, write):
    with pytest.raises(CollocError, match="'autumn' is neither"):
        load(dated(write, "spring", "summer", "autumn")).trends(over="date")


def test_a_short_year_is_no_time(corpus):
    assert rows(corpus.sql("SELECT as_time('05/01/15'), as_time('1970-01'), as_time(1851)")) == [(None, 1970, 1851)]


@slow
def test_strings_of_a_typed_table_stay_strings_unless_they_are_dates(load, write):
    records = [{"text": "a", "code": "7", "day": "15/03/2020", "n": 1}, {"text": "b", "code": "8", "n": 2**53 + 1}]
    corpus = load(write("a.jsonl", "\n".join(map(json.dumps, records))))
    corpus.ingest(pa.table({"text": ["c"], "day": [date(2021, 1, 2)], "n": [3.0]}))
    expected = [("7", date(2020, 3, 15), 1), ("8", None, 2**53 + 1), (None, date(2021, 1, 2), 3)]
    assert rows(corpus.sql("SELECT code, day, n FROM documents ORDER BY doc_id")) == expected


@slow
def test_labels_in_the_names_of_folders_stay_apart(load, write):
    paths = [write(f"all/part={part}/a.jsonl", json.dumps({"text": part})) for part in ("1.1", "1.10")]
    assert sorted(column(load(paths[0].parents[1]), "part")) == ["1.1", "1.10"]


@slow
def test_markup_is_typed_too(load, write):
    page = '<text date="{}">\n<sec n="{}" when="{}">\nword\n</sec>\n</text>\n'
    corpus = load(write("a.vrt", page.format("13 May 1851", "1.10", "15/03/2020")))
    corpus.ingest(write("b.vrt", page.format("1852-01-02", "1.1", "01/04/2020")))
    assert column(corpus, "date") == [date(1851, 5, 13), date(1852, 1, 2)]
    sections = corpus.sql("SELECT sec_n, sec_when FROM spans WHERE kind = 'sec' ORDER BY doc_id")
    assert rows(sections) == [("1.10", date(2020, 3, 15)), ("1.1", date(2020, 4, 1))]


@slow
def test_names_and_values_are_composed(load, write):
    apart = unicodedata.normalize("NFD", "café")
    corpus = load(write(f"{apart}.txt", "tea"), metadata=write("about.csv", f"file,{apart}\ncafé,{apart}\n"))
    corpus.ingest(pa.table({"text": ["tea"], "name": [apart], "café": ["café"], "tags": [[apart]]}))
    found = corpus.sql("SELECT * EXCLUDE (doc_id, source_file) FROM documents ORDER BY doc_id").to_pydict()
    assert found == {"name": ["café.txt", "café"], "café": ["café"] * 2, "tags": [None, ["café"]]}
    assert len(corpus.subset(f"{apart} = '{apart}'").search("tea")) == 2


@slow
def test_after_any_changes_the_metadata_is_that_of_a_fresh_corpus(corpus, load, write):
    chance, files = random.Random(3), {}
    cells = {"part": ["1.1", "1.10", "2", "x"], "day": ["15/03/2020", "2 May 1851", "soon"], "ok": ["True", "no", ""]}
    for step in range(7):
        name = f"{chance.randrange(3)}.csv"
        if name in files and len(files) > 1 and chance.random() < 0.4:
            corpus.remove(files.pop(name))
        else:
            files[name] = write(
                name, as_csv(["text", *cells], [f"tea and cake {step}", *map(chance.choice, cells.values())])
            )
            corpus.ingest(files[name])
        query = "SELECT * EXCLUDE (doc_id, source_file) FROM documents ORDER BY name"
        assert corpus.sql(query).to_pylist() == load(*files.values()).sql(query).to_pylist()
