"""Changes a corpus in a copy of its file, a draft, which takes the file's place by a rename once it is whole.

A transaction in the file itself would not do. Its commit may reach only DuckDB's log, and what it deletes stays in the
file's bytes.
"""

import os
import shutil
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path

from ..errors import CollocError
from ..output.scratch import scratch_folder
from .attachment import Attachment
from .catalog import statement
from .engine import Engine, literal, quoted
from .failures import lack_of_room, no_room, plain_errors, was_committed
from .interruption import watcher
from .opening import Settings, open_database, require_current, setting
from .pool import Pool
from .recognition import copy_database, state_of

# Windows neither copies nor replaces a file that DuckDB has open.
LETS_GO_FIRST = os.name == "nt"
# The share of a file that may be free blocks.
_MOST_WASTE = 0.08
_BLOCKS = "SELECT free_blocks, total_blocks FROM pragma_database_size() WHERE database_name = current_database()"
_INDEXES_ON_OUR_TABLES = """
    SELECT index_name, sql, comment FROM duckdb_indexes()
    WHERE database_name = current_database() AND schema_name = 'main' AND table_name[1] = '_'
"""


class Draft(Engine):
    """The engine of a draft. Nobody else sees that, and it is thrown away after a failure, so it may commit at will."""

    def make_room(self) -> None:
        self._commit_all()
        self.rows("BEGIN")

    @contextmanager
    def change(self) -> Iterator[None]:
        # DuckDB alters no table that has an index, and drops the index with a table that is written anew.
        self.indexes_aside = self.rows(_INDEXES_ON_OUR_TABLES)
        for name, *_ in self.indexes_aside:
            self.rows(f"DROP INDEX {quoted(name)}")
        self.rows("BEGIN")
        with plain_errors():
            yield
        self._commit_all()
        for name, creation, comment in self.indexes_aside:
            self.rows(creation)
            if comment:
                self.rows(f"COMMENT ON INDEX {quoted(name)} IS {literal(comment)}")
        [(free, total)] = self.rows(_BLOCKS)
        if free > _MOST_WASTE * total:
            self._rewrite()
        self.task = ""

    def _commit_all(self) -> None:
        if self.holds_leftovers:
            # These blocks are about to be left behind, so they need not be tidied.
            self.rows("SET wal_autocheckpoint = '1000TB'")
        self.rows("COMMIT")
        if self.holds_leftovers:
            self.rows("RESET wal_autocheckpoint")
            self._rewrite()
        self.rows("CHECKPOINT")

    def _rewrite(self) -> None:
        """Copy what the database holds now, and nothing else, to a new file."""
        self.task, attachment = "Writing the file anew", Attachment(self)
        fresh = f"{attachment.path}.fresh"
        self.rows(f"ATTACH {literal(fresh)} AS _colloc_fresh (TYPE duckdb)")
        self.rows(f"BEGIN; COPY FROM DATABASE {quoted(attachment.name)} TO _colloc_fresh (SCHEMA)")
        for schema, table, columns, own_keys in self.rows(statement("list_copied")):
            self._copy_rows(f"{quoted(schema)}.{quoted(table)}", attachment.name, columns, own_keys or [])
        self.rows("COMMIT; CHECKPOINT _colloc_fresh")
        self.rows("DETACH _colloc_fresh; SET checkpoint_on_detach = 'DISABLED'")
        with attachment.released():
            Path(f"{attachment.path}.wal").unlink(missing_ok=True)
            os.replace(fresh, attachment.path)
        self.holds_leftovers = False

    def _copy_rows(self, table: str, database: str, columns: list[str], own_keys: list[list[tuple[str, str]]]) -> None:
        """DuckDB refuses a row that refers to one of the same statement, so a tree is copied a level at a time."""
        listed, target = ", ".join(map(quoted, columns)), f"_colloc_fresh.{table}"
        copying = f"INSERT INTO {target} SELECT {listed} FROM {quoted(database)}.{table} AS child"
        if not own_keys:
            self.rows(copying)
            return
        has_parents = " AND ".join(
            f"({' OR '.join(f'child.{quoted(name)} IS NULL' for name, _ in key)} OR EXISTS (FROM {target} AS parent "
            f"WHERE {' AND '.join(f'parent.{quoted(theirs)} = child.{quoted(ours)}' for ours, theirs in key)}))"
            for key in own_keys
        )
        # Rows in a circle are left for the end, where they are an error and so are not lost.
        for condition in (has_parents, "TRUE"):
            while self.value(f"{copying} WHERE {condition} EXCEPT ALL SELECT {listed} FROM {target}"):
                pass


@contextmanager
def drafted(pool: Pool, settings: Settings) -> Iterator[Pool]:
    """Yields a draft of the pool's file, and saves it unless there is an error. The pool then reads the new file."""
    attachment = pool.attachment
    path = Path(attachment.path)
    with pool.changing() as engine, plain_errors(), scratch_folder(path.parent) as folder:
        # After a kill, an empty folder would not be swept.
        Path(folder, f"{path.name}.in-use").touch()
        require_current(path)
        # A user's view may name the database, which is named after its file.
        with _reported_of(path, draft := Path(folder, path.name)):
            if os.path.exists(f"{path}.wal"):
                engine.rows(f"CHECKPOINT {quoted(attachment.name)}")
            with ExitStack() as copying:
                if LETS_GO_FIRST:
                    copying.enter_context(pool.alone())
                    copying.enter_context(attachment.released())
                state = state_of(path)
                copy_database(path, draft)
            inherited = {name: setting(engine.connection, name) for name in ("threads", "memory_limit")}
            with closing(open_database(draft, False, settings | inherited, engine_type=Draft)) as changed:
                yield changed
                with changed.main() as drafting:
                    drafting.rows("CHECKPOINT")
        _copy_permissions(path, draft)
        with pool.alone():
            if pool.has_strangers():
                # This fails if one of them is in a transaction, which would go on in the old file.
                attachment.renew()
            watcher.get().committing()
            _put_in_place(draft, attachment, state)


def _put_in_place(draft: Path, attachment: Attachment, state: object) -> None:
    """Where the system allows, the old file stays locked until it has been replaced."""
    try:
        attachment.is_current = False
        if LETS_GO_FIRST:
            attachment.detach()
        if state_of(attachment.path) != state:
            raise CollocError(f"{attachment.path} was changed through another connection meanwhile. Try again.")
        os.replace(draft, attachment.path)
        # The new name is to outlast a power cut.
        with suppress(OSError), ExitStack() as cleanup:
            cleanup.callback(os.close, folder := os.open(os.path.dirname(attachment.path), os.O_RDONLY))
            os.fsync(folder)
    finally:
        # The change is settled by now. The pool's next call tries again, and says what is in the way.
        with suppress(CollocError):
            attachment.renew()


def _copy_permissions(path: Path, draft: Path) -> None:
    status = path.stat()
    # Anyone may hand a file to a group of theirs, and only root to another owner.
    for owner in (-1, status.st_uid) if hasattr(os, "chown") else ():
        with suppress(OSError):
            os.chown(draft, owner, status.st_gid)
    # With any access control list.
    shutil.copystat(path, draft)
    os.utime(draft)


@contextmanager
def _reported_of(path: Path, draft: Path) -> Iterator[None]:
    """The user knows of no draft, and nothing in one is saved."""
    try:
        with plain_errors():
            yield
    except CollocError as error:
        cause = lack_of_room(str(error))
        if was_committed(error.__cause__) or (cause and str(draft) in str(error)):
            raise CollocError(no_room(str(path), cause or "it could not be written")) from error
        raise
