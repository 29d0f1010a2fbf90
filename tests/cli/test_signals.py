"""Wherever a signal lands, the message and the status say what became of the change."""

import os
import signal
import threading

import pytest
from helpers import one_quick, value

import duckdb_colloc
from duckdb_colloc.database import schema
from duckdb_colloc.database.engine import Engine
from duckdb_colloc.database.pool import Pool

LONG = "SELECT sum(hash(range)) FROM range(5_000_000_000)"
UNDONE = "Interrupted. Unfinished changes were undone."


@pytest.fixture(scope="module")
def two_texts(new_file):
    return new_file(None, texts={"a": "red fox", "b": "old hen"}).read_bytes()


@pytest.fixture
def path(two_texts, write):
    return write("corpus.duckdb", two_texts)


def documents_in(path):
    with duckdb_colloc.connect(path, read_only=True) as corpus:
        return value(corpus, "SELECT count(*) FROM documents")


def interrupted_inside_duckdb(connection, *_, **__):
    # DuckDB would wait for a task that one of its own threads has taken.
    connection.execute("SET threads = 1")
    threading.Timer(0.1, os.kill, [os.getpid(), signal.SIGINT]).start()
    connection.execute(LONG).fetchall()


def signal_before(monkeypatch, owner, name, number=signal.SIGINT):
    original = getattr(owner, name)

    def signalled(*arguments):
        signal.raise_signal(number)
        return original(*arguments)

    monkeypatch.setattr(owner, name, signalled)


def test_ctrl_c_inside_duckdb_undoes_the_change(run, path, monkeypatch):
    monkeypatch.setattr(schema, "restamp", interrupted_inside_duckdb)
    status, _, said = run("remove", path, "a")
    assert (status, said.strip(), documents_in(path)) == (130, UNDONE, 2)


@pytest.mark.slow
def test_ctrl_c_inside_duckdb_is_a_keyboard_interrupt_in_python(path, monkeypatch):
    monkeypatch.setattr(schema, "restamp", interrupted_inside_duckdb)
    with duckdb_colloc.connect(path) as corpus:
        with pytest.raises(KeyboardInterrupt):
            corpus.remove("a")
        assert value(corpus, "SELECT count(*) FROM documents") == 2


def test_ctrl_c_while_a_corpus_is_made_leaves_no_file(run, write, tmp_path, monkeypatch):
    monkeypatch.setattr(schema, "database_name", interrupted_inside_duckdb)
    status, _, said = run("ingest", "new.duckdb", text := write("a.txt", "red fox"))
    assert (status, said.strip(), list(tmp_path.iterdir())) == (130, UNDONE, [text])


@pytest.mark.slow
def test_a_signal_that_a_library_swallows_still_stops_the_change(run, path, monkeypatch):
    def swallowing(*_):
        with pytest.raises(KeyboardInterrupt):
            signal.raise_signal(signal.SIGINT)

    monkeypatch.setattr(schema, "restamp", swallowing)
    status, _, said = run("remove", path, "a")
    assert (status, said.strip(), documents_in(path)) == (130, UNDONE, 2)


@pytest.mark.parametrize("number", one_quick(signal.SIGINT, signal.SIGTERM))
@pytest.mark.slow
def test_a_change_that_is_saved_succeeds(run, path, monkeypatch, number):
    with monkeypatch.context() as patch:
        signal_before(patch, duckdb_colloc.Corpus, "close", number)
        status, _, said = run("remove", path, "a")
    assert (status, said.splitlines()[0], documents_in(path)) == (0, "Removed 1 document.", 1)


@pytest.mark.slow
def test_sql_that_has_written_says_so(run, path, monkeypatch):
    with monkeypatch.context() as patch:
        signal_before(patch, Engine, "close")
        status, _, said = run("sql", path, "CREATE TABLE mine AS SELECT 1")
    assert (status, "What the SQL had committed by then is saved" in said) == (130, True)


@pytest.mark.slow
def test_a_temporary_corpus_does_not_make_a_command_unstoppable(run, write, monkeypatch):
    signal_before(monkeypatch, Pool, "close")
    assert run("top", write("a.txt", "red fox"))[0] == 130
