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


# Runs the command as if its change were large enough for COMMIT to move the log into the file.
CHECKPOINTING = """
from duckdb_colloc.cli import main
from duckdb_colloc.database import opening

configure = opening._configure
opening._configure = lambda connection, settings: configure(connection, settings | {"wal_autocheckpoint": "1KB"})
main()
"""


@pytest.mark.slow
def test_a_disk_that_fills_up_just_after_the_commit(new_file, write):
    path = new_file(None, texts="red fox")
    limit = path.stat().st_size
    done = subprocess.run(
        [sys.executable, "-B", "-c", CHECKPOINTING, "ingest", path, write("a.txt", "old hen")],
        capture_output=True,
        text=True,
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (limit, limit)),
    )
    with duckdb_colloc.connect(path) as corpus:
        assert pair_counts(corpus) == {("red", "fox"): (1, 1), ("old", "hen"): (1, 1)}
    assert (done.returncode, "The change is saved" in done.stderr, "Added" in done.stderr) == (0, True, True)
