"""An ingest that is stopped leaves the earlier corpus whole."""

import resource
import signal
import subprocess
import sys
import time

import pytest
from helpers import cli, pair_counts, value

import duckdb_colloc

# Runs the command, but stays in a DuckDB query for good once the tokens and the pairs are written.
STALLING = """
import sys
from duckdb_colloc.cli import main
from duckdb_colloc.store.tables import caches

store_pairs = caches.store_pairs

def stall(engine):
    store_pairs(engine)
    print(flush=True)
    engine.rows("CREATE TABLE endless AS SELECT sum(hash(range)) FROM range(1000000000000000)")

caches.store_pairs = stall
main()
"""


@pytest.fixture
def earlier(tmp_path):
    path = tmp_path / "corpus.duckdb"
    with duckdb_colloc.connect(path) as corpus:
        corpus.ingest(texts="red fox")
    yield path
    with duckdb_colloc.connect(path) as corpus:
        assert pair_counts(corpus) == {("red", "fox"): (1, 1)}
        assert value(corpus, "SELECT [(SELECT count(*) FROM documents), count(*)] FROM tokens") == [1, 2]
        corpus.ingest(texts="red fox")
        assert pair_counts(corpus) == {("red", "fox"): (2, 2)}


@pytest.fixture
def large_text(write):
    return write("large.tok", " ".join(f"w{number * 7919 % 100_003}" for number in range(300_000)))


@pytest.mark.parametrize("stop", [signal.SIGKILL, signal.SIGINT])
@pytest.mark.slow
def test_a_signal_after_the_writes(earlier, large_text, stop):
    command = [sys.executable, "-c", STALLING, "ingest", earlier, large_text]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True) as ingest:
        assert ingest.stdout.readline() == "\n"
        time.sleep(0.3)
        ingest.send_signal(stop)
        try:
            # The promise is an answer within a second.
            ingest.wait(timeout=1)
        finally:
            ingest.kill()
        if stop == signal.SIGINT:
            assert (ingest.returncode, ingest.stderr.read().strip()) == (
                130,
                "Interrupted. Unfinished changes were undone.",
            )


@pytest.mark.parametrize("room", [-500_000, 1_300_000], ids=["while staging", "while storing"])
@pytest.mark.slow
def test_a_file_size_limit(earlier, large_text, room):
    limit = earlier.stat().st_size + room
    done = cli(
        "ingest", earlier, large_text, preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (limit, limit))
    )
    assert done.returncode == 1
    assert "File too large" in done.stderr
    assert done.stderr.count("\n") == 1


@pytest.mark.slow
def test_a_disk_that_fills_up_as_the_change_is_saved(earlier, write):
    limit = earlier.stat().st_size
    done = cli(
        "ingest",
        earlier,
        write("a.txt", "old hen"),
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (limit, limit)),
    )
    assert (done.returncode, f"no room on the disk to write {earlier} (" in done.stderr) == (1, True)
