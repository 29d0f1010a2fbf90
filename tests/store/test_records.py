"""Records with ids, and tables that come from a database or a query."""

import random

import duckdb
import polars as pl
import pyarrow as pa
import pytest
from helpers import one_quick, rows, sentences_of

from duckdb_colloc import CollocError

STATE = (
    "SELECT name, queue, text FROM documents LEFT JOIN document_texts USING (doc_id) ORDER BY name",
    "FROM collocations ORDER BY w1, w2",
    "FROM word_counts ORDER BY word",
    "SELECT name, kind, last_position - first_position FROM spans JOIN documents USING (doc_id) ORDER BY ALL",
)


def state(corpus):
    lines = corpus.search("<s> [] []", show="name")
    return [*(rows(corpus.sql(query)) for query in STATE), sorted(rows(lines, "ref", "node"))]


def ids_of(corpus):
    return dict(rows(corpus.sql("SELECT name, doc_id FROM documents")))


@pytest.mark.parametrize("seed", one_quick(0, 1, 2))
@pytest.mark.slow
def test_a_feed_leaves_what_a_fresh_ingest_of_the_latest_records_does(corpus, load, tmp_path, seed):
    chance, latest, given = random.Random(seed), {}, {}
    for day in range(3 + 3 * seed):
        texts = {
            ticket: "".join(
                chance.choices(["Red ", "fox ", "ran. ", "old hen ", "\n\n"], k=chance.randint(day < 1, 12))
            )
            for ticket in chance.sample(range(1, 13), 5)
        }
        records = [{"ticket": ticket, "queue": chance.choice("ab"), "text": text} for ticket, text in texts.items()]
        frame, ending = pl.DataFrame(records), chance.choice(["csv", "parquet"])
        getattr(frame, f"write_{ending}")(path := tmp_path / f"{chance.choice(['feed', day])}.{ending}")
        corpus.ingest(path, id_column="ticket", replace=True)
        # Of two copies the one that came later is repeated, so they stay in the order of their arrival.
        latest = {ticket: record for ticket, record in latest.items() if ticket not in texts}
        latest |= {record["ticket"]: record for record in records}
        for name, doc_id in ids_of(corpus).items():
            assert given.setdefault(doc_id, name) == name
        if day == 1:
            corpus.remove(last := max(ids_of(corpus), key=ids_of(corpus).get))
            del latest[int(last)]
    assert len(set(given.values())) == len(given)
    assert {*corpus.ingest(tmp_path)["action"].to_pylist()} == {"unchanged"}
    assert state(corpus) == state(load(pa.Table.from_pylist([*latest.values()]), id_column="ticket"))


@pytest.mark.slow
def test_an_id_is_the_same_in_any_type_and_a_removed_file_can_return(load, write, caplog):
    path = write("a.csv", "ID,name,text\n7,Ann,old hen\n007,Bob,red fox\n")
    corpus = load(path, id_column="id")
    corpus.ingest(pa.table({"id": [7.0], "text": ["new hen"]}), id_column="id")
    assert "Replaced 1 earlier record" in caplog.text
    assert rows(corpus.sql("SELECT doc_id, name, meta_name FROM documents ORDER BY 1")) == [
        (1, "7", None),
        (2, "007", "Bob"),
    ]
    corpus.remove(path)
    corpus.ingest(path, id_column="id")
    assert (ids_of(corpus), sentences_of(corpus)) == ({"7": 1, "007": 2}, [["old", "hen"], ["red", "fox"]])


@pytest.mark.parametrize(
    ("files", "said"),
    [
        ({"a.csv": "id,text\n1,a\n ,b\n"}, "a.csv, row 3: there is no id"),
        ({"a.jsonl": '{"id": 1, "text": "a"}\n{"text": "b"}\n'}, "a.jsonl, row 2: there is no id"),
        ({"a.csv": "id,text\n1,a\n2,b\n1,c\n"}, "a.csv, row 4: the id '1' is on row 2 too"),
        ({"a.csv": "id,text\n1,a\n2,b\n", "b.csv": "id,text\n2,c\n"}, "'2' is in record 2 of .*a.csv, and in record 1"),
        ({"a.csv": "idx,text\n1,a\n"}, "no id column 'id'. Did you mean idx"),
        ({"a.txt": "red fox"}, "a.txt is not a table with a text to a row"),
    ],
)
def test_a_missing_or_repeated_id_adds_nothing(load, write, files, said):
    corpus = load(pa.table({"id": [1], "text": ["old hen"]}), id_column="id")
    with pytest.raises(CollocError, match=f"{said}.*Nothing was added"):
        corpus.ingest([write(name, content) for name, content in files.items()], id_column="id")
    assert sentences_of(corpus) == [["old", "hen"]]


