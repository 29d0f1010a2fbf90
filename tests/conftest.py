import os

import pytest
from helpers import DATA, data_file

import duckdb_colloc


def pytest_sessionfinish(session):
    reporter = session.config.pluginmanager.get_plugin("terminalreporter")
    if os.environ.get("COLLOC_NO_SKIPS") and reporter and reporter.stats.get("skipped"):
        reporter.write_line(f"Tests were skipped, and none may be. Is {DATA} there?")
        session.exitstatus = 1


@pytest.fixture
def corpus():
    with duckdb_colloc.connect() as empty:
        yield empty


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
        for table in ("_files", "_documents", "_tokens", "_words", "_pairs", "_imported", "_dropped"):
            reusable.connection.execute(f"DELETE FROM {table}")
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
