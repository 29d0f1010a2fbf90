"""While a corpus is open for writing, no other process can write beside it."""

import os
import subprocess
import sys

import duckdb
import pytest
from helpers import cli, sentences_of

import duckdb_colloc
from duckdb_colloc import CollocError
from duckdb_colloc.cli.output import Destination


def is_locked(path):
    probe = "import fcntl, sys; fcntl.lockf(open(sys.argv[1], 'r+b'), fcntl.LOCK_EX | fcntl.LOCK_NB)"
    return subprocess.run([sys.executable, "-c", probe, path], capture_output=True).returncode != 0


@pytest.mark.slow
def test_connecting_twice_loses_no_other_processs_work(new_file, write):
    path = new_file()
    with duckdb_colloc.connect(path), duckdb_colloc.connect(path) as corpus:
        done = cli("ingest", path, write("b.txt", "old hen"))
        corpus.ingest(texts="red fox")
        assert (done.returncode, "locked by" in done.stderr, sentences_of(corpus)) == (1, True, [["red", "fox"]])


@pytest.mark.slow
def test_nothing_that_looks_at_the_file_drops_the_lock(new_file, corpus, tmp_path):
    path = new_file(None, texts="red fox")
    os.link(path, hard := tmp_path / "hard.duckdb")
    os.symlink(path, soft := tmp_path / "soft.duckdb")
    corpus.ingest(texts="old hen")
    assert not is_locked(path)
    with duckdb_colloc.connect(path):
        for name in (path, hard, soft):
            duckdb_colloc.connect(name).close()
            with pytest.raises(CollocError, match="already open"):
                corpus.keywords(name)
            with pytest.raises(CollocError, match="would be lost"):
                Destination("csv", str(name))
            assert is_locked(path), name


# As DuckDB's local_file_system.cpp words them. On Windows the first sentence is the system's, in the user's language.
IN_USE = "The process cannot access the file because it is being used by another process.\r\n"
PYTHON = r"C:\Program Files (x86)\Python\python.exe (PID 9772)"


@pytest.mark.parametrize(
    ("said", "holder"),
    [
        (f'Cannot open file "C:\\a.duckdb": {IN_USE}\nFile is already open in \n{PYTHON}', PYTHON),
        (
            f'Cannot open file "C:\\a.duckdb": 另一个程序正在使用此文件。\r\n\nFile is already open in \n{PYTHON}',
            PYTHON,
        ),
        (f'Cannot open file "C:\\a.duckdb": {IN_USE}', "another program"),
        ('Could not set lock on file "/a.duckdb": Conflicting lock is held in PID 0. See also', "PID 0"),
        (
            'Could not set lock on file "/a.duckdb": Conflicting lock is held in /bin/duckdb (PID 7) by user ann. See',
            "/bin/duckdb (PID 7) by user ann",
        ),
    ],
)
def test_a_lock_is_known_in_each_systems_wording(new_file, monkeypatch, said, holder):
    def refuse_reading(*_):
        raise PermissionError(13, "Permission denied")

    def refuse_connecting(*_, **__):
        raise duckdb.IOException(f"IO Error: {said}")

    path = new_file()
    monkeypatch.setattr("duckdb_colloc.database.recognition.open", refuse_reading, raising=False)
    monkeypatch.setattr(duckdb, "connect", refuse_connecting)
    with pytest.raises(CollocError) as refusal:
        duckdb_colloc.connect(path)
    remedy = "Close it there, or wait for it to finish. `wait` does that."
    assert str(refusal.value) == f"{path} is locked by {holder}. {remedy}"


@pytest.mark.parametrize("read_only", [True, False])
@pytest.mark.parametrize("old_one_is", ["overwritten", "moved away"])
def test_a_replaced_file_is_never_answered_from_the_old_one(new_file, read_only, old_one_is):
    path, newer = new_file(), new_file()
    with duckdb.connect(newer) as connection:
        connection.execute("CREATE TABLE marker AS SELECT 'new' AS age")
    with duckdb_colloc.connect(path, read_only) as older:
        if old_one_is == "moved away":
            path.rename(path.with_suffix(".bak"))
        newer.replace(path)
        with pytest.raises(CollocError, match="was replaced or deleted while an older connection"):
            duckdb_colloc.connect(path, read_only)
        assert sentences_of(older) == []
    with duckdb_colloc.connect(path, read_only) as corpus:
        assert corpus.sql("FROM marker").to_pylist() == [{"age": "new"}]


def test_a_deleted_file_is_not_written_to(new_file):
    with duckdb_colloc.connect(path := new_file()):
        path.unlink()
        with pytest.raises(CollocError, match="was replaced or deleted"):
            duckdb_colloc.connect(path)


@pytest.mark.slow
def test_waiting_for_a_lock(new_file, run):
    path = new_file(None, texts="red fox")
    holding = (
        "import duckdb, sys, time; held = duckdb.connect(sys.argv[1]); print(flush=True); input(); time.sleep(0.3)"
    )
    with subprocess.Popen(
        [sys.executable, "-c", holding, path], stdin=subprocess.PIPE, stdout=subprocess.PIPE
    ) as other:
        other.stdout.readline()
        with pytest.raises(CollocError, match="locked by.*`wait`"):
            duckdb_colloc.connect(path)
        assert "0.1 seconds were not enough" in run("info", path, "--wait", 0.1)[2]
        other.stdin.write(b"\n")
        other.stdin.flush()
        with duckdb_colloc.connect(path, wait=60) as corpus:
            assert sentences_of(corpus) == [["red", "fox"]]


@pytest.mark.parametrize("wait", [-1, float("nan"), "5", None])
def test_a_wait_is_a_number_of_seconds(wait):
    with pytest.raises(CollocError, match="number of seconds"):
        duckdb_colloc.connect(wait=wait)
