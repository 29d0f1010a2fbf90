"""Gives each call a connection of its own, so that threads neither wait for each other nor see each other's state."""

import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any, TypeVar

import duckdb

from ..errors import CollocError
from . import catalog, versions
from .engine import Engine
from .failures import plain_errors
from .interruption import plain_interrupts

Result = TypeVar("Result")


class Pool:
    """The main connection serves whoever finds it free, and every change. Other reads get spare ones, unless the user
    has left something on the main one that they could not see: TEMP objects, variables, a USE or a transaction."""

    def __init__(self, main: Engine, setup: list[str]) -> None:
        self._main, self._setup = main, setup
        # The main connection cannot make a cursor while it runs a query.
        self._seed = main.connection.cursor()
        self._spares: list[Engine] = []
        self._idle: list[Engine] = []
        self._changed = threading.Condition()
        self._holder: int | None = None
        self._untouched_state: Any = None
        self._spares_agree = True

    @property
    def was_exposed(self) -> bool:
        return self._untouched_state is not None

    def exposed(self) -> duckdb.DuckDBPyConnection:
        """The main connection, for the user to do anything with."""
        if self._untouched_state is None:
            with self.main() as engine:
                self._untouched_state = _session_state(engine)
        return self._main.connection

    @contextmanager
    def main(self) -> Iterator[Engine]:
        with self._borrowed(spare_will_do=False) as engine:
            yield engine

    def read(self, work: Callable[[Engine], Result]) -> Result:
        with self._borrowed(spare_will_do=True) as engine:
            try:
                return work(engine)
            except CollocError as error:
                # Listing the user's TEMP macros at every read would be too slow.
                if engine is self._main or not isinstance(error.__cause__, duckdb.CatalogException):
                    raise
        with self.main() as engine:
            return work(engine)

    def close(self) -> None:
        for engine in self._spares:
            engine.close()
        self._seed.close()
        self._main.close()

    @contextmanager
    def _borrowed(self, spare_will_do: bool) -> Iterator[Engine]:
        caller = threading.get_ident()
        with self._changed:
            self._changed.wait_for(lambda: self._holder in (None, caller) or (spare_will_do and self._spares_agree))
            holder = self._holder
            if holder is None:
                untouched = self._untouched_state
                self._spares_agree = untouched is None or untouched == _session_state(self._main)
                self._holder = caller
            engine = self._main if holder in (None, caller) else self._spare()
        try:
            with plain_interrupts():
                yield engine
        finally:
            with self._changed:
                if holder is None:
                    self._holder = None
                elif engine is not self._main:
                    self._idle.append(engine)
                self._changed.notify_all()

    def _spare(self) -> Engine:
        if self._idle:
            return self._idle.pop()
        with plain_errors():
            self._spares.append(Engine(self._seed.cursor()))
            versions.set_up(self._spares[-1].connection, self._setup)
        return self._spares[-1]


def _session_state(engine: Engine) -> Any:
    try:
        return engine.rows(catalog.statement("session_state")), engine.is_in_transaction()
    except CollocError:
        return "in a failed transaction, or closed"
