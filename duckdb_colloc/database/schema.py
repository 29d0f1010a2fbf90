"""Puts the views and macros of sql/ into a database, beside whatever its owner has there."""

from dataclasses import replace
from functools import cache

import duckdb

from ..output.terminal import hint
from . import catalog, entrances, manual
from .definitions import Definition, in_loading_order, parse, untyped
from .engine import literal, quoted

# Ends the comment of each object that the package made, and so may replace.
_OWNER_MARK = "[duckdb_colloc]"
# The one macro of sql/ whose body depends on the corpus.
_DOTLESS = "_has_dotless_i"

Connection = duckdb.DuckDBPyConnection
# The comment of each (kind, name) in a database.
_Objects = dict[tuple[str, str], str | None]


def is_corpus(connection: Connection) -> bool:
    return ("TABLE", "_colloc") in _objects(connection, "TABLE")


def is_blank(connection: Connection) -> bool:
    return not _objects(connection, "TABLE", "VIEW", "MACRO")


def database_name(connection: Connection) -> str:
    return quoted(connection.execute("SELECT current_database()").fetchall()[0][0])


def store_definitions(connection: Connection, existing: _Objects | None = None) -> None:
    """Make the stored views and macros this release's, and drop those that earlier ones made and it has not."""
    existing = _objects(connection, "TABLE", "VIEW", "MACRO") if existing is None else existing
    definitions = _definitions((), entrances.new_stamp())
    current = {(definition.kind, definition.name) for definition in definitions}
    for (kind, name), comment in existing.items():
        if _is_ours(comment) and (kind, name) not in current:
            connection.execute(f"DROP {kind} {_home(connection)}.{quoted(name)}")
    _store(connection, _not_taken(definitions, existing))


def names_in_the_way(connection: Connection) -> list[str]:
    """The owner's macros that `store_standalone` would replace."""
    theirs = {name for (_, name), comment in _objects(connection, "MACRO").items() if not _is_ours(comment)}
    return sorted(theirs & {definition.name for definition in _standalone()})


def store_standalone(connection: Connection) -> int:
    """Store the macros that need no corpus, in place of an earlier release's. Returns how many they are."""
    drop_our_macros(connection)
    _store(connection, definitions := _standalone())
    return len(definitions)


def drop_our_macros(connection: Connection) -> int:
    ours = [key for key, comment in _objects(connection, "MACRO").items() if _is_ours(comment)]
    for kind, name in ours:
        connection.execute(f"DROP {kind} {_home(connection)}.{quoted(name)}")
    return len(ours)


def temporary_definitions(connection: Connection) -> list[str]:
    """The statements that shadow a database's views and macros with this release's, for one connection."""
    existing = _objects(connection, "TABLE", "VIEW", "MACRO")
    in_corpus = ("TABLE", "_colloc") in existing
    # The file's own `tokens` stays, since _is_whole takes a TEMP one for a user's.
    definitions = [
        one
        for one in _definitions(("python",), None)
        if _suits_any_database(one) or (in_corpus and one.name != "tokens")
    ]
    if ("MACRO", _DOTLESS) in existing:
        definitions = [one for one in definitions if one.name != _DOTLESS]
    if ("MACRO", entrances.STAMP_MACRO) not in existing:
        definitions.insert(0, entrances.stamp_definition(""))
    return [definition.creation(temporary=True) for definition in _not_taken(definitions, existing)]


@cache
def variant_definitions(*variants: str) -> list[str]:
    """The statements that lay some of sql/variants/ over what a connection has."""
    return [definition.creation(temporary=True) for definition in in_loading_order(catalog.variant_files(*variants))]


def calling_bodies(view: str, query: str) -> str:
    """The statement for a TEMP view that stands in for one of ours. An entrance reads those, so it may call none."""
    entered = {one.name for one in _in_order(()) if entrances.needs_entrance(one)}
    return entrances.behind_entrances(Definition("VIEW", view, body=query), entered).creation(temporary=True)


def restamp(connection: Connection) -> None:
    """After a change, as a copy of the file from before it may be attached beside it."""
    stamp = entrances.new_stamp()
    theirs = {key for key, comment in _objects(connection, "MACRO").items() if not _is_ours(comment)}
    public = (parse(file) for file in catalog.common_files() if not file.name.startswith("_"))
    ours = [one for one in public if (one.kind, one.name) not in theirs]
    stamped = [entrances.entrance_to(one, stamp) for one in ours if entrances.relation_parameters(one)]
    _store(connection, [entrances.stamp_definition(stamp), *stamped])


