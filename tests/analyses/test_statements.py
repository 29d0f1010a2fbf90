"""The SQL that Python writes for a sample, and prints for a statement."""

import datetime
import re

import pyarrow as pa
import pytest
from helpers import rows, shell

import duckdb_colloc
from duckdb_colloc.analyses.core.script import script_of, with_script

FOOTER = "This message is only for the person to whom it was sent ."
WORDS = "SELECT word, freq FROM word_counts({}) WHERE word IN ('tea', 'Tea', 'message') ORDER BY word"


@pytest.fixture(scope="module")
def path(new_file, tmp_path_factory):
    about = tmp_path_factory.mktemp("about") / "about.csv"
    about.write_text("name,genre\na,news\nb,mail\nc,mail\nd,\n")
    texts = {"a": f"Tea is hot .\n{FOOTER}", "b": f"More tea .\n{FOOTER}", "c": f"No tea .\n{FOOTER}", "d": "My tea ."}
    return new_file(None, texts=texts, metadata=about, format="tokenized")


@pytest.fixture(scope="module")
def mail(path):
    with duckdb_colloc.connect(path, read_only=True) as corpus:
        yield corpus


def test_a_sample_joins_the_querys_own_with_clause(mail):
    query = "WITH best AS (FROM collocations($source, $confidence))\nFROM best"
    script = mail.subset("genre = 'news'", "lower")._read(
        lambda source: script_of(source, lambda kept: kept.result(query, confidence=0.99))
    )
    assert script == (
        "WITH sample AS NOT MATERIALIZED "
        "(FROM lower_ids SEMI JOIN (FROM documents WHERE genre = 'news') USING (doc_id)),\n"
        "best AS (FROM collocations('sample', 0.99))\nFROM best;"
    )


def test_a_result_is_not_computed_for_its_sql(mail):
    assert "error" in mail._read(lambda source: script_of(source, lambda kept: kept.result("SELECT error('ran')")))


@pytest.mark.parametrize("where", [None, "genre = 'mail'", "name = 'c'"])
def test_a_subset_keeps_its_own_first_copy(mail, path, where):
    query = "SELECT count(*) AS n, bool_or(is_repeated) AS marked FROM query_table($source) WHERE word = 'message'"
    subset = mail.subset(where, "word || ''", skip_repeats=True)
    table, script = subset._read(lambda source: with_script(source, lambda kept: kept.table(query)))
    assert table.to_pylist() == shell(path, script) == [{"n": 1, "marked": False}]
    assert not re.search(r"(?<!\w)_", script)


def test_text_with_no_value_is_not_in_the_complement(mail):
    def names(source):
        rest = source.but(condition=source.sample.complement().condition)
        return rest.column("SELECT name FROM documents SEMI JOIN query_table($source) USING (doc_id) ORDER BY name")

    assert mail.subset("genre = 'news'")._read(names) == ["b", "c"]


@pytest.mark.parametrize("spread", ["documents", "passages", "genre"])
def test_a_chosen_spread_makes_its_documents_the_witnesses(mail, spread):
    query = "SELECT DISTINCT doc_is_witness FROM query_table($source)"
    assert mail.subset(spread=spread)._read(lambda source: source.column(query)) == [True]


def test_a_chosen_unit_differs_from_none(mail):
    assert [part._sample.has_unit for part in (mail.subset("TRUE"), mail.subset(unit="word").subset("TRUE"))] == [0, 1]


def test_a_sample_of_an_attached_corpus(mail, path, new_file):
    theirs = mail.subset(unit="lower", spread="genre", skip_repeats=True)._sample.query(catalog="reference")
    query = f"WITH theirs AS ({theirs}) {WORDS.format(repr('theirs'))};"
    found = shell(new_file(None, texts="Other words."), f"ATTACH '{path}' AS reference (READ_ONLY);", query)
    assert found == [{"word": "message", "freq": 1}, {"word": "tea", "freq": 4}]


def test_a_given_table_is_printed_with_its_values_or_its_query(mail, path):
    given = pa.table({"word": ["it's", None], "Share": [0.25, 1e-30], "order": [datetime.date(2001, 2, 3), None]})

    def read(source, **shown):
        with source.given("listed", given, **shown):
            return source.table('SELECT word, "Share", year("order") AS year FROM listed')

    table, script = mail._read(lambda source: with_script(source, read))
    assert rows(table) == [("it's", 0.25, 2001), (None, 1e-30, None)]
    assert shell(path, script) == table.to_pylist()
    shown = {"shown": "FROM other.list", "preamble": "ATTACH 'other.duckdb'"}
    _, script = mail._read(lambda source: with_script(source, lambda kept: read(kept, **shown)))
    assert script.startswith("ATTACH 'other.duckdb';\nWITH listed AS NOT MATERIALIZED (FROM other.list)\nSELECT")
