import gzip
import os
import shutil
import signal
import sys
from unittest import mock

import pytest
from helpers import DATA, ROOT, data_file

import duckdb_colloc
from duckdb_colloc.cli import main
from duckdb_colloc.database import schema
from duckdb_colloc.database.engine import quoted

# Each command that a test runs would otherwise compile the package again.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)

_STORED_TABLES = "SELECT table_name FROM duckdb_tables() WHERE table_name[1] = '_' AND table_name <> '_colloc'"


def pytest_sessionfinish(session):
    reporter = session.config.pluginmanager.get_plugin("terminalreporter")
    if os.environ.get("COLLOC_NO_SKIPS") and reporter and reporter.stats.get("skipped"):
        reporter.write_line(f"Tests were skipped, and none may be. Is {DATA} there?")
        session.exitstatus = 1


@pytest.fixture(autouse=True)
def plain_ctrl_c():
    """A shell's background job starts with it ignored, and Spark leaves a handler of its own."""
    signal.signal(signal.SIGINT, signal.default_int_handler)


@pytest.fixture(scope="session")
def new_file(tmp_path_factory):
    """Makes a corpus file, as a copy of an empty one, which is quicker than defining every macro again."""
    empty = tmp_path_factory.mktemp("empty") / "empty.duckdb"
    duckdb_colloc.connect(empty).close()

    def new_file(path=None, *inputs, **options):
        path = shutil.copyfile(empty, path or tmp_path_factory.mktemp("corpus") / "corpus.duckdb")
        if inputs or options:
            with duckdb_colloc.connect(path) as corpus:
                corpus.ingest(*inputs, **options)
        return path

    return new_file


@pytest.fixture
def corpus(new_file):
    with duckdb_colloc.connect(new_file()) as empty:
        yield empty


def _released_file(name, folder):
    """Such a fixture is never made again: it stands for the files that users have."""
    path = folder / f"{name}.duckdb"
    path.write_bytes(gzip.decompress((ROOT / f"tests/fixtures/{name}.duckdb.gz").read_bytes()))
    return path


@pytest.fixture
def format_1(tmp_path):
    return _released_file("format_1", tmp_path)


@pytest.fixture
def format_2(tmp_path):
    """Made of the files in fixtures/format_2_texts/, with a genre for two of them from --metadata."""
    return _released_file("format_2", tmp_path)


@pytest.fixture
def format_3(tmp_path):
    """Made of fixtures/format_3_texts/, less gone.txt, which was removed. It has a user's objects and saved work."""
    shutil.copytree(ROOT / "tests/fixtures/format_3.duckdb.work", tmp_path / "format_3.duckdb.work")
    return _released_file("format_3", tmp_path)


@pytest.fixture(scope="session")
def functions():
    """A corpus for calling macros on literal values. Tests leave it empty."""
    with duckdb_colloc.connect() as empty:
        yield empty


@pytest.fixture(scope="session")
def austen_path(tmp_path_factory):
    path = tmp_path_factory.mktemp("austen") / "austen.duckdb"
    with duckdb_colloc.connect(path) as corpus:
        corpus.ingest(data_file("austen.txt"), format="tokenized")
    return path


@pytest.fixture(scope="session")
def austen(austen_path):
    with duckdb_colloc.connect(austen_path, read_only=True) as corpus:
        yield corpus


@pytest.fixture(scope="session")
def reusable():
    with duckdb_colloc.connect() as corpus:
        yield corpus


@pytest.fixture
def load(reusable):
    """Ingests into an emptied corpus, which is quicker than a new one. It keeps earlier metadata columns."""

    def load(*inputs, **options):
        for (table,) in reusable.connection.execute(_STORED_TABLES).fetchall():
            reusable.connection.execute(f"DELETE FROM {table}")
        if attributes := reusable.connection.table("_spans").columns[4:]:
            reusable.connection.execute("".join(f"ALTER TABLE _spans DROP {quoted(name)};" for name in attributes))
            schema.refresh_views(reusable.connection, "spans")
        # No copy of this corpus exists to tell it from, and a new stamp takes longer than a small ingest.
        with mock.patch.object(schema, "restamp"):
            reusable.ingest(*inputs, **options)
        return reusable

    return load


@pytest.fixture
def write(tmp_path):
    def write(name, content):
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return path

    return write


@pytest.fixture
def run(monkeypatch, capsys, tmp_path):
    """Runs the command in this process, and gives its status, stdout and stderr."""

    def run(*arguments):
        monkeypatch.chdir(tmp_path)
        monkeypatch.setattr(sys, "argv", ["duckdb-colloc", *map(str, arguments)])
        status = 0
        try:
            main()
        except SystemExit as stop:
            status = stop.code
        return status, *capsys.readouterr()

    return run