def store_case_rule(connection: Connection, has_dotless_i: bool) -> None:
    _store(connection, [replace(parse(catalog.named(_DOTLESS)), body=str(has_dotless_i).upper())])


def texts_of_others(connection: Connection) -> list[str]:
    """The SQL of the owner's views, macros and indexes."""
    texts = connection.execute(catalog.statement("list_texts")).fetchall()
    return [sql for sql, comment in texts if sql and not _is_ours(comment)]


def refresh_views(connection: Connection, *names: str) -> None:
    """A view's stored column list goes stale when its table gains a column. Its text stays, whoever wrote it."""
    stored = {name: rest for name, *rest in connection.execute(catalog.statement("view_texts")).fetchall()}
    for name in names:
        sql, comment = stored.get(name, ("", ""))
        if _is_ours(comment):
            commenting = _commenting("VIEW", f"{_home(connection)}.{name}", comment)
            connection.execute(f"CREATE OR REPLACE{sql.removeprefix('CREATE')}{commenting}")
            _comment_columns(connection, name)


@cache
def _in_order(variants: tuple[str, ...]) -> list[Definition]:
    written = in_loading_order([*catalog.common_files(), *catalog.variant_files(*variants)])
    return [replace(one, body=manual.help_query()) if one.name == "help" else one for one in written]


def _definitions(variants: tuple[str, ...], stamp: str | None) -> list[Definition]:
    """No body calls an entrance, so those come last."""
    entered = [one for one in _in_order(variants) if entrances.needs_entrance(one)]
    names = {one.name for one in entered}
    public = {file.name for file in catalog.folder("sql/public")}
    return [
        entrances.SIGNPOST_DEFINITION,
        *([entrances.stamp_definition(stamp)] if stamp else []),
        *(entrances.behind_entrances(one, names, public) for one in _in_order(variants)),
        *(entrances.entrance_to(one, stamp) for one in entered),
    ]


def _standalone() -> list[Definition]:
    return [entrances.stamp_definition(""), *map(untyped, filter(_suits_any_database, _definitions((), None)))]


def _suits_any_database(definition: Definition) -> bool:
    """A view needs a corpus, and `decade` would change what the owner's queries get from DuckDB's own."""
    return definition.kind != "VIEW" and definition.name != "decade"


def _not_taken(definitions: list[Definition], existing: _Objects) -> list[Definition]:
    taken = {("VIEW" if kind == "TABLE" else kind, name) for kind, name in existing}
    taken -= {key for key, comment in existing.items() if _is_ours(comment)}
    for definition in definitions:
        if (definition.kind, definition.name) in taken:
            hint(f"The database has its own {definition.name}, which stays in place of duckdb-colloc's.")
    return [definition for definition in definitions if (definition.kind, definition.name) not in taken]


def _store(connection: Connection, definitions: list[Definition]) -> None:
    home = _home(connection)
    for one in definitions:
        comment = _commenting(one.kind, f"{home}.{one.name}", f"{one.comment}\n{_OWNER_MARK}")
        connection.execute(f"{one.creation(temporary=False)};{comment}")
        if one.kind == "VIEW":
            _comment_columns(connection, one.name)


def _comment_columns(connection: Connection, view: str) -> None:
    in_full, comments = f"{_home(connection)}.{view}", manual.column_comments()
    for column, *_ in connection.execute(f"DESCRIBE {in_full}").fetchall():
        if comment := comments.get(f"{view}.{column}") or comments.get(column):
            connection.execute(_commenting("COLUMN", f"{in_full}.{quoted(column)}", comment))


def _home(connection: Connection) -> str:
    """The schema in full, as a bare name would find a TEMP object first."""
    return f"{database_name(connection)}.main"


def _commenting(kind: str, name: str, comment: str) -> str:
    return f"COMMENT ON {kind} {name} IS {literal(comment)}"


def _is_ours(comment: str | None) -> bool:
    return (comment or "").endswith(_OWNER_MARK)


def _objects(connection: Connection, *kinds: str) -> _Objects:
    listings = (catalog.statement(f"list_{kind.lower()}s") for kind in kinds)
    return {(kind, name): comment for sql in listings for kind, name, comment in connection.execute(sql).fetchall()}
