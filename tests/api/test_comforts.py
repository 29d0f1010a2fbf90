"""Small things that a Python user expects."""

import pydoc
import re
from importlib.metadata import version

import duckdb
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest
from helpers import rows

import duckdb_colloc
from duckdb_colloc import CollocError


@pytest.fixture(scope="module")
def tales(new_file):
    texts = [f"We saw New York City , {n} of the men and a big red fox {n}" for n in range(4)]
    with duckdb_colloc.connect(new_file(None, texts=texts, format="tokenized")) as corpus:
        yield corpus


def test_the_version_is_the_distributions():
    assert duckdb_colloc.__version__ == version("duckdb-colloc")


def test_help_shows_plain_signatures(tales):
    shown = pydoc.plaintext.document(duckdb_colloc.Subset)
    assert re.search(r"keywords\(self, reference: Any = None, \*, by: \S*Literal\['robust_log_ratio', ", shown)
    assert "= None, confidence: float = 0.99" in shown
    assert ("Annotated" in shown, "0x" in shown) == (False, False)


def test_all_measures_and_a_languages_stop_words(tales):
    table = tales.collocations(measures="all", stop_words="en", words_only=True, min_count=4)
    assert table.column_names == tales.collocations(limit=0).column_names
    assert {*table["w1"].to_pylist()} == {"saw", "New", "York", "big", "red"}
    with pytest.raises(CollocError, match="elvish is neither a file nor a language.* de, "):
        tales.collocations(stop_words="elvish")


@pytest.mark.slow
def test_phrases_are_the_saved_querys_rows_and_take_the_filters(load):
    texts = [f"a{n} big red fox b{n} New York City c{n} of the men" for n in range(4)]
    corpus = load(texts=texts, format="tokenized")
    assert corpus.phrases(limit=2) == corpus.run("phrases", top_n=2)
    assert rows(corpus.phrases(names="hide", stop_words="en", limit=5), "phrase", "freq") == [("big red fox", 4)]
    assert rows(corpus.phrases(names="only"), "phrase") == [("New York City",)]


@pytest.mark.slow
def test_the_first_read_of_a_file_that_was_just_made_says_so(tmp_path, caplog):
    with duckdb_colloc.connect(tmp_path / "nwes.duckdb") as corpus:
        with pytest.raises(CollocError, match="is empty"):
            corpus.collocations()
        corpus.sql("FROM documents")
    assert caplog.text.count("nwes.duckdb did not exist, so `connect` has just made it") == 1


@pytest.mark.parametrize("make", [pa.table, pd.DataFrame, pl.DataFrame, lambda data: duckdb.from_arrow(pa.table(data))])
def test_a_data_frame_as_a_parameter(tales, make):
    frame = make({"word": ["fox", "hen"]})
    for table in ("$mine", "mine", "query_table($mine)"):
        query = f"SELECT word, freq, '$mine' FROM word_counts JOIN {table} USING (word) WHERE freq > $least"
        assert rows(tales.sql(query, mine=frame, least=1)) == [("fox", 4, "$mine")]
    with pytest.raises(CollocError, match="mine does not exist"):
        tales.sql("FROM mine")


def test_a_data_frame_hides_nothing_of_the_corpus(tales):
    frame = pa.table({"Ticket": [7], "body": ["Red fox."], "year": [2020], "word": ["no token"], "form": ["web"]})
    query = "FROM tokenize($documents, id_column := 'ticket', text_column := 'body') WHERE position = 2"
    assert tales.sql(query, documents=frame).to_pylist() == [
        {"doc_id": 7, "sentence_id": 1, "position": 2, "word": "fox", "year": 2020}
    ]
    assert len(tales.subset("doc_id < 3").sql("FROM $documents, documents", documents=frame)) == 4
    with pytest.raises(CollocError, match="has its own documents"):
        tales.sql("FROM documents", documents=frame)
