"""Tells how a corpus file stands to this release, and migrates its tables and its SQL."""

import hashlib
import re
from functools import cache
from typing import NamedTuple

from .. import release
from ..errors import CollocError
from . import catalog, schema, template
from .bounds import preload_scipy, register_udfs
from .definitions import needed_by
from .engine import Engine, quoted
from .failures import plain_errors
from .lexer import tokens_of
from .schema import Connection

FORMAT_VERSION = 4
# What fills the stored marks, counts and scores.
_STORING = "mark_repeats measure_documents list_witnesses store_pairs store_relations store_case_variants"


class Record(NamedTuple):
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
    def is_newer(self) -> bool:
        return _numbers(self.sql_release) > _numbers(release.VERSION)

    @property
    def has_our_scores(self) -> bool:
        # The first test spares parsing sql/ at every opening.
        is_all_ours = self.has_our_sql and self.scores_release == self.sql_release == release.VERSION
        return is_all_ours or (self.format_version == FORMAT_VERSION and self.scores_digest == _scores_digest())

    @property
    def needs_converting(self) -> bool:
        """A newer release's SQL stays, and is shadowed."""
        return not (self.has_our_scores and (self.has_our_sql or self.is_newer))

    def remedy(self, path: object) -> str:
        if self.is_newer:
            return f"Upgrade duckdb-colloc to {self.sql_release}, which wrote it."
        return f"`duckdb-colloc upgrade {path}` converts it for good."


def register(connection: Connection) -> None:
    """Put the package's functions on a DuckDB connection. Nothing is written to its database."""
    with plain_errors():
        record = read_record(connection) if schema.is_corpus(connection) else None
        if record and not record.has_our_scores:
            remedy = f"{record.remedy('FILE')} Or read it through `connect`, with read_only=True."
            raise CollocError(f"This corpus is from another release. {remedy}")
        if record and record.has_our_sql:
            set_up(connection, schema.variant_definitions("python"))
        else:
            set_up(connection, schema.temporary_definitions(connection))


def create(engine: Engine) -> list[str]:
    """Make an empty corpus. Returns what `prepare` does."""
    connection = engine.connection
    statements = set_up(connection, schema.variant_definitions("python"))
    preload_scipy()
    with template.attached(engine, _fill) as is_attached, engine.transaction(is_preliminary=True):
        if is_attached:
            connection.execute(f"COPY FROM DATABASE {template.NAME} TO {schema.database_name(connection)}")
        else:
            _fill(connection)
    return statements


def _fill(connection: Connection) -> None:
    connection.execute(catalog.statement("tables") + catalog.for_indexes("create"))
    schema.store_definitions(connection, existing={})
    _record_sql(connection)
    _record_scores(connection)


def prepare(connection: Connection) -> list[str]:
    """Ready a connection to a corpus. Returns the statements that `set_up` needs to ready another."""
    record = read_record(connection)
    if record.has_our_sql or record.needs_converting:
        return set_up(connection, schema.variant_definitions("python"))
    return set_up(connection, schema.temporary_definitions(connection))


def set_up(connection: Connection, statements: list[str]) -> list[str]:
    register_udfs(connection)
    for statement in statements:
        connection.execute(statement)
    return statements


def note_new_scores(connection: Connection) -> None:
    """In the transaction that stored them."""
    record = read_record(connection)
    if not record.has_our_scores:
        _record_scores(connection)
    if record.has_our_sql:
        schema.restamp(connection)


def migrate(connection: Connection) -> bool:
    """In the caller's transaction. Returns whether the stored scores still hold. If not, it must store new ones."""
    record = read_record(connection)
    if record.format_version < 4:
        _free_names(connection, "is_repeated", "doc_is_witness")
    for version in range(record.format_version + 1, FORMAT_VERSION + 1):
        for file in catalog.folder("sql/storage/migrations"):
            if file.name.startswith(f"to_format_{version}"):
                connection.execute(file.text)
    if record.format_version < 3:
        connection.execute(catalog.for_indexes("create"))
    schema.store_definitions(connection)
    _record_sql(connection)
    if record.format_version < 3:
        for statement in connection.extract_statements(catalog.for_indexes("add")):
            connection.execute(statement, dict.fromkeys(statement.named_parameters, 0))
        connection.execute("UPDATE _extents SET is_as_written = FALSE")
    if record.has_our_scores:
        _record_scores(connection)
    return record.has_our_scores


def _free_names(connection: Connection, *names: str) -> None:
    """Rename the annotations, metadata and attributes that have them, as an ingest now would."""
    for table, columns in connection.execute(catalog.statement("migrations/list_columns")).fetchall():
        for name in set(names) & set(columns):
            free = name
            while free in columns:
                free = f"meta_{free}"
            connection.execute(f"ALTER TABLE {quoted(table)} RENAME {quoted(name)} TO {quoted(free)}")


def read_record(connection: Connection) -> Record:
    [row] = connection.execute("FROM _colloc").fetchall()
    if row[0] > FORMAT_VERSION:
        raise CollocError(
            f"This corpus file has format {row[0]}, and this duckdb-colloc reads up to format {FORMAT_VERSION}. "
            "Upgrade to a newer duckdb-colloc."
        )
    return Record(*row)


def _record_sql(connection: Connection) -> None:
    connection.execute("UPDATE _colloc SET sql_digest = ?, sql_release = ?", [catalog.digest(), release.VERSION])


def _record_scores(connection: Connection) -> None:
    connection.execute("UPDATE _colloc SET scores_digest = ?, scores_release = ?", [_scores_digest(), release.VERSION])


@cache
def _scores_digest() -> str:
    """Changes with any formula that the stored scores rest on, but not with its comments or layout."""
    storing = "".join(map(catalog.statement, _STORING.split())) + catalog.named("_repeats").text
    texts = [storing, *(f"{one.signature} {one.body}" for one in needed_by(storing, catalog.common_files()))]
    return hashlib.sha256(" ".join(token.text for text in texts for token in tokens_of(text)).encode()).hexdigest()


def _numbers(version: str) -> list[int]:
    return [int(part) for part in re.findall(r"\d+", version)]
