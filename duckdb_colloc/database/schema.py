"""Puts the views and macros of sql/ into a database, and keeps them current."""

import duckdb

from ..errors import CollocError
from ..terminal import hint
from . import catalog
from .bounds import register_udfs
from .catalog import SqlFile
from .engine import plain_errors, quoted

FORMAT_VERSION = 1
# Ends the comment of each object that the package made, and so may replace.
_OWNER_MARK = "[duckdb_colloc]"

_KINDS = ("TABLE", "VIEW", "MACRO")

Connection = duckdb.DuckDBPyConnection
# The comment of each (kind, name) in a database.
_Objects = dict[tuple[str, str], str | None]


def register(connection: Connection) -> None:
    """Put the package's functions on a DuckDB connection. Nothing is written to its database."""
    with plain_errors():
        if is_corpus(connection):
            refresh(connection, temporary=True)
        else:
            _define(connection, catalog.STANDALONE_LAYERS, _objects(connection, *_KINDS), temporary=True)


def is_corpus(connection: Connection) -> bool:
    return ("TABLE", "_colloc") in _objects(connection, "TABLE")


def is_blank(connection: Connection) -> bool:
    return not _objects(connection, "TABLE") and not _objects(connection, "VIEW")


def create(connection: Connection) -> None:
    connection.execute("BEGIN")
    connection.execute(catalog.statement("tables"))
    _store_definitions(connection)
    connection.execute("COMMIT")


def refresh(connection: Connection, temporary: bool) -> None:
    [(version,)] = connection.execute("SELECT max(format_version) FROM _colloc").fetchall()
    if version != FORMAT_VERSION:
        raise CollocError(
            f"This corpus file has format {version}, and this duckdb-colloc reads format {FORMAT_VERSION}. "
            "Upgrade to a newer duckdb-colloc."
        )
    if connection.execute("SELECT sql_digest FROM _colloc").fetchall() == [(catalog.digest(),)]:
        _route_bounds_to_scipy(connection)
    elif temporary:
        _define(connection, catalog.CORPUS_LAYERS, _objects(connection, *_KINDS), temporary=True)
    else:
        connection.execute("BEGIN")
        _store_definitions(connection)
        connection.execute("COMMIT")


def redefine_view(connection: Connection, name: str) -> None:
    """A view's stored column list goes stale when its table gains a column."""
    if _is_ours(_objects(connection, "VIEW").get(("VIEW", name), _OWNER_MARK)):
        _define_one(connection, catalog.sql_file(f"sql/views/{name}"), temporary=False)


def _store_definitions(connection: Connection) -> None:
    current = {(file.kind, file.name) for file in catalog.definitions(catalog.CORPUS_LAYERS)}
    existing = _objects(connection, *_KINDS)
    for (kind, name), comment in existing.items():
        if _is_ours(comment) and (kind, name) not in current:
            connection.execute(f"DROP {kind} {quoted(name)}")
    _define(connection, catalog.CORPUS_LAYERS, existing, temporary=False)
    connection.execute("UPDATE _colloc SET sql_digest = ?", [catalog.digest()])


def _define(connection: Connection, layers: tuple[str, ...], existing: _Objects, temporary: bool) -> None:
    taken = {("VIEW" if kind == "TABLE" else kind, name) for kind, name in existing}
    taken -= {key for key, comment in existing.items() if _is_ours(comment)}
    files = []
    for file in catalog.definitions(layers):
        if (file.kind, file.name) in taken:
            hint(f"The database has its own {file.name}, which stays in place of duckdb-colloc's.")
        else:
            files.append(file)
    # Callers of the bounds bind far faster once the SciPy routes shadow the long SQL bodies.
    early = {file.name for file in catalog.folder("sql/numerics")}
    for file in files:
        if file.name in early:
            _define_one(connection, file, temporary)
    _route_bounds_to_scipy(connection)
    for file in files:
        if file.name not in early:
            _define_one(connection, file, temporary)


def _define_one(connection: Connection, file: SqlFile, temporary: bool) -> None:
    if temporary:
        connection.execute(file.text.replace("CREATE OR REPLACE", "CREATE OR REPLACE TEMP", 1))
        return
    comment = f"{file.header}\n{_OWNER_MARK}".replace("'", "''")
    connection.execute(f"{file.text}COMMENT ON {file.kind} {file.name} IS '{comment}'")


def _route_bounds_to_scipy(connection: Connection) -> None:
    register_udfs(connection)
    for file in catalog.folder("sql/python"):
        connection.execute(file.text)


def _is_ours(comment: str | None) -> bool:
    return (comment or "").endswith(_OWNER_MARK)


def _objects(connection: Connection, *kinds: str) -> _Objects:
    listings = (catalog.statement(f"list_{kind.lower()}s") for kind in kinds)
    return {(kind, name): comment for sql in listings for kind, name, comment in connection.execute(sql).fetchall()}
