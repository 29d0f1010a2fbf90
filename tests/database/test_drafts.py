"""A change is whole in the file or did not happen, and keeps all that is the user's."""

import itertools
import multiprocessing
import os
import resource
import signal
import subprocess
import sys
import threading

import pyarrow as pa
import pytest
from helpers import rows, sentences_of, shell, value

import duckdb_colloc
from duckdb_colloc import CollocError
from duckdb_colloc.database import attachment, drafts
from duckdb_colloc.database.engine import Engine
from duckdb_colloc.database.recognition import held_databases, identity

pytestmark = pytest.mark.slow

# Runs the command, and dies at a step. Each statement is one, and so is each side of each rename.
DYING = """
import itertools, os, sys
from duckdb_colloc.cli import main
from duckdb_colloc.database.engine import Engine

last, steps = int(sys.argv.pop(1)), itertools.count(1)

def stepping(function, afterwards=False):
    def step(*arguments):
        next(steps) == last and os.kill(os.getpid(), 9)
        result = function(*arguments)
        afterwards and next(steps) == last and os.kill(os.getpid(), 9)
        return result
    return step

Engine.call, os.replace = stepping(Engine.call), stepping(os.replace, True)
main()
"""
COMMANDS = {"removal": ("remove", "a"), "migration": ("upgrade",)}


@pytest.fixture(scope="module")
def two_texts(new_file):
    return new_file(None, texts={"a": "Zyxwvut has quuxitis", "b": "old hen"}).read_bytes()


@pytest.fixture
def path(two_texts, write):
    return write("c.duckdb", two_texts)


@pytest.fixture(params=COMMANDS)
def change(request):
    """A file, and the command that changes it."""
    file = request.getfixturevalue("path" if request.param == "removal" else "format_1")
    command, *arguments = COMMANDS[request.param]
    return file, [command, str(file), *arguments]


def is_changed(file, before):
    """The file alone says so, and it is either untouched or whole."""
    assert not os.path.exists(f"{file}.wal")
    if file.read_bytes() == before:
        return False
    [found] = shell(file, "SELECT format_version, (SELECT sum(n12) FROM collocations)::INT AS pairs FROM _colloc;")
    assert found == {"format_version": 4, "pairs": 1 if file.name == "c.duckdb" else 4}
    return True


def check_kills(file, command, stride):
    before, outcomes = file.read_bytes(), []
    for last in itertools.count(stride, stride):
        file.write_bytes(before)
        done = subprocess.run([sys.executable, "-c", DYING, str(last), *command], capture_output=True)
        outcomes.append(is_changed(file, before))
        if done.returncode != -signal.SIGKILL:
            assert (done.returncode, outcomes[0], outcomes[-1], sorted(outcomes)) == (0, False, True, outcomes)
            assert [one.name for one in file.parent.iterdir()] == [file.name]
            break
    return outcomes


def check_full_disks(file, command, run, stride):
    before, call, limits = file.read_bytes(), Engine.call, resource.getrlimit(resource.RLIMIT_FSIZE)
    statuses = []
    for last in itertools.count(stride, stride):
        file.write_bytes(before)
        steps = itertools.count(1)

        def step(*arguments, steps=steps, last=last):
            if next(steps) == last:
                resource.setrlimit(resource.RLIMIT_FSIZE, (0, limits[1]))
            return call(*arguments)

        with pytest.MonkeyPatch.context() as patch:
            patch.setattr(Engine, "call", step)
            try:
                status, _, said = run(*command)
            finally:
                resource.setrlimit(resource.RLIMIT_FSIZE, limits)
        assert (is_changed(file, before), "no room on the disk" in said) == (status == 0, status == 1), (last, said)
        assert [one.name for one in file.parent.iterdir()] == [file.name]
        statuses.append(status)
        if next(steps) <= last:
            assert set(statuses) == {0, 1}
            break
    return statuses


def test_a_kill_loses_nothing(change):
    check_kills(*change, stride=int(os.environ.get("COLLOC_STEP", 23)))


def test_a_full_disk_loses_nothing_and_the_message_is_true(change, run):
    check_full_disks(*change, run, stride=int(os.environ.get("COLLOC_STEP", 17)))


def test_what_was_removed_or_corrected_is_not_in_the_bytes(path):
    about = {"name": ["a", "b"], "Diagnosis": ["Xerxitis", None], "speaker": ["Ann", "Qwertzson"]}
    with duckdb_colloc.connect(path) as corpus:
        corpus.ingest(metadata=pa.table(about))
    secrets = [b"Zyxwvut", b"Diagnosis", b"Xerxitis", b"Qwertzson"]
    assert all(secret in path.read_bytes() for secret in secrets)
    with duckdb_colloc.connect(path) as corpus:
        corpus.remove(where="Diagnosis = 'Xerxitis'")
        corpus.ingest(metadata=pa.table({"name": ["b"], "speaker": ["P2"]}))
    assert [secret for secret in secrets if secret in path.read_bytes()] == []


