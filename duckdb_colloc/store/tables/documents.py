"""Numbers new documents, and stores them with their metadata."""

import unicodedata
from collections.abc import Mapping

import numpy as np
import pyarrow as pa

from ...arrays import strings, to_arrow, to_numpy
from ...database.catalog import statement
from ...database.engine import Engine
from ...output.terminal import counted, hint
from ...readers.limits import MOST_COLUMNS, many_columns
from .columns import DOCUMENTS, blanks_as_nulls, insert_rows, make_room

LANGUAGE_COLUMN, DISPLACED_COLUMN, MODEL_COLUMN = "language", "stated_language", "annotated_by"
_BUFFERED_DOCUMENTS = 100_000
_BUFFERED_CHARACTERS = 16_000_000


def add_model_column(engine: Engine) -> None:
    make_room(engine, DOCUMENTS, {MODEL_COLUMN: strings([""])}, is_typed=True)


class Documents:
    def __init__(self, engine: Engine) -> None:
        self._engine = engine
        self.first_id: int = engine.value(statement("next_doc_id"))
        self.next_id: int = self.first_id
        self.source_file = ""
        self.has_headings = False
        self._buffer: list[tuple[str, str, Mapping[str, str]]] = []
        self._buffered_characters = 0
        self._keys: dict[str, None] = {}

    def add(self, name: str, metadata: Mapping[str, str] | None = None) -> int:
        if len(self._buffer) >= _BUFFERED_DOCUMENTS or self._buffered_characters >= _BUFFERED_CHARACTERS:
            self.flush()
        self._buffer.append((name, self.source_file, metadata or {}))
        self._buffered_characters += len(name)
        if metadata:
            self.has_headings |= "heading" in metadata
            self._keys |= dict.fromkeys(metadata)
            self._buffered_characters += sum(map(len, metadata.values()))
            if len(self._keys) > MOST_COLUMNS:
                raise many_columns("The metadata")
        self.next_id += 1
        return self.next_id - 1

    def add_rows(self, names: list[str], metadata: pa.Table, is_typed: bool) -> range:
        self.flush()
        self.next_id += len(names)
        self._write(names, [self.source_file] * len(names), metadata, is_typed)
        return range(self.next_id - len(names), self.next_id)

    def note_model(self, doc_ids: list[int], model: str) -> None:
        """Record what annotated some documents."""
        self.flush()
        add_model_column(self._engine)
        query = f"UPDATE _documents SET {MODEL_COLUMN} = $model WHERE doc_id IN (FROM _annotated)"
        rows = pa.RecordBatch.from_pydict({"doc_id": to_arrow(np.array(doc_ids, dtype=np.int64))})
        with self._engine.streamed("_annotated", [rows]):
            self._engine.rows(query, model=model)

    def name_empty_files(self, files: list[tuple[str, range]]) -> None:
        """Each is given with its label and its documents, once their tokens are stored."""
        filled = to_numpy(self._engine.table(statement("filled_documents"), first_doc_id=self.first_id)["doc_id"])
        if empty := [label for label, ids in files if filled.searchsorted(ids.start) == filled.searchsorted(ids.stop)]:
            hint(f"No text was found in {counted(len(empty), 'file')}: {', '.join(empty)}.")

    def flush(self) -> None:
        if self._buffer:
            names, source_files, records = map(list, zip(*self._buffer, strict=True))
            keys, self._keys, self._buffer, self._buffered_characters = self._keys, {}, [], 0
            columns = {key: strings(record.get(key, "") for record in records) for key in keys}
            self._write(names, source_files, pa.Table.from_pydict(columns), is_typed=False)

    def _write(self, names: list[str], source_files: list[str], metadata: pa.Table, is_typed: bool) -> None:
        own = {
            "doc_id": to_arrow(np.arange(self.next_id - len(names), self.next_id)),
            "name": strings(unicodedata.normalize("NFC", name) for name in names),
            "source_file": blanks_as_nulls(strings(source_files)),
        }
        insert_rows(self._engine, DOCUMENTS, own, metadata, is_typed)
