"""No query makes DuckDB download an extension."""

import duckdb
import pytest
from helpers import value

import duckdb_colloc
from duckdb_colloc import CollocError

DOWNLOADS = "SELECT current_setting('autoinstall_known_extensions')"


@pytest.mark.parametrize("read_only", [True, False])
def test_downloads_are_off_for_a_file_and_its_cursors(new_file, read_only):
    with duckdb_colloc.connect(new_file(), read_only) as corpus:
        assert (value(corpus, DOWNLOADS), corpus.connection.cursor().sql(DOWNLOADS).fetchall()) == (False, [(False,)])


@pytest.mark.parametrize(
    ("query", "extension"),
    [("FROM 'a.xlsx'", "excel"), ("SELECT NULL::INET", "inet"), ("SELECT st_area(NULL)", "spatial")],
)
def test_a_missing_extension_is_named(functions, query, extension):
    # Checked first, so that a failure sends no request.
    assert value(functions, DOWNLOADS) is False
    with pytest.raises(CollocError, match=f"extension {extension}, and nothing is downloaded.*`INSTALL {extension};"):
        functions.sql(query)


@pytest.mark.slow
def test_the_users_own_connection_keeps_its_setting():
    with duckdb.connect(config={"autoinstall_known_extensions": True}) as connection:
        duckdb_colloc.register(connection)
        assert connection.sql(DOWNLOADS).fetchall() == [(True,)]
