"""Tables with many columns of metadata."""

import datetime

import pytest
from helpers import rows, value

CELLS = {
    "BIGINT": ("7", 7),
    "DOUBLE": ("0.5", 0.5),
    "BOOLEAN": ("True", True),
    "DATE": ("1851-02-03", datetime.date(1851, 2, 3)),
    "TIMESTAMP": ("1851-02-03 04:05:06", datetime.datetime(1851, 2, 3, 4, 5, 6)),
    "VARCHAR": ("007", "007"),
}
KINDS = list(CELLS) * 5
NAMES = [f"c{place}" for place in range(len(KINDS))]


def table(first_column, *records):
    return "".join(",".join(record) + "\n" for record in [[first_column, *NAMES], *records])


@pytest.mark.parametrize("is_indexed", [False, True])
@pytest.mark.slow
def test_each_of_many_columns_gets_its_own_type_and_widens(corpus, write, is_indexed):
    corpus.ingest(texts="before")
    given, missing = [CELLS[kind][0] for kind in KINDS], ["NA"] * len(KINDS)
    if is_indexed:
        corpus.connection.execute("CREATE INDEX mine ON _documents (doc_id)")
    corpus.ingest(write("a.csv", table("text", ["a", *given], ["b", *missing])))
    assert rows(corpus.sql("DESCRIBE documents"), "column_name", "column_type")[3:] == [*zip(NAMES, KINDS, strict=True)]
    query = "SELECT * EXCLUDE (doc_id, name, source_file) FROM documents ORDER BY doc_id"
    assert rows(corpus.sql(query)) == [
        (None,) * len(KINDS),
        tuple(CELLS[kind][1] for kind in KINDS),
        tuple("NA" if kind == "VARCHAR" else None for kind in KINDS),
    ]
    corpus.ingest(write("b.csv", table("text", ["c", *["word"] * len(KINDS)]).upper()))
    assert corpus.sql(query).column_names == NAMES
    assert rows(corpus.sql(query))[1::2] == [tuple(given), ("WORD",) * len(KINDS)]
    assert value(corpus, "SELECT count(*) FROM duckdb_indexes()") == is_indexed


@pytest.mark.slow
def test_a_replaced_table_says_which_columns_it_has_lost(load, write, caplog):
    corpus = load(write("a.csv", "text,kept,gone,blank\na,1,2,\n"), write("b.csv", "text,kept\nb,1\n"))
    corpus.ingest(write("a.csv", "text,kept\nc,3\n"), write("b.csv", "text,gone\nd,4\n"), replace=True)
    assert sorted(message.partition(".csv")[0][-1] + message.split("'")[1] for message in caplog.messages) == [
        "agone",
        "bkept",
    ]


def test_whole_numbers_widen_to_fractions(load, write):
    corpus = load(write("a.csv", "text,share\na,1\n"), write("b.csv", "text,share\nb,0.25\n"))
    assert rows(corpus.sql("SELECT share FROM documents ORDER BY doc_id")) == [(1,), (0.25,)]
