"""A new corpus is the same whether it was copied from the cache folder or made from sql/."""

import re

import duckdb
import platformdirs
import pytest

import duckdb_colloc
from duckdb_colloc.database import versions

pytestmark = pytest.mark.slow

EVERYTHING = """
    SELECT function_name, [macro_definition, comment, parameters::VARCHAR, parameter_types::VARCHAR]
    FROM duckdb_functions() WHERE database_name = current_database()
    UNION ALL SELECT view_name, [sql, comment] FROM duckdb_views() WHERE NOT internal
    UNION ALL SELECT table_name, [sql] FROM duckdb_tables()
    UNION ALL SELECT 'record', [_colloc::VARCHAR] FROM _colloc
    UNION ALL SELECT 'databases', [database_name] FROM duckdb_databases()
    ORDER BY ALL
"""


@pytest.fixture
def folder(tmp_path, monkeypatch):
    folder = tmp_path / "it's cached"
    monkeypatch.setattr(platformdirs, "user_cache_path", lambda *_, **__: folder)
    return folder


@pytest.fixture
def fillings(monkeypatch):
    filled, fill = [], versions._fill
    monkeypatch.setattr(versions, "_fill", lambda connection: (filled.append(1), fill(connection)))
    return filled


def new_corpus():
    """The words of each object, less its stamp. DuckDB keeps no order within an EXCLUDE."""
    with duckdb_colloc.connect() as corpus:
        objects = corpus.connection.execute(EVERYTHING).fetchall()
        corpus.ingest(texts=["a secret, a secret"])
        assert corpus.sql("SELECT n12 FROM collocations WHERE w2 = 'secret'").to_pylist() == [{"n12": 2}]
    return [sorted(re.findall(r"\w+|\S", re.sub(r"\b[0-9a-f]{16}\b", "", str(row)))) for row in objects]


def test_the_macros_are_made_once_and_equal_those_made_without_a_cache(folder, fillings):
    folder.write_text("A file is in the way.")
    uncached = new_corpus()
    folder.unlink()
    assert (new_corpus(), new_corpus(), len(fillings)) == (uncached, uncached, 2)
    [template] = folder.iterdir()
    assert b"secret" not in template.read_bytes()
    assert folder.stat().st_mode & 0o777 == 0o700


def test_a_damaged_template_is_made_again(folder, fillings):
    whole = new_corpus()
    [template] = folder.iterdir()
    template.write_bytes(template.read_bytes()[:20_000])
    assert [new_corpus() for _ in range(3)] == [whole] * 3
    assert len(fillings) == 3


def test_a_folder_that_others_can_write_is_not_used(folder, fillings):
    new_corpus()
    folder.chmod(0o777)
    new_corpus()
    assert len(fillings) == 2


def test_another_duckdb_gets_its_own_and_the_oldest_go(folder, monkeypatch):
    folder.mkdir(0o700)
    for name in ["notes.txt", *(f"empty-{number}.duckdb" for number in range(8))]:
        (folder / name).touch()
    new_corpus()
    monkeypatch.setattr(duckdb, "__version__", "2.9.9")
    new_corpus()
    sizes = [path.stat().st_size for path in folder.glob("empty-*")]
    assert (len(sizes), sum(map(bool, sizes)), (folder / "notes.txt").exists()) == (8, 2, True)
