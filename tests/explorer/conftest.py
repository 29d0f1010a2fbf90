from contextlib import ExitStack, closing, nullcontext
from pathlib import Path

import pyarrow as pa
import pytest
from exploring import TOKEN, write_documents

import duckdb_colloc
from duckdb_colloc import door
from duckdb_colloc.explorer.asking.holding import HeldCorpus
from duckdb_colloc.explorer.asking.library import Library
from duckdb_colloc.explorer.web.app import make_app
from duckdb_colloc.explorer.web.corpora import Workshop


@pytest.fixture(scope="module", autouse=True)
def under_its_command():
    with door.running(["duckdb-colloc", "serve"]):
        yield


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
            """`corpus` is an open one, or a folder of corpus files."""
            if isinstance(corpus, Path):
                library = Library({}, corpus)
            else:
                library = Library({}, None, HeldCorpus(str(path), lambda: nullcontext(corpus)))
            client = make_app(cleanup.enter_context(closing(Workshop(library))), TOKEN, patience).test_client()
            client.environ_base["HTTP_ORIGIN"] = "http://localhost"
            client.get(f"/?token={TOKEN}")
            return client

        yield explore


@pytest.fixture(scope="session")
def client(explore, parsed, parsed_path):
    return explore(parsed, parsed_path)
