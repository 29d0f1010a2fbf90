"""Warnings reach Python as they do the command."""

import pytest
from helpers import one_quick

import duckdb_colloc

TEXTS = {"a": "Red fox. Red fox. Old hen.", "b": "Blue owl. Blue owl."}


@pytest.mark.parametrize(
    "read",
    one_quick(
        lambda corpus: corpus.collocations(),
        lambda corpus: corpus.collocates("Red"),
        lambda corpus: corpus.subset("name = 'a'").keywords(),
    ),
)
def test_rows_that_rest_on_one_document(worded, caplog, read):
    read(worded)
    assert ["rest on one document" in message for message in caplog.messages] == [True]


@pytest.fixture(scope="module")
def worded(new_file):
    with duckdb_colloc.connect(new_file(None, texts=TEXTS), read_only=True) as corpus:
        yield corpus
