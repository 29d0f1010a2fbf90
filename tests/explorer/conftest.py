from contextlib import ExitStack, closing

import pyarrow as pa
import pytest
from exploring import TOKEN, write_documents

import duckdb_colloc
from duckdb_colloc.explorer.asking.facts import facts_of
from duckdb_colloc.explorer.asking.jobs import Jobs
from duckdb_colloc.explorer.web.app import make_app


@pytest.fixture(scope="session")
def parsed_path(new_file, tmp_path_factory):
    folder = tmp_path_factory.mktemp("parsed")
    return new_file(None, folder, metadata=pa.Table.from_pylist(write_documents(folder)))


@pytest.fixture(scope="session")
def parsed(parsed_path):
    with duckdb_colloc.connect(parsed_path, read_only=True) as corpus:
        yield corpus


@pytest.fixture(scope="session")
def explore():
    """Gives a client that has shown its token."""
    with ExitStack() as cleanup:

        def explore(corpus, path="corpus.duckdb", patience=100):
            jobs = cleanup.enter_context(closing(Jobs(corpus)))
            client = make_app(facts_of(corpus, str(path), None), jobs, TOKEN, patience).test_client()
            client.get(f"/?token={TOKEN}")
            return client

        yield explore


@pytest.fixture(scope="session")
def client(explore, parsed, parsed_path):
    return explore(parsed, parsed_path)
