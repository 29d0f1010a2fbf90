"""Keeps an empty corpus in the user's cache folder. Copying its macros takes a tenth as long as making them."""

import hashlib
import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import duckdb
import platformdirs

from .. import release
from ..output.scratch import scratch_folder
from . import catalog
from .engine import Engine, literal
from .schema import Connection

NAME = "_colloc_template"
# Each environment with another release needs its own.
_MOST_KEPT = 8
# The home folder may be unknown, read-only or full, and the file damaged.
_FAILURES = (OSError, RuntimeError, UnicodeError, duckdb.Error)


@contextmanager
def attached(engine: Engine, fill: Callable[[Connection], None]) -> Iterator[bool]:
    """Yields whether the template is there under NAME. If it must be made, `fill` gets its blank database."""
    try:
        yield engine.call(lambda: _attach(engine.connection, fill))
    finally:
        engine.rows(f"DETACH DATABASE IF EXISTS {NAME}")


def _attach(connection: Connection, fill: Callable[[Connection], None]) -> bool:
    with suppress(*_FAILURES):
        folder = platformdirs.user_cache_path("duckdb-colloc", appauthor=False)
        folder.mkdir(0o700, parents=True, exist_ok=True)
        if not _is_private(folder):
            return False
        if not (path := folder / f"empty-{_key()}.duckdb").exists():
            _make(connection, path, fill)
        try:
            connection.execute(f"ATTACH {literal(str(path))} AS {NAME} (TYPE duckdb, READ_ONLY)")
            # Reading a block checks it.
            connection.execute(f"FROM {NAME}._colloc").fetchall()
            return not connection.execute(f"FROM {NAME}._documents").fetchall()
        except duckdb.Error:
            path.unlink()
    return False


def _is_private(folder: Path) -> bool:
    """Whoever can write there chooses the SQL that a new corpus runs. On Windows it is in the user's profile."""
    status = folder.stat()
    return not hasattr(os, "getuid") or (status.st_uid == os.getuid() and not status.st_mode & 0o022)


def _key() -> str:
    """Of all that decides what an empty corpus holds: the SQL, the code that loads it, and DuckDB."""
    loader = b"".join(path.read_bytes() for path in sorted(Path(__file__).parent.glob("*.py")))
    return hashlib.sha256(f"{catalog.digest()} {release.VERSION} {duckdb.__version__}".encode() + loader).hexdigest()[
        :32
    ]


def _make(connection: Connection, path: Path, fill: Callable[[Connection], None]) -> None:
    with scratch_folder(path.parent) as folder:
        draft = Path(folder, path.name)
        try:
            with connection.cursor() as cursor:
                fill(cursor.execute(f"ATTACH {literal(str(draft))} AS {NAME}; USE {NAME}; BEGIN"))
                cursor.execute(f"COMMIT; CHECKPOINT {NAME}")
        finally:
            connection.execute(f"DETACH DATABASE IF EXISTS {NAME}")
        draft.replace(path)
    for older in sorted(path.parent.glob("empty-*.duckdb"), key=os.path.getmtime)[:-_MOST_KEPT]:
        older.unlink()
