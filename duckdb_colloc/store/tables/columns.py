"""Makes room for metadata and spans' attributes: names that do not collide, and types that hold every value."""

from typing import NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from ...arrays import strings, to_arrow
from ...database.catalog import statement
from ...database.engine import Engine, quoted
from ...database.schema import refresh_views
from ...output.terminal import hint
from ...readers.limits import MOST_COLUMNS, many_columns

# Conditions see the columns of documents and of tokens together.
_RESERVED = "doc_id name source_file sentence_id position word form lemma pos head deprel xpos feats rowid"
_RESERVED += " _space_before _as_written is_repeated doc_is_witness"
_MOST_ALTERATIONS = 20
_BLANK = strings([""])
_MISSING_MARKS = strings(["NA", "N/A", "n/a", "#N/A", "NaN", "NULL"])
_LOCAL_DATE_OR_NUMBER = r"^(\d{1,2}[./ -](\d{1,2}|\pL{3,9})[./ -]\d{4}|\d{4}/\d\d?/\d\d?|-?[\d.\pZ]+,[\d,.]+)$"
_WHOLE_NUMBERS = {"TINYINT", "SMALLINT", "INTEGER", "BIGINT", "UTINYINT", "USMALLINT", "UINTEGER"}

Columns = dict[str, pa.ChunkedArray]


class Table(NamedTuple):
    """A stored table is named as its view, with an underscore in front."""

    view: str
    reserved: str
    content: str


DOCUMENTS = Table("documents", _RESERVED, "The metadata")
SPANS = Table("spans", f"{_RESERVED} word_id kind first_position last_position", "The markup")


def fitted_columns(engine: Engine, metadata: pa.Table, is_typed: bool, table: Table = DOCUMENTS) -> Columns:
    """The metadata under its stored names. Columns of the table are added or widened to take it.

    A table may have hundreds of columns, so no statement is run for each.
    """
    if not metadata.num_columns:
        return {}
    existing = {name.lower(): (name, kind) for name, kind in engine.column_types(f"_{table.view}").items()}
    if len(existing.keys() | set(map(str.lower, metadata.column_names))) > MOST_COLUMNS:
        raise many_columns(table.content)
    fitted = _named(metadata, is_typed, table.reserved)
    stored = {name: existing[name.lower()][1] for name in fitted if name.lower() in existing}
    if is_typed:
        kinds = _arrow_types(engine, fitted)
    else:
        fitted, kinds = _inferred_types(engine, fitted, stored)
    wider = {name: _common_type(kind, kinds[name]) for name, kind in stored.items()}
    _change_columns(
        engine,
        table.view,
        added={name: kinds[name] for name in fitted if name not in stored},
        widened={existing[name.lower()][0]: kind for name, kind in wider.items() if kind != stored[name]},
    )
    return fitted


def _named(metadata: pa.Table, is_typed: bool, reserved: str) -> Columns:
    """Without the columns that are empty."""
    columns, taken = {}, set(reserved.split())
    for given_name, given in zip(metadata.column_names, metadata.columns, strict=True):
        column = given if is_typed else _with_nulls(pc.utf8_trim_whitespace(given), _BLANK)
        if column.null_count == len(column):
            continue
        name = given_name.replace("\0", "") or "unnamed"
        while name.lower() in taken:
            name = f"meta_{name}"
        taken.add(name.lower())
        columns[name] = column
    return columns


def _arrow_types(engine: Engine, columns: Columns) -> dict[str, str]:
    if not columns:
        return {}
    with engine.streamed("_cells", pa.Table.from_pydict(columns).to_batches()):
        return dict(zip(columns, engine.column_types("_cells").values(), strict=True))


def _inferred_types(engine: Engine, cells: Columns, stored: dict[str, str]) -> tuple[Columns, dict[str, str]]:
    """NA is a missing number or date, but among words it may be one of them."""
    values = {name: _with_nulls(cells[name], _MISSING_MARKS) for name in cells if stored.get(name) != "VARCHAR"}
    names, distinct = list(values), _distinct_cells(list(values.values()))
    with engine.streamed("_cells", [distinct]):
        inferred = dict(engine.rows(statement("infer_type")))
    odd = distinct.filter(pc.match_substring_regex(distinct["cell"], _LOCAL_DATE_OR_NUMBER))
    examples: dict[int, str] = {}
    for place, cell in zip(odd["place"].to_pylist(), odd["cell"].to_pylist(), strict=True):
        if place not in examples and inferred[place] == "VARCHAR":
            examples[place] = cell
            hint(f"{names[place]!r} is kept as text, because of {cell!r}. To compare it, write 2020-03-14 or 1234.5.")
    kinds = dict.fromkeys(cells, "VARCHAR") | stored | {names[place]: kind for place, kind in inferred.items()}
    return {name: cells[name] if kind == "VARCHAR" else values[name] for name, kind in kinds.items()}, kinds


def _distinct_cells(columns: list[pa.ChunkedArray]) -> pa.RecordBatch:
    """Each with the place of its column, so that one query and one regular expression serve all columns."""
    cells = [column.unique().drop_null() for column in columns]
    places = np.repeat(np.arange(len(cells)), np.array([len(part) for part in cells], dtype=np.int64))
    return pa.RecordBatch.from_pydict({"place": to_arrow(places), "cell": pa.concat_arrays([strings([]), *cells])})


def _with_nulls(column: pa.ChunkedArray, marks: pa.Array) -> pa.ChunkedArray:
    return pc.if_else(pc.is_in(column, marks), pa.nulls(1, column.type)[0], column)


def _change_columns(engine: Engine, view: str, added: dict[str, str], widened: dict[str, str]) -> None:
    """A type's text comes from DuckDB, which quotes the field names in it."""
    if not added and not widened:
        return
    # Each ALTER copies the table's definition, so many cost more than a new table. But that would lose a user's index.
    is_indexed = f"SELECT count(*) FROM duckdb_indexes() WHERE table_name = '_{view}'"
    if len(added) + len(widened) > _MOST_ALTERATIONS and not engine.value(is_indexed):
        casts = ", ".join(f"{quoted(name)}::{kind} AS {quoted(name)}" for name, kind in widened.items())
        columns = [f"* REPLACE ({casts})" if casts else "*"]
        columns += [f"NULL::{kind} AS {quoted(name)}" for name, kind in added.items()]
        engine.rows(f"CREATE OR REPLACE TABLE _{view} AS SELECT {', '.join(columns)} FROM _{view}")
    else:
        for name, kind in added.items():
            engine.rows(f"ALTER TABLE _{view} ADD COLUMN {quoted(name)} {kind}")
        for name, kind in widened.items():
            engine.rows(f"ALTER TABLE _{view} ALTER {quoted(name)} TYPE {kind}")
    refresh_views(engine.connection, view)


def _common_type(one: str, other: str) -> str:
    both = {one, other}
    if len(both) == 1:
        return one
    if both <= _WHOLE_NUMBERS:
        return "BIGINT"
    if both <= _WHOLE_NUMBERS | {"FLOAT", "DOUBLE"}:
        return "DOUBLE"
    return "TIMESTAMP" if both <= {"DATE", "TIMESTAMP", "TIMESTAMP_S", "TIMESTAMP_MS", "TIMESTAMP_NS"} else "VARCHAR"
