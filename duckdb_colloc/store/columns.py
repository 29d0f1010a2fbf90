"""Makes room in `_documents` for metadata: names that do not collide, and types that hold every value."""

import pyarrow as pa
import pyarrow.compute as pc

from ..catalog import statement
from ..engine import Engine, quoted
from ..errors import CollocError
from ..schema import redefine_view

# Conditions see the columns of documents and of tokens together.
_RESERVED = "doc_id name source_file sentence_id position word form lemma pos head deprel xpos feats rowid"
_MOST_COLUMNS = 1000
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
        fitted[name] = column
        with engine.lent("_cells", pa.table({"cell": column})):
            kind = engine.column_types("_cells")["cell"] if is_typed else engine.value(statement("infer_type"))
        if (stored := existing.get(name.lower())) is None:
            # A type's text comes from DuckDB, which quotes the field names in it.
            engine.rows(f"ALTER TABLE _documents ADD COLUMN {quoted(name)} {kind}")
            redefine_view(engine.connection, "documents")
        elif (wider := _common_type(stored, kind)) != stored:
            engine.rows(f"ALTER TABLE _documents ALTER {quoted(name)} TYPE {wider}")
            redefine_view(engine.connection, "documents")
    return fitted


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
