"""Gives each call a connection of its own, so that threads neither wait for each other nor see each other's state."""

import os
import threading
import weakref
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from typing import Any, TypeVar

import duckdb

from ..errors import CollocError
from . import catalog, versions
from .attachment import Attachment
from .engine import Engine, require_same_process
from .failures import plain_errors
from .interruption import plain_interrupts

Result = TypeVar("Result")


class _Gate:
    """Keeps the calls of every pool on one file out while the file is replaced."""

    def __init__(self) -> None:
        self.changing = threading.RLock()
        self._turned = threading.Condition()
        self._inside = Counter[int]()
        self._closed_by: int | None = None

    @contextmanager
    def passed(self) -> Iterator[None]:
        caller = threading.get_ident()
        with self._turned:
            self._turned.wait_for(lambda: self._closed_by is None or self._inside[caller])
            self._inside[caller] += 1
        try:
            yield
        finally:
            with self._turned:
                self._inside -= Counter([caller])
                self._turned.notify_all()

    @contextmanager
    def closed(self) -> Iterator[None]:
        try:
            with self._turned:
                self._closed_by = threading.get_ident()
                self._turned.wait_for(lambda: set(self._inside) <= {self._closed_by})
            yield
        finally:
            with self._turned:
                self._closed_by = None
                self._turned.notify_all()


_gates: weakref.WeakValueDictionary[tuple[int, object], _Gate] = weakref.WeakValueDictionary()


class Pool:
    """The main connection serves whoever finds it free, and every change. Other reads get spare ones, unless the user
    has left something on the main one that they could not see: TEMP objects, variables, a USE or a transaction."""

    def __init__(self, main: Engine, setup: list[str]) -> None:
        self._main, self._setup = main, setup
        self._process = os.getpid()
        self.attachment = Attachment(main)
        self._gate = _gates.setdefault((self._process, self.attachment.path or id(self)), _Gate())
        # Readers can share a file that a fork has left open, but a writer would have no lock on it.
        for process, path in list(_gates) if self.attachment.is_writable else ():
            if path == self.attachment.path:
                require_same_process(process)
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
        require_same_process(self._process)
        if self._untouched_state is None or not self.attachment.is_current:
            with self.main() as engine:
                self._untouched_state = self._untouched_state or _session_state(engine)
        return self._main.connection

    @contextmanager
    def main(self) -> Iterator[Engine]:
        with self._borrowed(spare_will_do=False) as engine:
            yield engine

    @contextmanager
    def changing(self) -> Iterator[Engine]:
        """The main connection, while no other pool changes the file."""
        require_same_process(self._process)
        with self._gate.changing, self.main() as engine:
            engine.require_no_transaction()
            yield engine

    def alone(self) -> AbstractContextManager[None]:
        """For whoever is `changing` the file: no other call reads it meanwhile."""
        return self._gate.closed()

    def has_strangers(self) -> bool:
        """Whether the database has connections that are not this pool's."""
        ours = [self._main, self._seed, *self._spares]
        return bool(self._main.value("FROM duckdb_connection_count()") > len(ours))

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
        if self._process != os.getpid():
            return
        for engine in self._spares:
            engine.close()
        self._seed.close()
        self._main.close()
        self._gate = _Gate()

    @contextmanager
    def _borrowed(self, spare_will_do: bool) -> Iterator[Engine]:
        require_same_process(self._process)
        caller = threading.get_ident()
        with self._changed:
            self._changed.wait_for(lambda: self._holder in (None, caller) or (spare_will_do and self._spares_agree))
            holder = self._holder
            if holder is None:
                untouched = self._untouched_state
                self._spares_agree = untouched is None or untouched == _session_state(self._main)
                self._holder = caller
        engine = self._main
        try:
            with self._gate.passed(), plain_interrupts():
                if holder not in (None, caller):
                    engine = self._spare()
                elif not self.attachment.is_current:
                    self.attachment.renew()
                yield engine
        finally:
            with self._changed:
                if holder is None:
                    self._holder = None
                elif engine is not self._main:
                    self._idle.append(engine)
                self._changed.notify_all()

    def _spare(self) -> Engine:
        with self._changed, plain_errors():
            if self._idle:
                return self._idle.pop()
            self._spares.append(Engine(self._seed.cursor()))
            versions.set_up(self._spares[-1].connection, self._setup)
            return self._spares[-1]


def _session_state(engine: Engine) -> Any:
    try:
        return engine.rows(catalog.statement("session_state")), engine.is_in_transaction()
    except CollocError:
        return "in a failed transaction, or closed"
