"""Brings a corpus file's format, SQL and stored scores up to this release, and never down from a newer one."""

import hashlib
import re
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import cache
from typing import NamedTuple

import duckdb

from .. import release
from ..errors import CollocError
from . import catalog, schema
from .bounds import register_udfs
from .definitions import needed_by, parse
from .failures import plain_errors
from .lexer import tokens_of
from .schema import Connection

FORMAT_VERSION = 4


class _Record(NamedTuple):
    """The row of _colloc. Format 1 has its first two columns."""

    format_version: int
    sql_digest: str
    sql_release: str = "0.1.0"
    scores_digest: str = ""
    scores_release: str = "0.1.0"

    @property
    def has_our_sql(self) -> bool:
        return self.format_version == FORMAT_VERSION and self.sql_digest == catalog.digest()

    @property
    def has_newer_sql(self) -> bool:
        return _numbers(self.sql_release) > _numbers(release.VERSION)

    @property
    def has_our_scores(self) -> bool:
        # The first test spares parsing sql/ at every opening.
        is_all_ours = self.has_our_sql and self.scores_release == self.sql_release == release.VERSION
        return is_all_ours or self.scores_digest == _scores_digest()


def register(connection: Connection) -> None:
    """Put the package's functions on a DuckDB connection. Nothing is written to its database."""
    with plain_errors():
        if schema.is_corpus(connection):
            prepare(connection, may_write=False)
        else:
            set_up(connection, schema.temporary_definitions(connection))


def create(connection: Connection) -> list[str]:
    """Make an empty corpus. Returns what `prepare` does."""
    statements = set_up(connection, schema.variant_definitions("python"))
    with _transaction(connection):
        connection.execute(catalog.statement("tables") + catalog.for_indexes("create"))
        schema.store_definitions(connection, existing={})
        _record_sql(connection)
        _record_scores(connection)
    return statements


def prepare(connection: Connection, may_write: bool) -> list[str]:
    """Ready a connection to a corpus. Returns the statements that `set_up` needs to ready another."""
    record = _read_record(connection)
    statements = schema.variant_definitions("python")
    if record.has_our_sql and record.has_our_scores:
        return set_up(connection, statements)
    if may_write and not record.has_newer_sql:
        # What calls the bounds binds far faster once the SciPy routes shadow the long SQL bodies.
        set_up(connection, statements)
        _upgrade(connection, record)
        return statements
    variants = ["stale"] * (not record.has_our_scores) + ["older"] * (record.format_version < 3)
    variants += ["unrecorded"] * (not schema.has_history(connection))
    return set_up(connection, schema.temporary_definitions(connection, *variants))


def set_up(connection: Connection, statements: list[str]) -> list[str]:
    register_udfs(connection)
    for statement in statements:
        connection.execute(statement)
    return statements


def note_new_scores(connection: Connection) -> None:
    """In the transaction that stored them."""
    _record_scores(connection)
    if _read_record(connection).has_our_sql:
        schema.restamp(connection)


def _upgrade(connection: Connection, record: _Record) -> None:
    with _transaction(connection):
        for version in range(record.format_version + 1, FORMAT_VERSION + 1):
            connection.execute(catalog.statement(f"migrations/to_format_{version}"))
        if record.format_version < 3:
            connection.execute(catalog.for_indexes("create"))
        if not schema.has_history(connection):
            [stand_in] = catalog.variant_files("unrecorded")
            connection.execute(f"CREATE TABLE _history AS {parse(stand_in).body}")
        schema.store_definitions(connection)
        _record_sql(connection)
        if record.format_version < 3:
            for statement in connection.extract_statements(catalog.for_indexes("add")):
                connection.execute(statement, dict.fromkeys(statement.named_parameters, 0))
            connection.execute("UPDATE _extents SET is_as_written = FALSE")
        if not record.has_our_scores:
            connection.execute(catalog.statement("unscore_pairs") + catalog.statement("mark_repeats"))
            connection.execute(catalog.statement("add_witnesses") + _storing())
        _record_scores(connection)


def _read_record(connection: Connection) -> _Record:
    [row] = connection.execute("FROM _colloc").fetchall()
    if row[0] > FORMAT_VERSION:
        raise CollocError(
            f"This corpus file has format {row[0]}, and this duckdb-colloc reads up to format {FORMAT_VERSION}. "
            "Upgrade to a newer duckdb-colloc."
        )
    return _Record(*row)


def _record_sql(connection: Connection) -> None:
    connection.execute("UPDATE _colloc SET sql_digest = ?, sql_release = ?", [catalog.digest(), release.VERSION])


def _record_scores(connection: Connection) -> None:
    connection.execute("UPDATE _colloc SET scores_digest = ?, scores_release = ?", [_scores_digest(), release.VERSION])


def _storing() -> str:
    return "".join(map(catalog.statement, ("store_pairs", "store_relations", "store_case_variants")))


@cache
def _scores_digest() -> str:
    """Changes with any formula that the stored scores rest on, but not with its comments or layout."""
    storing = _storing()
    texts = [storing, *(f"{one.signature} {one.body}" for one in needed_by(storing, catalog.common_files()))]
    return hashlib.sha256(" ".join(token.text for text in texts for token in tokens_of(text)).encode()).hexdigest()


def _numbers(version: str) -> list[int]:
    return [int(part) for part in re.findall(r"\d+", version)]


@contextmanager
def _transaction(connection: Connection) -> Iterator[None]:
    connection.execute("BEGIN")
    try:
        yield
        connection.execute("COMMIT")
    except BaseException:
        with suppress(duckdb.Error):
            connection.execute("ROLLBACK")
        raise
