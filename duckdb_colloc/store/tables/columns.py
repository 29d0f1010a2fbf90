"""Makes room for metadata and spans' attributes: names that do not collide, and types that hold every value."""

import unicodedata
from collections.abc import Container, Mapping
from typing import NamedTuple

import pyarrow as pa
import pyarrow.compute as pc

from ...arrays import strings
from ...database.engine import Engine, quoted
from ...database.schema import refresh_views
from ...readers.limits import MOST_COLUMNS, many_columns

# Conditions see the columns of documents and of tokens together.
_RESERVED = "doc_id name source_file sentence_id position word form lemma pos head deprel xpos feats rowid"
_RESERVED += " _space_before _as_written _next_id is_repeated doc_is_witness"
_MOST_ALTERATIONS = 20
_BLANK = strings([""])
_ALLOW_NUMBERS = """
    MERGE INTO _text_columns
    USING (SELECT $view AS view_name, unnest($names) AS column_name) AS _given USING (view_name, column_name)
    WHEN MATCHED THEN UPDATE SET may_be_number = TRUE
    WHEN NOT MATCHED THEN INSERT (view_name, column_name, may_be_number) VALUES ($view, _given.column_name, TRUE)
"""

Columns = dict[str, pa.ChunkedArray]


class Table(NamedTuple):
    """A stored table is named as its view, with an underscore in front."""

    view: str
    reserved: str
    content: str

    def added_columns(self, engine: Engine) -> dict[str, str]:
        """With their types."""
        own = self.reserved.split()
        return {name: kind for name, kind in engine.column_types(f"_{self.view}").items() if name not in own}


DOCUMENTS = Table("documents", _RESERVED, "The metadata")
SPANS = Table("spans", f"{_RESERVED} word_id kind first_position last_position", "The markup")


def insert_rows(engine: Engine, table: Table, own: Columns, metadata: pa.Table, is_typed: bool) -> None:
    """`own` has the columns that every row of the table has."""
    columns = named(metadata, is_typed, table)
    values = [*own, *(f"{sql} AS {quoted(name)}" for name, sql in make_room(engine, table, columns, is_typed).items())]
    with engine.streamed("_given", pa.Table.from_pydict(own | columns).to_batches()):
        engine.rows(f"INSERT INTO _{table.view} BY NAME SELECT {', '.join(values)} FROM _given")


def named(metadata: pa.Table, is_typed: bool, table: Table) -> Columns:
    """Under names that the table can have, and without the columns that are empty."""
    columns, taken = {}, set(table.reserved.split())
    for given_name, given in zip(metadata.column_names, metadata.columns, strict=True):
        column = given if is_typed else blanks_as_nulls(pc.utf8_trim_whitespace(given))
        if column.null_count == len(column):
            continue
        name = free_name(given_name, taken)
        taken.add(name.lower())
        columns[name] = column
    return columns


def free_name(given: str, taken: Container[str]) -> str:
    name = unicodedata.normalize("NFC", given.replace("\0", "")) or "unnamed"
    while name.lower() in taken:
        name = f"meta_{name}"
    return name


def blanks_as_nulls(texts: pa.ChunkedArray) -> pa.ChunkedArray:
    return pc.if_else(pc.is_in(texts, _BLANK), pa.nulls(1, texts.type)[0], texts)


def make_room(engine: Engine, table: Table, columns: Columns, is_typed: bool) -> dict[str, str]:
    """Add the columns that the table lacks. Returns the SQL for each one's value in the relation _given.

    Where two types meet, the column becomes text, until `infer_types`. A table may have hundreds of columns, so no
    statement is run for each.
    """
    if not columns:
        return {}
    existing = table.added_columns(engine)
    spellings = {name.lower(): name for name in (*columns, *existing)}
    if len(spellings) > MOST_COLUMNS:
        raise many_columns(table.content)
    kinds = dict.fromkeys(columns, "VARCHAR")
    if is_typed:
        with engine.streamed("_given", pa.Table.from_pydict(columns).to_batches()):
            kinds = dict(zip(columns, engine.column_types("_given").values(), strict=True))
    stored = {name: spellings[name.lower()] for name in columns}
    mixed = {name for name, kind in kinds.items() if existing.get(stored[name], kind) != kind}
    widened = [name for name in map(stored.__getitem__, mixed) if existing[name] != "VARCHAR"]
    # A type's text comes from DuckDB, which quotes the field names in it.
    added = {name: kind for name, kind in kinds.items() if stored[name] not in existing}
    if widened or len(added) > _MOST_ALTERATIONS:
        changes = {name: as_text(quoted(name), existing[name]) for name in widened}
        rewrite(engine, table, changes | {name: f"NULL::{kind}" for name, kind in added.items()})
    elif added:
        for name, kind in added.items():
            engine.rows(f"ALTER TABLE _{table.view} ADD COLUMN {quoted(name)} {kind}")
        refresh_views(engine.connection, table.view)
    if untyped := [stored[name] for name in columns if name in mixed or not is_typed]:
        engine.rows(_ALLOW_NUMBERS, view=table.view, names=untyped)
    return {
        name: (as_text if name in mixed else composed)(f"_given.{quoted(name)}", kind) for name, kind in kinds.items()
    }


def composed(value: str, kind: str) -> str:
    """The SQL for a value in NFC."""
    if kind == "VARCHAR[]":
        return f"list_transform({value}, lambda item: {composed('item', 'VARCHAR')})"
    # nfc_normalize would stop at a NUL.
    return f"if(contains({value}, chr(0)), {value}, nfc_normalize({value}))" if kind == "VARCHAR" else value


def as_text(value: str, kind: str) -> str:
    """The 7.0 of a data frame is the 7 of a CSV file."""
    if kind in ("FLOAT", "DOUBLE") or kind.startswith("DECIMAL"):
        return rf"regexp_replace({value}::VARCHAR, '\.0+$', '')"
    return composed(f"{value}::VARCHAR", "VARCHAR")


def rewrite(engine: Engine, table: Table, changes: Mapping[str, str | None]) -> None:
    """Make the table anew, with the SQL for some old or new columns. None drops one. A user's indexes are kept."""
    if not changes:
        return
    stored = f"_{table.view}"
    columns = {name: quoted(name) for name in engine.column_types(stored)} | dict(changes)
    selected = ", ".join(f"{sql} AS {quoted(name)}" for name, sql in columns.items() if sql)
    indexes = engine.rows(
        "SELECT sql FROM duckdb_indexes() WHERE table_name = $name AND database_name = current_database()", name=stored
    )
    engine.rows(f"CREATE OR REPLACE TABLE {stored} AS SELECT {selected} FROM {stored} AS _old ORDER BY rowid")
    for (creation,) in indexes:
        engine.rows(creation)
    refresh_views(engine.connection, table.view)
