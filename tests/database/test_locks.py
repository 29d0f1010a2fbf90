"""While a corpus is open for writing, no other process can write beside it."""

import os
import subprocess
import sys

import pytest
from helpers import cli, sentences_of

import duckdb_colloc
from duckdb_colloc import CollocError
from duckdb_colloc.cli.output import Destination


def is_locked(path):
    probe = "import fcntl, sys; fcntl.lockf(open(sys.argv[1], 'r+b'), fcntl.LOCK_EX | fcntl.LOCK_NB)"
    return subprocess.run([sys.executable, "-c", probe, path], capture_output=True).returncode != 0


def test_connecting_twice_loses_no_other_processs_work(new_file, write):
    path = new_file()
    with duckdb_colloc.connect(path), duckdb_colloc.connect(path) as corpus:
        done = cli("ingest", path, write("b.txt", "old hen"))
        corpus.ingest(texts="red fox")
        assert (done.returncode, "locked by" in done.stderr, sentences_of(corpus)) == (1, True, [["red", "fox"]])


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