@pytest.mark.parametrize("is_windows", [False, True])
def test_the_users_objects_session_permissions_and_link_stay(path, monkeypatch, is_windows):
    def refusing(function):
        def refuse(*files):
            assert held_databases().isdisjoint(identity(file) for file in files if os.path.exists(file))
            return function(*files)

        return refuse

    if is_windows:
        monkeypatch.setattr(drafts, "LETS_GO_FIRST", True)
        monkeypatch.setattr(os, "replace", refusing(os.replace))
        monkeypatch.setattr(drafts, "copy_database", refusing(drafts.copy_database))
    path.chmod(0o640)
    (link := path.with_name("link.duckdb")).symlink_to(path)
    with duckdb_colloc.connect(link) as corpus, duckdb_colloc.connect(path) as second:
        corpus.ingest(metadata=pa.table({"name": ["a"], "genre": ["news"]}))
        connection = corpus.connection.execute("""
            CREATE SCHEMA mine; CREATE SEQUENCE ids;
            CREATE TABLE mine.notes (id INT PRIMARY KEY DEFAULT nextval('ids'));
            INSERT INTO mine.notes DEFAULT VALUES; COMMENT ON COLUMN mine.notes.id IS 'Mine';
            CREATE TABLE tree (id INT PRIMARY KEY, up INT REFERENCES tree (id), twice INT AS (2 * id));
            INSERT INTO tree VALUES (3, NULL); INSERT INTO tree VALUES (2, 3); INSERT INTO tree VALUES (1, 2);
            CREATE TABLE leaf (up INT REFERENCES tree (id)); INSERT INTO leaf VALUES (1); ALTER TABLE leaf ADD x INT;
            CREATE VIEW genres AS SELECT genre FROM documents; CREATE MACRO twice(x) AS 2 * x;
            CREATE INDEX by_word ON _words (word); COMMENT ON INDEX by_word IS 'Quick';
            CREATE TEMP TABLE unwanted AS SELECT 'a' AS name; SET VARIABLE seven = 7;
            CREATE VIEW dangling AS FROM unwanted
        """)
        corpus.remove(where="name IN (FROM unwanted)")
        corpus.ingest(texts="red fox")
        assert connection.sql("SELECT twice(getvariable('seven')), name FROM unwanted").fetchall() == [(14, "a")]
        assert sentences_of(second) == [["old", "hen"], ["red", "fox"]]
    with duckdb_colloc.connect(path, read_only=True) as corpus:
        assert rows(corpus.sql("FROM mine.notes, genres")) == [(1, None)] * 2
        assert rows(corpus.sql("FROM tree ORDER BY id")) == [(1, 2, 2), (2, 3, 4), (3, None, 6)]
        assert rows(corpus.sql("FROM leaf")) == [(1, None)]
        assert value(corpus, "SELECT comment FROM duckdb_columns() WHERE table_name = 'notes'") == "Mine"
        assert rows(corpus.sql("SELECT index_name, comment FROM duckdb_indexes()")) == [("by_word", "Quick")]
    assert (link.is_symlink(), path.stat().st_mode & 0o777) == (True, 0o640)


def test_another_connections_work_is_never_lost(path, monkeypatch):
    monkeypatch.setattr(attachment, "_PATIENCE_SECONDS", 0)
    with duckdb_colloc.connect(path) as corpus:
        other = corpus.connection.cursor()

        def meddling(text):
            other.execute("CREATE TABLE mine AS SELECT 1 AS one")
            return text.split()

        with pytest.raises(CollocError, match="changed through another connection"):
            corpus.ingest(texts="red fox", tokenizer=meddling)
        other.execute("BEGIN; INSERT INTO mine VALUES (2)")
        with pytest.raises(CollocError, match="has a transaction or a result open.*Nothing was removed"):
            corpus.remove("a")
        other.execute("COMMIT")
        corpus.remove("a")
        assert rows(corpus.sql("FROM mine")) == [(1,), (2,)]


def test_threads_read_on_while_the_file_is_replaced(path):
    counts, is_done = [], threading.Event()

    def read(corpus):
        while not is_done.wait(0.02):
            try:
                counts.append(value(corpus, "SELECT count(*) FROM documents"))
            except CollocError as error:
                counts.append(str(error))

    with duckdb_colloc.connect(path) as corpus, duckdb_colloc.connect(path) as second:
        threads = [threading.Thread(target=read, args=[one]) for one in (corpus, second)]
        [thread.start() for thread in threads]
        try:
            corpus.remove("a")
        finally:
            is_done.set()
            [thread.join() for thread in threads]
    assert {2} <= set(counts) <= {1, 2}


@pytest.mark.parametrize("read_only", [False, True])
def test_a_corpus_that_a_fork_inherits_raises(path, read_only):
    def use():
        attempts = [corpus.info, lambda: corpus.connection]
        if read_only:
            assert len(sentences_of(duckdb_colloc.connect(path, True))) == 2
        for attempt in attempts if read_only else [*attempts, lambda: duckdb_colloc.connect(path)]:
            with pytest.raises(CollocError, match="before a fork"):
                attempt()
        corpus.close()

    with duckdb_colloc.connect(path, read_only) as corpus:
        corpus.info()
        (child := multiprocessing.get_context("fork").Process(target=use, daemon=True)).start()
        child.join(60)
        assert (child.exitcode, len(sentences_of(corpus))) == (0, 2)
