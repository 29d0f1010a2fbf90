"""Joins a table of metadata to documents by name."""

import os
from collections import Counter
from collections.abc import Sequence
from typing import Any

import numpy as np
import pyarrow as pa

from ...arrays import strings, to_arrow
from ...database.catalog import statement
from ...database.engine import Engine, quoted
from ...errors import CollocError
from ...output.terminal import counted, hint
from ...readers.formats import format_of, table_rows
from ...readers.inputs.files import File
from ...readers.items import Options
from ...readers.tables.rows import arrow_rows, is_arrow
from .columns import fitted_columns

_KEY_NAMES = ("file", "filename", "file_name", "path", "name", "doc_id", "document", "id")


class Metadata:
    def __init__(self, given: Any, column_names: Sequence[str], encoding: str | None) -> None:
        self.file: File | None = None
        if is_arrow(given):
            self._origin, chunks = "The metadata", list(arrow_rows(given))
        elif isinstance(given, str | os.PathLike):
            file = self.file = File(os.fspath(given), "")
            self._origin = file.label
            rows = table_rows(
                file,
                format_of(file, Options()),
                encoding,
                is_header=lambda names: not column_names and len(names) > 1 and bool(set(names) & set(_KEY_NAMES)),
                name_columns=(lambda _: column_names) if column_names else None,
            )
            chunks = list(rows)
        else:
            raise CollocError("The metadata must be a path or a table that exports Arrow.")
        if not chunks or chunks[0].table.num_columns < 2:
            raise CollocError(f"{self._origin} has no metadata. Give a column of names, and one or more others.")
        try:
            table = pa.concat_tables([chunk.table for chunk in chunks], promote_options="permissive")
        except pa.ArrowException as error:
            raise CollocError(f"{self._origin} has a column of mixed types ({error}). Give each one type.") from error
        by_lower_case = {name.lower(): name for name in table.column_names}
        self._key = next((by_lower_case[name] for name in _KEY_NAMES if name in by_lower_case), table.column_names[0])
        self._names = [str(name).strip() for name in table[self._key].to_pylist()]
        self._table, self._is_typed = table.drop_columns([self._key]), chunks[0].is_typed
        if repeated := [name for name, rows_with_it in Counter(self._names).items() if rows_with_it > 1]:
            raise CollocError(f"{self._origin} has several rows for {repeated[0]!r}. Keep one row to a document.")

    def attach(self, engine: Engine, first_doc_id: int, unchanged_files: list[str], has_records: bool) -> None:
        """Describe the documents from `first_doc_id` on, and those of the unchanged files."""
        scope = {"first_doc_id": first_doc_id, "also": unchanged_files}
        # The header is matched too: if it names a document, it is no header.
        readings = list(enumerate([self._key, *self._names], -1))
        readings += [(row, os.path.realpath(name)) for row, name in readings if "/" in name and "\0" not in name]
        rows, names = zip(*readings, strict=True)
        keys = pa.RecordBatch.from_pydict({"row_index": to_arrow(np.array(rows)), "document_name": strings(names)})
        with engine.streamed("_metadata_keys", [keys]):
            engine.script(statement("match_metadata"), **scope, has_records=has_records)
        [(described, lowest)] = engine.rows("SELECT count(*), min(row_index) FROM _described")
        if lowest == -1:
            raise CollocError(f"{self._origin} has no header. Name its columns, as in --metadata-columns name,genre.")
        if not described:
            raise CollocError(f"{self._origin} names no document in its column {self._key!r}. Use the files' names.")
        fitted = fitted_columns(engine, self._table, self._is_typed)
        if fitted:
            values = pa.table({"doc_id": to_arrow(np.arange(len(self._names))), **fitted})
            assignments = ", ".join(f"{quoted(name)} = given.{quoted(name)}" for name in fitted)
            with engine.streamed("_metadata", values.to_batches()):
                engine.rows(
                    f"UPDATE _documents SET {assignments} FROM _described, _metadata AS given "
                    "WHERE _documents.doc_id = _described.doc_id AND _described.row_index = given.doc_id"
                )
        [(missing, example)] = engine.rows(
            "SELECT count(*), min(name) FROM _documents ANTI JOIN _described USING (doc_id) "
            "WHERE doc_id >= $first_doc_id OR list_contains($also, source_file)",
            **scope,
        )
        engine.rows("DROP TABLE _described")
        if missing:
            hint(f"{self._origin} has no row for {counted(missing, 'document')}, such as {example}.")
