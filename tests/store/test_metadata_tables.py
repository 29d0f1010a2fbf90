"""What a table of metadata is joined to."""

import pyarrow as pa
import pytest
from helpers import rows

from duckdb_colloc import CollocError

pytestmark = pytest.mark.slow

ADDRESSES = "text,president,year,day\na,Adams,1797,4 March 1797\nb,Adams,1825,4 March 1825\nc,Grant,1869,4 March 1869\n"


def described(corpus, columns):
    return rows(corpus.sql(f"SELECT {columns} FROM documents ORDER BY doc_id"))


def test_a_table_that_comes_with_a_new_file_corrects_the_older_ones(load, write):
    corpus = load(write("a.txt", "one"), metadata=write("first.csv", "file,year\na,1900\n"))
    corpus.ingest(write("b.txt", "two"), metadata=write("second.csv", "file,year\na,1901\nb,1950\n"))
    assert described(corpus, "year") == [(1901,), (1950,)]


def test_a_row_for_a_new_file_leaves_an_older_one_of_its_name_alone(load, write):
    corpus = load(write("old/a.txt", "one").parent, metadata=write("first.csv", "file,year\na.txt,1900\n"))
    corpus.ingest(write("new/a.txt", "two").parent, metadata=write("second.csv", "file,year\na.txt,1950\n"))
    assert described(corpus, "year") == [(1900,), (1950,)]


@pytest.mark.parametrize(
    ("table", "expected"),
    [
        ("party,President\nF,Adams\nR,Grant\nW,Polk\n", "FFR"),
        ("president,year,party\nAdams,1797,F\nAdams,1825,N\nGrant,1869.0,R\n", "FNR"),
        ("day,party\n1797-03-04,F\n1825-03-04,N\n4 March 1869,R\n", "FNR"),
    ],
)
def test_a_table_joins_on_a_shared_column(load, write, table, expected):
    corpus = load(write("a.csv", ADDRESSES))
    corpus.ingest(metadata=write("party.csv", table))
    assert described(corpus, "party") == [(party,) for party in expected]


def test_a_table_can_be_corrected_and_given_again(load, write):
    corpus = load(write("a.csv", ADDRESSES), metadata=write("party.csv", "party,president\nR,Adams\nF,Grant\n"))
    corpus.ingest(metadata=write("party.csv", "party,president\nD,Adams\nF,Grant\n"))
    with pytest.raises(CollocError, match="Put 'president' first"):
        corpus.ingest(metadata=write("party.csv", "party,president\nF,Adams\nR,Grant\n"))
    corpus.ingest(metadata=write("party.csv", "president,party\nAdams,F\nGrant,R\n"))
    assert described(corpus, "president, party") == [("Adams", "F"), ("Adams", "F"), ("Grant", "R")]


def test_a_key_may_take_two_columns_but_must_tell_the_rows_apart(load, write):
    corpus = load(write("a.csv", "text,book,part\na,1,1\nb,1,2\nc,2,1\n"))
    corpus.ingest(metadata=pa.table({"book": [2, 1, 1], "part": [1, 2, 1], "title": ["z", "y", "x"]}))
    assert described(corpus, "title") == [("x",), ("y",), ("z",)]
    with pytest.raises(CollocError, match="several rows for '1'"):
        corpus.ingest(metadata=write("twice.csv", "book,price\n1,5\n1,6\n"))
    with pytest.raises(CollocError, match="names no document in its column 'file'"):
        corpus.ingest(metadata=write("typo.csv", "file,book,price\nnone.txt,1,5\n"))


def test_a_table_of_speakers_describes_their_turns(load, write):
    talk = write("talk.txt", "ANN: Tea?\nBOB: Yes.\nANN: Good.\n")
    corpus = load(talk, format="transcript", metadata=write("people.csv", "speaker,age\nANN,9\nBOB,40\n"))
    turns = corpus.sql("SELECT speaker_age FROM spans WHERE kind = 'u' ORDER BY first_position")
    assert rows(turns) == [(9,), (40,), (9,)]


def test_new_documents_that_lack_what_the_others_have_are_named(load, write, caplog):
    corpus = load(write("a.csv", "text,year,note\na,1900,x\nb,1901,\nc,1902,\n"))
    corpus.ingest(write("b.csv", "text,year\nd,1903\n"))
    assert not caplog.messages
    corpus.ingest(write("late.txt", "e"))
    assert "such as late.txt, lack what the others have: 'year'." in caplog.text
