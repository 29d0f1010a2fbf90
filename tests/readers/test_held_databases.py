"""Reading a database that this process holds would drop its lock, and let a second writer in."""

import os
import subprocess
import sys

import duckdb
import pytest
from helpers import rows

import duckdb_colloc
from duckdb_colloc import CollocError
from duckdb_colloc.readers.inputs.decoding import read_small_text

pytestmark = pytest.mark.skipif(os.name != "posix", reason="only POSIX locks have the fault")


def is_locked(path):
    """Whether another process is refused the lock that DuckDB takes."""
    script = "import fcntl, sys; fcntl.lockf(open(sys.argv[1], 'r+b'), fcntl.LOCK_EX | fcntl.LOCK_NB)"
    return b"BlockingIOError" in subprocess.run([sys.executable, "-S", "-c", script, path], capture_output=True).stderr


@pytest.mark.parametrize("link", [None, os.link, os.symlink])
@pytest.mark.slow
def test_the_corpus_file_is_passed_over_in_a_folder(write, link):
    folder = write("texts/a.txt", "red fox").parent
    path = (folder.parent if link else folder) / "c.duckdb"
    with duckdb_colloc.connect(path) as corpus:
        if link:
            link(path, folder / "backup.txt")
        assert rows(corpus.ingest(folder), "input") == [(str(folder / "a.txt"),)]
        assert is_locked(path)
        if link:
            link(path, folder / "later.txt")
        with pytest.raises(CollocError, match="only the corpus file itself"):
            corpus.ingest(folder / "later.txt" if link else path)
        assert is_locked(path)
    assert not is_locked(path)


@pytest.mark.parametrize("table_rows", [0, 1000])
def test_no_reader_opens_another_database_that_is_held(load, tmp_path, table_rows):
    corpus, path = load(texts="red fox"), tmp_path / "other.duckdb"
    with duckdb.connect(path) as other:
        if table_rows:
            other.execute("CREATE TABLE t AS FROM range(?)", [table_rows]).execute("CHECKPOINT")
        for name in ("a.txt", "a.parquet", "a.csv.gz", "a.jsonl.zst"):
            os.link(path, tmp_path / name)
            for read in (corpus.ingest, lambda x: corpus.ingest(metadata=x), corpus.evaluate, read_small_text):
                with pytest.raises(CollocError, match=f"{name} is a DuckDB database that is open here"):
                    read(tmp_path / name)
        for read in (corpus.run, lambda x: corpus.collocations(stop_words=x)):
            with pytest.raises(CollocError, match="is a DuckDB database that is open here"):
                read(tmp_path / "a.txt")
        assert is_locked(path)


def test_text_of_a_whole_number_of_pages_is_read(load, write):
    assert rows(load(write("a.txt", "abc " * 3072)).info(), "tokens") == [(3072,)]
