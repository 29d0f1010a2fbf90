"""Joins a table of metadata to documents or spans, by name or by a column that they share."""

import os
from collections import Counter
from collections.abc import Iterable, Sequence
from contextlib import suppress
from itertools import islice
from typing import Any, NamedTuple

import numpy as np
import pyarrow as pa

from ...arrays import Numbers, strings, to_arrow, to_numpy
from ...database.catalog import statement
from ...database.engine import Engine, quoted
from ...errors import CollocError
from ...output.terminal import counted, hint
from ...readers.formats import FORMATS, format_of, table_rows
from ...readers.inputs.files import File
from ...readers.items import Options
from ...readers.tables.listings import names_files
from ...readers.tables.records import as_key
from ...readers.tables.rows import arrow_rows, is_arrow
from ..ledger.places import place_of
from .columns import DOCUMENTS, SPANS, Columns, Table, free_name, make_room, named
from .described import note_described
from .documents import LANGUAGE_COLUMN

_KEY_NAMES = ("file", "filename", "file_name", "path", "name", "doc_id", "document", "id")
_MOST_TABLES = 10
_SPELLINGS = "SELECT written, spelled FROM _spellings WHERE view_name = $view AND column_name = $name"
_WITHOUT_ROWS = """
    SELECT count(*), min(_old.name) FROM _documents AS _old ANTI JOIN _given ON {}
    WHERE _old.doc_id >= $first_doc_id OR _old.source_file IN (SELECT unnest($also::VARCHAR[]))
"""


class _Match(NamedTuple):
    """The stored rows that have `values` take the `rows` of a table that is keyed on `keys`."""

    table: Table
    keys: list[str]
    values: pa.Table
    rows: Numbers

    @property
    def columns(self) -> Columns:
        return dict(zip(self.values.column_names, self.values.columns, strict=True))

    @property
    def condition(self) -> str:
        return " AND ".join(f"_old.{name} = _given.{name}" for name in map(quoted, self.values.column_names))


