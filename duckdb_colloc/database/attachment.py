"""Lets go of a database's file and takes it up again, while its connections stay open and keep their TEMP objects."""

import time
from collections.abc import Iterator
from contextlib import contextmanager

import duckdb

from ..errors import CollocError
from .engine import Engine, literal, quoted
from .failures import lock_on

_PATIENCE_SECONDS, _SECONDS_BETWEEN_TRIES = 10, 0.05
_DATABASE = """
    SELECT database_name, coalesce(path, ''), NOT readonly FROM duckdb_databases()
    WHERE database_name = current_database()
"""


class Attachment:
    """`path` is empty for a database in memory."""

    def __init__(self, engine: Engine) -> None:
        self._engine = engine
        [(self.name, self.path, self.is_writable)] = engine.rows(_DATABASE)
        # False from when the file may have been replaced until it is attached again.
        self.is_current = True
        self._search_path: str | None = None

    @contextmanager
    def released(self) -> Iterator[None]:
        self.detach()
        try:
            yield
        finally:
            self.renew()

    def renew(self) -> None:
        """Attach the file that now has the path. A process that was waiting for it may get its turn first."""
        self.detach()
        deadline = time.monotonic() + _PATIENCE_SECONDS
        while problem := self._attach():
            if time.monotonic() > deadline:
                raise CollocError(problem)
            time.sleep(_SECONDS_BETWEEN_TRIES)
        self._engine.rows(
            f"SET search_path = {literal(self._search_path)}" if self._search_path else "RESET search_path"
        )
        self._engine.rows("DETACH _colloc_meanwhile")
        self.is_current, self._search_path = True, None

    def detach(self) -> None:
        self.is_current = False
        if self._search_path is None:
            self._search_path = self._engine.value("SELECT current_setting('search_path')")
        # The database in use cannot be detached.
        self._engine.rows("ATTACH IF NOT EXISTS ':memory:' AS _colloc_meanwhile; USE _colloc_meanwhile")
        self._engine.rows(f"DETACH DATABASE IF EXISTS {quoted(self.name)}")

    def _attach(self) -> str | None:
        """Returns what is in the way, if that may pass."""
        try:
            self._engine.rows(f"ATTACH {literal(self.path)} AS {quoted(self.name)} (TYPE duckdb)")
        except CollocError as error:
            cause = error.__cause__
            if "Unique file handle conflict" in str(cause):
                return f"Another connection to {self.path} has a transaction or a result open. Finish or close that."
            if isinstance(cause, duckdb.Error) and (locked := lock_on(self.path, cause)):
                return locked
            raise
        return None
