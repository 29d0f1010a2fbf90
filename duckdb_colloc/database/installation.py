"""Stores the macros in a user's own database, and takes them out again."""

from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from ..errors import CollocError
from ..output.terminal import hint
from . import schema
from .engine import Engine
from .failures import plain_errors
from .opening import connect_to
from .recognition import may_be_database

_HAS_OLD_FORMAT = r"""
    SELECT regexp_matches(tags['storage_version'], '^v(0|1\.[0-3])\.')
    FROM duckdb_databases() WHERE database_name = current_database()
"""


def install(path: Path) -> int:
    """Returns how many macros it stored."""
    with _changing(path) as engine:
        if taken := schema.names_in_the_way(engine.connection):
            raise CollocError(
                f"{path} has its own {', '.join(taken)}, which would be replaced. Rename or drop "
                f"{'it' if len(taken) == 1 else 'them'}, or use `register` in Python. Nothing was changed."
            )
        stored = engine.call(lambda: schema.store_standalone(engine.connection))
        if engine.value(_HAS_OLD_FORMAT):
            hint(
                f"{path} is in a storage format from before DuckDB 1.4, so the shell warns that the macros' lambdas "
                "are deprecated. To end that, COPY FROM DATABASE into a new file, and install there."
            )
        return stored


def uninstall(path: Path) -> int:
    """Returns how many macros it dropped."""
    with _changing(path) as engine:
        return engine.call(lambda: schema.drop_our_macros(engine.connection))


@contextmanager
def _changing(path: Path) -> Iterator[Engine]:
    with plain_errors():
        if not may_be_database(path):
            problem = "is not a DuckDB database" if path.exists() else "does not exist"
            raise CollocError(f"{path} {problem}. Name the DuckDB file that holds your tables.")
        with closing(Engine(connect_to(path, read_only=False))) as engine:
            if schema.is_corpus(engine.connection):
                raise CollocError(f"{path} is a corpus file, which keeps its own macros. Name another database.")
            with engine.transaction():
                yield engine
