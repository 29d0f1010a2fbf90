"""A table or a view in a DuckDB database of the user's, which is only read."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import duckdb

from ...database.engine import quoted
from ...database.failures import plain_errors
from ...database.opening import connect_to
from ...database.recognition import may_be_database
from ...errors import CollocError, unknown_name
from ..inputs.files import File
from ..items import Rows
from .rows import CHUNK_ROWS, batch_rows

_NAMES = """
    SELECT concat_ws('.', nullif(table_schema, 'main'), table_name), table_catalog, table_schema, table_name
    FROM information_schema.tables WHERE table_catalog = current_database()
"""


def database_rows(file: File, table: str) -> Iterator[Rows]:
    with _relation(file, table) as relation:
        yield from batch_rows(relation.to_arrow_reader(CHUNK_ROWS))


def digest_of(file: File, table: str) -> str:
    """Of the rows and not of the file, which has other tables too, and may keep its latest changes in a log."""
    with _relation(file, table) as relation:
        [(rows, hashes)] = relation.aggregate("count(*), sum(hash(*COLUMNS(*)))").fetchall()
        return f"{rows} rows of {', '.join(relation.columns)}: {hashes or 0:x}"


def plain_name(table: str) -> str:
    """The same for each way to write it."""
    return table.lower().removeprefix("main.")


@contextmanager
def _relation(file: File, table: str) -> Iterator[duckdb.DuckDBPyRelation]:
    if not (file.is_on_disk and may_be_database(file.path)):
        raise CollocError(f"{file.label} is not a DuckDB database. Name one, or leave --table out.")
    with plain_errors(), connect_to(Path(file.path), read_only=True) as connection:
        known = {name: ".".join(map(quoted, parts)) for name, *parts in connection.execute(_NAMES).fetchall()}
        found = [name for name in known if plain_name(name) == plain_name(table)]
        if not found:
            raise CollocError(f"{file.label}: {unknown_name('table', table, known)}")
        yield connection.sql(f"FROM {known[found[0]]}")
