"""Runs statements so that Ctrl-C answers at once, progress shows, and failures become CollocError."""

import os
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import AbstractContextManager, contextmanager, suppress
from itertools import chain
from typing import Any, TypeVar

import duckdb
import pyarrow as pa

from ..errors import CollocError
from ..output.terminal import progress
from .failures import plain_errors
from .interruption import watcher
from .streams import Stream

Result = TypeVar("Result")


def quoted(name: str) -> str:
    return '"' + name.replace('"', '""') + '"'


def literal(text: str) -> str:
    """For the statements that take no parameters."""
    return "'" + text.replace("'", "''") + "'"


def require_same_process(process: int) -> None:
    """A fork copies a connection, but neither the threads that serve it nor the lock on its file."""
    if process != os.getpid():
        raise CollocError(
            "This corpus was opened before a fork, and cannot be used after it. Close it before the fork and connect "
            'in the new process, or start processes with multiprocessing.get_context("spawn").'
        )


class Engine:
    def __init__(self, connection: duckdb.DuckDBPyConnection) -> None:
        self.connection = connection
        self.task = ""
        # A change sets this when it takes out something that must not stay in a file's bytes.
        self.holds_leftovers = False
        # The name, the statement and the comment of each index that a change has dropped, and will make again.
        self.indexes_aside: list[tuple[Any, ...]] = []
        self._process = os.getpid()
        self._worker = ThreadPoolExecutor(1)
        with plain_errors():
            connection.execute("SET enable_progress_bar = true; SET enable_progress_bar_print = false")

    def table(self, query: str, /, **parameters: Any) -> pa.Table:
        return self.call(lambda: self._fetched(query, parameters))

    def table_of_change(self, query: str, /, **parameters: Any) -> pa.Table:
        """`table` for a statement that commits by itself, and may do so even as it is interrupted."""
        watching = watcher.get()

        def run() -> pa.Table:
            table = self._fetched(query, parameters)
            watching.wrote()
            return table

        return self.call(run)

    def table_planned_once(self, query: str, /, **parameters: Any) -> pa.Table:
        """`table` for one SELECT. DuckDB's Python client binds that twice, and an analysis takes long to bind."""
        self.rows(f"CREATE OR REPLACE TEMP TABLE _colloc_result AS {query}", **parameters)
        try:
            return self.table("FROM _colloc_result ORDER BY rowid")
        finally:
            self.rows("DROP TABLE _colloc_result")

    def rows(self, query: str, /, **parameters: Any) -> list[tuple[Any, ...]]:
        return self.call(lambda: self.connection.execute(query, parameters).fetchall())

    def value(self, query: str, /, **parameters: Any) -> Any:
        return self.rows(query, **parameters)[0][0]

    def script(self, text: str, /, **parameters: Any) -> None:
        """Run several statements, each with the parameters that it names."""
        for statement in self.statements(text):
            self.rows(statement.query, **{name: parameters[name] for name in statement.named_parameters})

    def statements(self, text: str) -> list[duckdb.Statement]:
        with plain_errors():
            return self.connection.extract_statements(text)

    def column_types(self, relation: str) -> dict[str, str]:
        return {name: kind for name, kind, *_ in self.rows(f"DESCRIBE {quoted(relation)}")}

    def call(self, work: Callable[[], Result]) -> Result:
        require_same_process(self._process)
        # DuckDB takes seconds to notice a signal, but stops at once when another thread interrupts it.
        try:
            running = self._worker.submit(work)
        except RuntimeError as error:
            raise CollocError("The corpus is closed. Connect to it again.") from error
        try:
            while not wait([running], timeout=0.1).done:
                percent = self.connection.query_progress()
                progress.show((self.task or "Working") + (f": {percent:.0f}%" if percent > 0 else ""))
        except BaseException:
            while not running.done():
                self.connection.interrupt()
                wait([running], timeout=0.02)
            raise
        finally:
            if not self.task:
                progress.clear()
        with plain_errors():
            return running.result()

    def is_in_transaction(self) -> bool:
        return self.rows("SELECT txid_current()") == self.rows("SELECT txid_current()")

    def require_no_transaction(self) -> None:
        if self.is_in_transaction():
            raise CollocError("A transaction is open on the corpus's connection. COMMIT it or ROLLBACK first.")

    def change(self) -> AbstractContextManager[None]:
        """A change to the text. This and `make_room` do more in a file's draft: see drafts.py."""
        return self.transaction()

    def make_room(self) -> None:
        """For a large table that is written next. All that the change takes out must be out."""

    @contextmanager
    def transaction(self, ending: str = "COMMIT", is_preliminary: bool = False) -> Iterator[None]:
        """A command can still be stopped after one that `is_preliminary`."""
        # A second BEGIN would abort the user's transaction, and their COMMIT would then lose it without a word.
        self.require_no_transaction()
        try:
            self.rows("BEGIN")
            with plain_errors():
                yield
            if ending == "COMMIT":
                if not is_preliminary:
                    watcher.get().committing()
                self._commit()
            else:
                self.rows(ending)
        except BaseException:
            # A failed COMMIT has already rolled back.
            with suppress(CollocError):
                self.rows("ROLLBACK")
            raise
        finally:
            self.task = ""
            progress.clear()

    @contextmanager
    def variable(self, name: str, value: Any) -> Iterator[None]:
        self.rows(f"SET VARIABLE {name} = $value", value=value)
        try:
            yield
        finally:
            with suppress(duckdb.Error):
                self.connection.execute(f"RESET VARIABLE {name}")

    @contextmanager
    def joins_as_written(self) -> Iterator[None]:
        """Hash the right side of each join. DuckDB takes a stream for tiny, and would hash that."""
        self.rows("SET disabled_optimizers = 'join_order,build_side_probe_side'")
        try:
            yield
        finally:
            with suppress(duckdb.Error):
                self.connection.execute("RESET disabled_optimizers")

    @contextmanager
    def lent(self, name: str, data: Any) -> Iterator[None]:
        """Make Arrow data readable under a name."""
        with plain_errors():
            self.connection.register(name, data)
        try:
            yield
        finally:
            # In a failed transaction this is refused, and the rollback drops the name instead.
            with suppress(duckdb.Error):
                self.connection.unregister(name)

    @contextmanager
    def streamed(self, name: str, batches: Iterable[pa.RecordBatch]) -> Iterator[None]:
        """Make one or more batches readable, once, under a name."""
        remaining = iter(batches)
        first = next(remaining)
        with self.lent(name, Stream(first.schema, chain([first], remaining))):
            yield

    def close(self) -> None:
        self._worker.shutdown()
        self.connection.close()

    def _fetched(self, query: str, parameters: dict[str, Any]) -> pa.Table:
        # A statement that returns no rows gives no relation.
        relation: duckdb.DuckDBPyRelation | None = self.connection.sql(query, params=parameters)
        return pa.table({}) if relation is None else relation.to_arrow_table()

    def _commit(self) -> None:
        """It is never interrupted, as nobody could then tell whether the change was saved."""
        running = self._worker.submit(self.connection.execute, "COMMIT")
        try:
            while not wait([running], timeout=0.1).done:
                progress.show("Saving")
        except KeyboardInterrupt as interrupt:
            if running.exception() is None:
                interrupt.add_note("It came too late to undo the change, which was saved.")
            raise
        with plain_errors():
            running.result()
