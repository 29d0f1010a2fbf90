"""Opens a corpus file, or says why it cannot."""

import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from numbers import Real
from pathlib import Path
from typing import Any

import duckdb

from ..errors import CollocError
from ..output.scratch import sweep
from ..output.terminal import progress
from . import schema, versions
from .engine import Engine
from .failures import lock_on, plain_errors
from .pool import Pool
from .recognition import held_databases, identity, may_be_database, name_to_open

_SECONDS_BETWEEN_TRIES = 0.05

Settings = dict[str, str | int]


class Locked(CollocError):
    """Another process has the file."""


def open_database(
    path: Path | None, read_only: bool, settings: Settings, wait: Any = 0, engine_type: type[Engine] = Engine
) -> Pool:
    """`path` is None for a corpus in memory. DuckDB cannot wait for a lock, so this tries for `wait` seconds.

    A file of another release may still need converting, which its `versions.Record` tells.
    """
    if not (isinstance(wait, Real) and float(wait) >= 0):
        raise CollocError(f"wait cannot be {wait!r}. Give a number of seconds, from 0 up.")
    deadline = time.monotonic() + float(wait)
    try:
        while True:
            try:
                return _opened(path, read_only, settings, engine_type)
            except Locked as error:
                if time.monotonic() >= deadline:
                    remedy = f"{wait:g} seconds were not enough." if wait else "--wait SECONDS does that."
                    raise Locked(f"{error} {remedy}") from error.__cause__
            progress.show(f"Waiting for {path}, which is locked")
            time.sleep(_SECONDS_BETWEEN_TRIES)
    finally:
        progress.clear()


def _opened(path: Path | None, read_only: bool, settings: Settings, engine_type: type[Engine]) -> Pool:
    is_new = path is None or not path.exists()
    if is_new and read_only:
        raise CollocError(f"{path or ':memory:'} does not exist. Check the path, or make a corpus with `ingest`.")
    if path and not path.parent.is_dir():
        raise CollocError(f"The folder {path.parent} does not exist. Make it, or put the corpus file elsewhere.")
    with plain_errors():
        if path and not is_new and not may_be_database(path):
            raise CollocError(f"{path} is not a corpus file. Name one that `ingest` made, or a new path.")
        connection = connect_to(path, read_only)
        try:
            engine = engine_type(connection)
            _configure(connection, settings)
            if schema.is_corpus(connection):
                setup = engine.call(lambda: versions.prepare(connection))
            elif is_new or (schema.is_blank(connection) and not read_only):
                setup = versions.create(engine)
            else:
                raise CollocError(f"{path} is a DuckDB database, but not a corpus file. Ingest into a new path.")
            return Pool(engine, setup)
        except BaseException:
            connection.close()
            if path and is_new:
                delete_database(path)
            raise


def delete_database(path: Path) -> None:
    """Not a link to it, which is the user's."""
    # On a read-only disk, even what is missing cannot be deleted.
    with suppress(OSError):
        path.resolve().unlink(missing_ok=True)
        Path(f"{path.resolve()}.wal").unlink(missing_ok=True)


def setting(connection: duckdb.DuckDBPyConnection, name: str) -> Any:
    return connection.execute("SELECT current_setting(?)", [name]).fetchall()[0][0]


@contextmanager
def memory_budget(connection: duckdb.DuckDBPyConnection, default_limit: str | None, per_thread: int) -> Iterator[None]:
    """Lower DuckDB's default memory limit, if it is still in force. It would keep all that it writes, for no gain."""
    with plain_errors():
        budget = max(setting(connection, "threads"), 2) * per_thread
        applies = setting(connection, "memory_limit") == default_limit and bool(
            connection.execute("SELECT 1 WHERE parse_formatted_bytes(?) > ?", [default_limit, budget]).fetchall()
        )
        if applies:
            connection.execute("SET memory_limit = ?", [f"{budget} bytes"])
    try:
        yield
    finally:
        # A failed write can leave the database unusable, and its own error is the one to show.
        with suppress(CollocError), plain_errors():
            if applies:
                connection.execute("RESET memory_limit")


def connect_to(path: Path | None, read_only: bool) -> duckdb.DuckDBPyConnection:
    """Every connection of the package's comes from here. `path` is None for a database in memory."""
    connection = _connect_to_file(path, read_only) if path else duckdb.connect()
    # As `config`, it would keep the user's own connections from sharing the file.
    return connection.execute("SET autoinstall_known_extensions = false")


def _connect_to_file(path: Path, read_only: bool) -> duckdb.DuckDBPyConnection:
    is_new = not path.exists()
    try:
        # Without the prefix, DuckDB takes a name such as x.csv for data to view, and stores nothing.
        connection = duckdb.connect(f"duckdb:{name_to_open(path)}", read_only=read_only)
    except duckdb.ConnectionException as error:
        raise CollocError(f"{path} is already open here with another read_only setting. Close that first.") from error
    except BaseException as error:
        if isinstance(error, duckdb.Error) and (locked := lock_on(path, error)):
            raise Locked(locked) from error
        if is_new:
            delete_database(path)
        raise
    try:
        require_current(path)
    except CollocError:
        connection.close()
        raise
    return connection


def require_current(path: Path) -> None:
    """DuckDB goes by the name, and hands out the database that is open under it."""
    if (held := held_databases()) and not (path.exists() and identity(path) in held):
        raise CollocError(f"{path} was replaced or deleted while an older connection to it is open. Close that first.")


def _configure(connection: duckdb.DuckDBPyConnection, settings: Settings) -> None:
    spill_folder = setting(connection, "temp_directory")
    if spill_folder.startswith("duckdb:"):
        # DuckDB names its default spill folder after the path as it was given, prefix and all.
        settings = {"temp_directory": spill_folder.removeprefix("duckdb:")} | settings
    for name, value in settings.items():
        try:
            connection.execute(f"SET {name} = ?", [value])
        except duckdb.Error as error:
            example = {"memory_limit": "a size such as 4GB", "threads": "a number from 1 up"}.get(name, "a folder")
            raise CollocError(f"{value!r} is not usable as {name.replace('_', ' ')}. Give {example}.") from error
    own_folder = spill_folder.removeprefix("duckdb:")
    if sweep(own_folder) and own_folder.endswith(".tmp"):
        with suppress(OSError):
            Path(own_folder).rmdir()
    sweep(str(settings.get("temp_directory", own_folder)))
