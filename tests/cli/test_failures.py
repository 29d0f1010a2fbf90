"""What a command leaves, and says, when the machine fails it."""

import os
import resource
import signal
import subprocess
import time

import pytest
from helpers import COMMAND, cli

import duckdb_colloc
from duckdb_colloc import CollocError


def limited_to(size):
    # Python would keep the bytecode files that the limit cuts short.
    environment = os.environ | {"PYTHONDONTWRITEBYTECODE": "1"}
    return {"preexec_fn": lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (size, size)), "env": environment}


@pytest.mark.parametrize("name", ["out.csv", "out.parquet", "out.svg"])
@pytest.mark.slow
def test_an_output_that_fails_halfway_leaves_the_old_file(new_file, write, tmp_path, name):
    path, old = new_file(None, texts="red fox"), write(name, "the old result")
    command = ["plot", path] if name.endswith("svg") else ["sql", path, "SELECT hash(range) FROM range(9999)"]
    done = cli(*command, "-o", old, **limited_to(4000))
    assert (done.returncode, done.stderr.splitlines()[-1]) == (
        1,
        f"There is no room on the disk to write {old} (File too large). Free some space, or use another disk.",
    )
    assert {file.name: file.read_text() for file in tmp_path.iterdir()} == {name: "the old result"}


def test_an_output_keeps_its_link_and_its_permissions(new_file, write, tmp_path):
    (link := tmp_path / "link.csv").symlink_to(real := write("real.csv", "old"))
    real.chmod(0o640)
    cli("sql", new_file(), "SELECT 1 AS one", "-o", link)
    assert (link.is_symlink(), real.read_text(), real.stat().st_mode & 0o777) == (True, "one\n1\n", 0o640)


@pytest.mark.parametrize("command", [["queries"], ["queries", "table1"]])
def test_a_full_standard_output_gets_one_line(command):
    with open("/dev/full", "w") as full:
        done = subprocess.run([*COMMAND, *command], stdout=full, stderr=subprocess.PIPE, text=True)
    assert (done.returncode, done.stderr) == (1, "The output could not be written: No space left on device.\n")


@pytest.mark.slow
def test_sigterm_leaves_no_spilled_data(new_file):
    path = new_file()
    query = "CREATE TEMP TABLE large AS SELECT hash(range) FROM range(1_000_000_000)"
    command = [*COMMAND, "sql", path, query, "--memory-limit", "70MB", "--threads", "1"]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as running:
        while running.poll() is None and not list(path.parent.glob("*.tmp/*")):
            time.sleep(0.05)
        running.send_signal(signal.SIGTERM)
        said = running.stderr.read()
    assert (running.returncode, said) == (143, "Stopped. Unfinished changes were undone.\n")
    assert list(path.parent.iterdir()) == [path]


@pytest.mark.parametrize("kept", [0.002, 0.1, 0.9])
def test_a_file_that_was_cut_short_is_called_so(new_file, kept):
    path = new_file(None, texts=" ".join(map(str, range(9999))))
    os.truncate(path, int(path.stat().st_size * kept))
    with (
        pytest.raises(CollocError, match=r"corpus\.duckdb is missing or damaged"),
        duckdb_colloc.connect(path, True) as corpus,
    ):
        corpus.sql("FROM tokens, documents; FROM bigram_counts; FROM _pairs; FROM _pair_spectrum")


@pytest.mark.slow
def test_a_full_disk_is_called_so(new_file):
    query = "CREATE TABLE large AS SELECT hash(range) FROM range(2_000_000)"
    done = cli("sql", path := new_file(), query, **limited_to(path.stat().st_size + 500_000))
    assert (done.returncode, done.stderr.count("\n")) == (1, 1)
    assert "There is no room on the disk to write" in done.stderr
