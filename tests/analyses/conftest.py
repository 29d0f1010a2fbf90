import pytest
import shelves

import duckdb_colloc


@pytest.fixture(scope="session")
def shelved_path(new_file, tmp_path_factory):
    files, about = shelves.write(tmp_path_factory.mktemp("shelves"))
    return new_file(None, files, metadata=about, language="en")


@pytest.fixture(scope="session")
def shelved(shelved_path):
    with duckdb_colloc.connect(shelved_path, read_only=True) as corpus:
        yield corpus