@pytest.mark.slow
def test_a_table_of_another_database_is_read_once_and_again_when_it_changes(load, tmp_path):
    def change(sql):
        with duckdb.connect(path) as connection:
            connection.execute(sql)

    path = tmp_path / "shop.duckdb"
    change("""CREATE TABLE "my; tickets" AS SELECT 'red fox' AS body, 2020 AS year; CREATE SCHEMA old;
        CREATE VIEW old.mail AS SELECT 'old hen' AS text""")
    corpus = load(path, table="My; tickets", text_column="body")
    corpus.ingest(path, table="old.mail")
    change("CREATE TABLE other AS SELECT 1")
    assert rows(corpus.ingest(path, table="main.my; tickets"), "action") == [("unchanged",)]
    change("""UPDATE "my; tickets" SET body = 'red hen'""")
    assert rows(corpus.ingest(path, table="my; tickets"), "action") == [("replaced",)]
    assert sentences_of(corpus) == [["old", "hen"], ["red", "hen"]]
    with pytest.raises(CollocError, match="no table 'othr'. Did you mean other"):
        corpus.ingest(path, table="othr")
    with pytest.raises(CollocError, match="Name its `table`"):
        corpus.ingest(path)
    assert len(corpus.remove(path)) == 2


@pytest.mark.parametrize("kind", one_quick("own relation", "relation", "lazy frame"))
@pytest.mark.slow
def test_a_query_is_streamed_whole(corpus, kind):
    query = "SELECT 'w' || range % 7 AS text, range AS n FROM range(45000)"
    size = 45_000
    connection = corpus.connection if kind == "own relation" else duckdb.connect()
    relation = connection.sql(query)
    corpus.ingest(relation.pl().lazy() if kind == "lazy frame" else relation, format="tokenized")
    assert rows(corpus.sql("SELECT count(*), count(DISTINCT n) FROM tokens JOIN documents USING (doc_id)")) == [
        (size, size)
    ]


def test_many_short_texts_are_cut_as_a_few_are(load):
    texts = ["One. Two\r\n\r\nthree", "", "\ufeff“Four”", "five"]
    query = "SELECT doc_id, list(word ORDER BY position) FROM tokens GROUP BY doc_id, sentence_id ORDER BY sentence_id"
    by_hand = [(1, ["One", "."]), (1, ["Two"]), (1, ["three"]), (3, ["“", "Four", "”"]), (4, ["five"])]
    expected = [(4 * copy + doc_id, words) for copy in range(300) for doc_id, words in by_hand]
    assert rows(load(texts=texts * 300).sql(query)) == expected


@pytest.mark.slow
def test_a_record_may_change_back_and_takes_only_its_own_metadata(load, write):
    corpus = load(first := write("a.csv", "id,text\n12,open\nacme/12,x\n12#2,y\n12.5,z\n"), id_column="id")
    corpus.ingest(write("b.csv", "id,text\n12.0,closed\n"), id_column="id")
    assert sentences_of(corpus) == [["x"], ["y"], ["z"], ["closed"]]
    corpus.ingest(first, metadata=write("owners.csv", "id,owner\n12,Ann\n"))
    query = "SELECT name, text FROM documents JOIN document_texts USING (doc_id) WHERE owner = 'Ann'"
    assert rows(corpus.sql(query)) == [("12", "open")]


@pytest.mark.slow
def test_a_record_that_comes_again_is_no_repeated_text(load):
    table = pa.table({"id": [1], "text": [" ".join(f"w{n}" for n in range(500))]})
    corpus = load(table, id_column="id")
    corpus.ingest(table, id_column="id")
    assert corpus.info()["repeated_tokens"].to_pylist() == [0]
    corpus.ingest(table)
    assert corpus.info()["repeated_tokens"].to_pylist() == [500]
