"""Makes room in `_documents` for metadata: names that do not collide, and types that hold every value."""

import pyarrow as pa
import pyarrow.compute as pc

from ..database.catalog import statement
from ..database.engine import Engine, quoted
from ..database.schema import refresh_views
from ..errors import CollocError
from ..terminal import hint

# Conditions see the columns of documents and of tokens together.
_RESERVED = "doc_id name source_file sentence_id position word form lemma pos head deprel xpos feats rowid"
_MOST_COLUMNS = 1000
_MISSING_MARKS = ["NA", "N/A", "n/a", "#N/A", "NaN", "NULL"]
_LOCAL_DATE_OR_NUMBER = r"^(\d{1,2}[./ -](\d{1,2}|\pL{3,9})[./ -]\d{4}|\d{4}/\d\d?/\d\d?|-?[\d.\pZ]+,[\d,.]+)$"
_WHOLE_NUMBERS = {"TINYINT", "SMALLINT", "INTEGER", "BIGINT", "UTINYINT", "USMALLINT", "UINTEGER"}


def fitted_columns(engine: Engine, metadata: pa.Table, is_typed: bool) -> dict[str, pa.ChunkedArray]:
    """The metadata under its stored names. Columns of `_documents` are added or widened to take it."""
    if not metadata.num_columns:
        return {}
    existing = {name.lower(): kind for name, kind in engine.column_types("_documents").items()}
    if len(existing.keys() | set(map(str.lower, metadata.column_names))) > _MOST_COLUMNS:
        raise CollocError(f"The metadata is over the limit of {_MOST_COLUMNS:,} columns. Leave some out.")
    fitted: dict[str, pa.ChunkedArray] = {}
    for given_name, given in zip(metadata.column_names, metadata.columns, strict=True):
        column = given if is_typed else _blanks_as_nulls(given)
        if column.null_count == len(column):
            continue
        name = given_name.replace("\0", "") or "unnamed"
        while name.lower() in (*_RESERVED.split(), *map(str.lower, fitted)):
            name = f"meta_{name}"
        stored = existing.get(name.lower())
        if is_typed:
            with engine.lent("_cells", pa.table({"cell": column})):
                kind = engine.column_types("_cells")["cell"]
        else:
            column, kind = _typed(engine, name, column, stored)
        fitted[name] = column
        if stored is None:
            # A type's text comes from DuckDB, which quotes the field names in it.
            engine.rows(f"ALTER TABLE _documents ADD COLUMN {quoted(name)} {kind}")
            refresh_views(engine.connection, "documents")
        elif (wider := _common_type(stored, kind)) != stored:
            engine.rows(f"ALTER TABLE _documents ALTER {quoted(name)} TYPE {wider}")
            refresh_views(engine.connection, "documents")
    return fitted


def _typed(engine: Engine, name: str, cells: pa.ChunkedArray, stored: str | None) -> tuple[pa.ChunkedArray, str]:
    """NA is a missing number or date, but among words it may be one of them."""
    if stored == "VARCHAR":
        return cells, stored
    values = pc.if_else(pc.is_in(cells, pa.array(_MISSING_MARKS, cells.type)), None, cells)
    if values.null_count == len(values):
        return (values, stored) if stored else (cells, "VARCHAR")
    with engine.lent("_cells", pa.table({"cell": values})):
        kind = engine.value(statement("infer_type"))
    if kind != "VARCHAR":
        return values, kind
    if len(odd := pc.filter(cells, pc.match_substring_regex(cells, _LOCAL_DATE_OR_NUMBER))):
        hint(f"{name!r} is kept as text, because of {odd[0].as_py()!r}. To compare it, write 2020-03-14 or 1234.5.")
    return cells, kind


def _blanks_as_nulls(column: pa.ChunkedArray) -> pa.ChunkedArray:
    trimmed = pc.utf8_trim_whitespace(column)
    return pc.if_else(pc.equal(trimmed, ""), None, trimmed)


def _common_type(one: str, other: str) -> str:
    both = {one, other}
    if len(both) == 1:
        return one
    if both <= _WHOLE_NUMBERS:
        return "BIGINT"
    if both <= _WHOLE_NUMBERS | {"FLOAT", "DOUBLE"}:
        return "DOUBLE"
    return "TIMESTAMP" if both <= {"DATE", "TIMESTAMP", "TIMESTAMP_S", "TIMESTAMP_MS", "TIMESTAMP_NS"} else "VARCHAR"