class Metadata:
    def __init__(self, given: Any, column_names: Sequence[str], options: Options) -> None:
        self.file: File | None = None
        if is_arrow(given):
            self._origin, chunks = "The metadata", list(arrow_rows(given))
        elif isinstance(given, str | os.PathLike):
            file = self.file = File(os.fspath(given), os.path.basename(given))
            self._origin = file.label
            rows = table_rows(
                file,
                format_of(file, Options()),
                options.for_file(file.name, file.path).encoding,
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
        self._table, self._is_typed = table, chunks[0].is_typed

    def attach(self, engine: Engine, first_doc_id: int, unchanged_files: list[str], has_records: bool) -> list[str]:
        """Describe all that the table names. It came with the documents from `first_doc_id` on, and those of the
        unchanged files. Returns the columns that it gave."""
        scope = {"first_doc_id": first_doc_id, "also": unchanged_files}
        by_lower_case = {name.lower(): name for name in self._table.column_names}
        key = next((by_lower_case[name] for name in _KEY_NAMES if name in by_lower_case), self._table.column_names[0])
        is_shared = key in self._shared(engine, DOCUMENTS)
        # A column `Text` may name the texts.
        may_be_by_text = "text" in by_lower_case and key.lower() not in _KEY_NAMES[:4]
        match = self._by_name(engine, by_lower_case["text"], scope, has_records) if may_be_by_text else None
        if not match and (not is_shared or key.lower() in _KEY_NAMES):
            match = self._by_name(engine, key, scope, has_records)
        # Names that fit nothing are a mistake, and no reason to join on something else.
        if not match and (is_shared or key.lower() not in _KEY_NAMES[:-1]):
            match = self._by_values(engine, DOCUMENTS) or self._by_values(engine, SPANS)
        if not (match := match or self._by_name(engine, key, scope, has_records)):
            raise CollocError(
                f"{self._origin} names no document in its column {key!r}. "
                "Use the files' names, or a column that the documents have."
            )
        given = self._store(engine, match)
        if match.table is DOCUMENTS:
            self._hint_at_missing_rows(engine, match, scope)
        return given

    def _by_name(self, engine: Engine, key: str, scope: dict[str, Any], has_records: bool) -> _Match | None:
        given = list(map(as_key, self._table[key].to_pylist()))
        # The header is matched too: if it names a document, it is no header.
        readings = list(enumerate([key, *given], -1))
        readings += [
            (row, place_of(os.path.realpath(name))) for row, name in readings if "/" in name and "\0" not in name
        ]
        rows, names = zip(*readings, strict=True)
        keys = pa.Table.from_pydict({"row_index": to_arrow(np.array(rows)), "document_name": strings(names)})
        with engine.lent("_metadata_keys", keys):
            found = engine.table(statement("match_metadata"), **scope, has_records=has_records)
        if not len(found):
            return None
        if to_numpy(found["row_index"]).min() < 0:
            raise CollocError(f"{self._origin} has no header. Name its columns, as in --metadata-columns name,genre.")
        if repeated := _repeated(zip(given)):
            raise CollocError(f"{self._origin} has several rows for {repeated}. Keep one row to a document.")
        return _Match(DOCUMENTS, [key], found.select(["doc_id"]), to_numpy(found["row_index"]))

    def _shared(self, engine: Engine, table: Table) -> dict[str, str]:
        """The stored name of each of the table's columns that the corpus has too."""
        stored = {name.lower(): name for name in table.added_columns(engine)}
        names = {name: stored.get(free_name(name, table.reserved.split()).lower()) for name in self._table.column_names}
        return {name: column for name, column in names.items() if column}

    def _by_values(self, engine: Engine, table: Table) -> _Match | None:
        """On the finest of the shared columns that tell the rows apart. If none does, on all of them together."""
        if not (shared := self._shared(engine, table)):
            return None
        # Documents get a language unasked. A table of speakers may have theirs, and it is no key.
        if [name.lower() for name in shared] == [LANGUAGE_COLUMN] and self._table.column_names[0] not in shared:
            return None
        stored = engine.table(f"SELECT DISTINCT {', '.join(map(quoted, shared.values()))} FROM _{table.view}")
        cells = {name: list(map(as_key, self._table[name].to_pylist())) for name in shared}
        if repeated := _repeated(zip(*cells.values(), strict=True)):
            raise CollocError(f"{self._origin} has several rows for {repeated}. Keep one row to each.")
        choices: list[tuple[str, ...]] = [(name,) for name in shared if not _repeated(zip(cells[name]))]
        choices = choices or [tuple(shared)]
        pairings = {
            keys: _rows_for(engine, table, stored, {shared[name]: cells[name] for name in keys}) for keys in choices
        }
        if not (choices := [keys for keys in choices if (pairings[keys] >= 0).any()]):
            return None
        # Of two that are as fine, the later may have come from this very table.
        ages = list(table.added_columns(engine))
        keys = min(choices, key=lambda one: (-len(stored[shared[one[0]]].unique()), ages.index(shared[one[0]])))
        rows, by_first = pairings[keys], pairings[choices[0]]
        if ((rows != by_first) & (rows >= 0) & (by_first >= 0)).any():
            raise CollocError(
                f"{self._origin} gives other results by {choices[0][0]!r} than by {keys[0]!r}. "
                f"Put {keys[0]!r} first if that is its key, or else key it on the documents' names."
            )
        hint(f"{self._origin} is joined on {' and '.join(map(repr, keys))}.")
        values = stored.select([shared[name] for name in keys]).filter(to_arrow(rows >= 0))
        return _Match(table, list(keys), values, rows[rows >= 0])

    def _store(self, engine: Engine, match: _Match) -> list[str]:
        rows = self._table.drop_columns(match.keys).take(to_arrow(match.rows))
        if match.table is SPANS:
            prefix = match.values.column_names[0].partition("_")[0] + "_"
            rows = rows.rename_columns([prefix + name.removeprefix(prefix) for name in rows.column_names])
        columns = named(rows, self._is_typed, match.table)
        if values := make_room(engine, match.table, columns, self._is_typed):
            assignments = ", ".join(f"{quoted(name)} = {sql}" for name, sql in values.items())
            with engine.lent("_given", pa.Table.from_pydict(columns | match.columns)):
                changes = (
                    f"_old.{quoted(name)} IS NOT NULL AND _old.{quoted(name)} IS DISTINCT FROM {sql}"
                    for name, sql in values.items()
                )
                overwritten = (
                    f"FROM _{match.table.view} AS _old JOIN _given ON {match.condition} WHERE {' OR '.join(changes)}"
                )
                engine.holds_leftovers |= engine.value(f"SELECT EXISTS ({overwritten})")
                engine.rows(f"UPDATE _{match.table.view} AS _old SET {assignments} FROM _given WHERE {match.condition}")
                note_described(engine, match.table, values, match.values.column_names, match.condition)
        return list(values)

    def _hint_at_missing_rows(self, engine: Engine, match: _Match, scope: dict[str, Any]) -> None:
        with engine.lent("_given", match.values):
            [(missing, example)] = engine.rows(_WITHOUT_ROWS.format(match.condition), **scope)
        if missing:
            hint(f"{self._origin} has no row for {counted(missing, 'document')}, such as {example}.")


def listing_among(files: list[File], options: Options) -> File | None:
    """The one table whose text column names the other files."""
    tables = [file for file in files if FORMATS[format_of(file, Options())].is_table]
    if not 0 < len(tables) < min(len(files), _MOST_TABLES):
        return None
    listings = [
        table for table in tables if _is_listing(table, [file.name for file in files if file is not table], options)
    ]
    return listings[0] if len(listings) == 1 else None


def _is_listing(table: File, names: list[str], options: Options) -> bool:
    encoding = options.for_file(table.name, table.path).encoding
    with suppress(CollocError):
        rows = table_rows(table, format_of(table, Options()), encoding, lambda columns: "text" in columns)
        return os.path.isfile(table.path) and any(names_files(first, names) for first in islice(rows, 1))
    return False


def _repeated(rows: Iterable[tuple[str, ...]]) -> str:
    return next((", ".join(map(repr, row)) for row, uses in Counter(rows).items() if uses > 1 and all(row)), "")


def _rows_for(engine: Engine, table: Table, stored: pa.Table, keys: dict[str, list[str]]) -> Numbers:
    """The row for each stored one, or -1. A key may be as it was written, or as the corpus shows it."""
    row_of = {row: number for number, row in enumerate(zip(*keys.values(), strict=True)) if all(row)}
    written = [list(map(as_key, stored[name].to_pylist())) for name in keys]
    spellings = [dict(engine.rows(_SPELLINGS, view=table.view, name=name)) for name in keys]
    shown = [[known.get(cell, cell) for cell in cells] for cells, known in zip(written, spellings, strict=True)]
    both = zip(zip(*written, strict=True), zip(*shown, strict=True), strict=True)
    return np.array([row_of.get(one, row_of.get(other, -1)) for one, other in both], dtype=np.int64)
