"""What a command leaves, and says, when the machine fails it."""

import os
import resource
import signal
import subprocess
import sys
import time

import pytest
from helpers import COMMAND, cli, one_quick

import duckdb_colloc
from duckdb_colloc import CollocError
from duckdb_colloc.output.scratch import scratch_folder


def limited_to(size):
    # Python would keep the bytecode files that the limit cuts short.
    environment = os.environ | {"PYTHONDONTWRITEBYTECODE": "1"}
    return {"preexec_fn": lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (size, size)), "env": environment}


@pytest.mark.parametrize("name", ["out.csv", "out.parquet", "out.xlsx", "out.csv.gz", "out.svg"])
@pytest.mark.slow
def test_an_output_that_fails_halfway_leaves_the_old_file(new_file, write, tmp_path, name):
    path, old = new_file(None, texts="red fox"), write(name, "the old result")
    command = ["plot", path] if name.endswith("svg") else ["sql", path, "SELECT hash(range) FROM range(9999)"]
    done = cli(*command, "-o", old, **limited_to(4000))
    assert (done.returncode, done.stderr.splitlines()[-1]) == (
        1,
        f"There is no room on the disk to write {old} (File too large). Free some space, or use another disk.",
    )
    assert "Traceback" not in done.stderr
    assert {file.name: file.read_text() for file in tmp_path.iterdir()} == {name: "the old result"}


@pytest.mark.slow
def test_an_output_keeps_its_link_and_its_permissions(new_file, write, tmp_path):
    (link := tmp_path / "link.csv").symlink_to(real := write("real.csv", "old"))
    real.chmod(0o640)
    cli("sql", new_file(), "SELECT 1 AS one", "-o", link)
    assert (link.is_symlink(), real.read_text(), real.stat().st_mode & 0o777) == (True, "\ufeffone\n1\n", 0o640)


@pytest.mark.parametrize("command", one_quick(["queries"], ["queries", "table1"]))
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


@pytest.mark.slow
def test_what_kill_9_leaves_spilled_goes_at_the_next_opening(new_file):
    path = new_file()
    query = "CREATE TEMP TABLE large AS SELECT hash(range) FROM range(1_000_000_000)"
    with subprocess.Popen([*COMMAND, "sql", path, query, "--memory-limit", "70MB", "--threads", "1"]) as running:
        while running.poll() is None and not list(path.parent.glob("*.tmp/*storage*")):
            time.sleep(0.05)
        running.kill()
    assert list(path.parent.glob("*.tmp/*"))
    duckdb_colloc.connect(path, read_only=True).close()
    assert list(path.parent.iterdir()) == [path]


def test_only_a_process_that_has_ended_loses_its_spill_files(new_file, write, tmp_path):
    with subprocess.Popen(["true"]) as ended:
        write(f"duckdb_temp_{ended.pid}_0_storage_DEFAULT-0.tmp", "left")
    kept = {write(f"duckdb_temp_{os.getpid()}_7_owner", ""), write("duckdb_temp_notes.txt", "mine")}
    duckdb_colloc.connect(new_file(), spill_folder=tmp_path).close()
    assert set(tmp_path.iterdir()) == kept


def test_a_temporary_folder_goes_once_its_process_is_killed(tmp_path):
    holding = """
import pathlib, sys
from duckdb_colloc.output.scratch import scratch_folder
with scratch_folder(sys.argv[1]) as folder:
    print(pathlib.Path(folder, "corpus.duckdb").write_text("large"), flush=True)
    input()
"""
    command = [sys.executable, "-c", holding, tmp_path]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as holder:
        holder.stdout.readline()
        with scratch_folder(tmp_path):
            assert len(list(tmp_path.glob("*/corpus.duckdb"))) == 1
        holder.kill()
    with scratch_folder(tmp_path):
        pass
    assert not list(tmp_path.iterdir())


FROM_PYTHON = """
import sys, duckdb_colloc
try:
    with duckdb_colloc.connect(sys.argv[1]) as corpus:
        corpus.ingest(sys.argv[2])
except duckdb_colloc.CollocError as error:
    sys.exit(str(error))
"""


@pytest.mark.parametrize("room", [8192, 20_000, 900_000], ids=["headers", "macros", "text"])
@pytest.mark.parametrize("door", [[*COMMAND, "ingest"], [sys.executable, "-c", FROM_PYTHON]], ids=["command", "Python"])
@pytest.mark.slow
def test_a_first_ingest_on_a_full_disk_leaves_nothing(write, tmp_path, door, room):
    text = write("large.tok", " ".join(f"w{number}" for number in range(300_000)))
    done = subprocess.run([*door, tmp_path / "new.duckdb", text], capture_output=True, text=True, **limited_to(room))
    assert (done.returncode, done.stderr.count("\n"), "no room on the disk" in done.stderr) == (1, 1, True)
    assert list(tmp_path.iterdir()) == [text]


@pytest.mark.parametrize("then", [None, "ingest", "sql"])
@pytest.mark.slow
def test_a_new_file_outlives_a_failed_ingest_only_if_it_got_something_else(tmp_path, then):
    with duckdb_colloc.connect(path := tmp_path / "new.duckdb") as corpus:
        with pytest.raises(CollocError, match="does not exist"):
            corpus.ingest(tmp_path / "missing.txt")
        if then == "ingest":
            corpus.ingest(texts="red fox")
        if then == "sql":
            corpus.sql("CREATE TABLE mine AS SELECT 1")
    assert path.exists() == bool(then)


def test_an_empty_corpus_that_was_there_before_outlives_a_failed_ingest(run, new_file):
    assert (run("ingest", path := new_file(), "missing.txt")[0], path.exists()) == (1, True)


@pytest.mark.parametrize("kept", one_quick(0.002, 0.1, 0.9))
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
