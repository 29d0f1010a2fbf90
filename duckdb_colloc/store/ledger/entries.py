"""Remembers which files are in the corpus and how they were read, so that none is counted twice."""

import hashlib
import json
import os
from collections import defaultdict
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np
import pyarrow as pa

from ...arrays import strings, to_arrow
from ...database.catalog import statement
from ...database.engine import Engine
from ...readers.formats import format_of
from ...readers.inputs.archives import is_archive
from ...readers.inputs.files import COMPRESSIONS, File, printable, require_not_held
from ...readers.items import Options
from ...readers.tables.databases import digest_of, plain_name
from ...text.pipelines import name_of


@dataclass
class Entry:
    path: str
    relative_path: str
    digest: str
    # The options that the file is read with, as JSON.
    reading: str = "{}"
    first_doc_id: int = 0
    documents: int = 0
    is_whole: bool = True
    is_as_written: bool = True

    @property
    def doc_ids(self) -> range:
        return range(self.first_doc_id, self.first_doc_id + self.documents)

    @property
    def has_records(self) -> bool:
        return "id_column" in json.loads(self.reading)

    def completing(self, given: Options) -> Options:
        """The given options, with this file's own for those that are left out."""
        stored = json.loads(self.reading)
        options = replace(
            given,
            encoding=given.encoding or stored.get("encoding"),
            id_column=given.id_column or stored.get("id_column"),
        )
        if given.format not in (None, stored.get("format")):
            return options
        annotate = stored.get("annotate") if given.annotate is None and not given.tokenizer else given.annotate
        return replace(
            options,
            format=stored.get("format"),
            text_column=given.text_column or stored.get("text_column"),
            columns=given.columns or tuple(stored.get("columns", ())),
            split_on=stored.get("split_on") if given.split_on is None else given.split_on,
            annotate=annotate,
            entities=bool(annotate) and (given.entities or "entities" in stored),
            main_text="main_text" in stored if given.main_text is None else given.main_text,
        )


def reading_of(file: File | None, options: Options) -> str:
    """`file` is None for a Python object."""
    tokenizer = options.tokenizer
    kind = options.format or (None if file is None or is_archive(file) else format_of(file, options))
    values: dict[str, Any] = {
        "format": kind,
        "encoding": options.encoding,
        "text_column": options.text_column,
        "columns": options.columns,
        "tokenizer": tokenizer and getattr(tokenizer, "__qualname__", type(tokenizer).__qualname__),
        "split_on": options.split_on,
        "annotate": options.annotate and name_of(options.annotate),
        "entities": options.entities,
        "table": options.table and plain_name(options.table),
        "id_column": options.id_column,
        "main_text": options.main_text and kind in ("html", "xml", "pdf", None),
    }
    return json.dumps({name: value for name, value in values.items() if value})


class Ledger:
    def __init__(self, engine: Engine, corpus_path: Path | None) -> None:
        self._engine = engine
        self._home = os.path.dirname(os.path.realpath(corpus_path)) if corpus_path else None
        entries = [Entry(*row) for row in engine.rows(statement("known_files"))]
        self._by_path = {entry.path: entry for entry in entries}
        self._by_relative_path = {entry.relative_path: entry for entry in entries}
        self._by_name_and_content: dict[tuple[str, str], list[Entry]] = defaultdict(list)
        for entry in entries:
            self._by_name_and_content[os.path.basename(entry.path), entry.digest].append(entry)
        self._folders: dict[str, tuple[str, str]] = {}

    def describe(self, file: File, table: str | None) -> Entry | None:
        """None for a stream, which cannot be read twice and is never the same one."""
        if file.path == "-" or not os.path.isfile(file.path):
            return None
        if table:
            real, relative = (os.path.join(path, plain_name(table)) for path in self._paths(file.path))
            return Entry(real, relative, digest_of(file, table))
        require_not_held(file)
        # hashlib.file_digest clears a large buffer for each file, and takes half as long again on many small ones.
        digest = hashlib.sha256()
        # A file that cannot be opened is its reader's to refuse.
        with suppress(OSError), open(file.path, "rb", buffering=0) as content:
            while chunk := content.read(1 << 16):
                digest.update(chunk)
        return Entry(*self._paths(file.path), digest.hexdigest())

    def earlier(self, entries: Sequence[Entry]) -> list[Entry | None]:
        """What the corpus holds of each file. No two files get the same answer, and the surest match comes first."""
        found: list[Entry | None] = [None] * len(entries)
        claimed: set[int] = set()
        for candidates in (self._at_the_same_path, self._moved_with_the_corpus, self._moved_alone):
            for place, entry in enumerate(entries):
                if not found[place] and (free := [old for old in candidates(entry) if old.first_doc_id not in claimed]):
                    found[place] = free[0]
                    claimed.add(free[0].first_doc_id)
        return found

    def has_records_after(self, entry: Entry) -> bool:
        return any(one.first_doc_id > entry.first_doc_id and one.has_records for one in self._by_path.values())

    def paths_under(self, path: str) -> list[str]:
        """The stored paths of the files at or below `path`, also if they were moved with the corpus file."""
        return self._paths_by_ancestor.get(printable(os.path.realpath(path)), [])

    def paths_of_files(self) -> set[str]:
        """But for files of records, which may go once they are read."""
        return {path for path, entry in self._by_path.items() if not entry.has_records}

    def record(self, entries: list[Entry]) -> None:
        names = ("path", "relative_path", "digest", "reading")
        texts = [strings(getattr(entry, name) for entry in entries) for name in names]
        numbers = np.array([(entry.first_doc_id, entry.documents) for entry in entries], dtype=np.int64).reshape(-1, 2)
        table = pa.table([*texts, to_arrow(numbers[:, 0]), to_arrow(numbers[:, 1])], names=list("abcdef"))
        with self._engine.streamed("_new_files", table.to_batches()):
            self._engine.rows("INSERT INTO _files SELECT * FROM _new_files")

    def forget(self, paths: list[str]) -> None:
        self._engine.rows("DELETE FROM _files WHERE path IN (SELECT unnest($paths::VARCHAR[]))", paths=paths)

    def follow(self, moves: list[tuple[Entry, Entry]]) -> None:
        """Store the present paths of files, each given as it was and as it is."""
        rows = [
            {"old_path": old.path, "path": new.path, "relative_path": new.relative_path}
            for old, new in moves
            if (old.path, old.relative_path) != (new.path, new.relative_path)
        ]
        if rows:
            with self._engine.lent("_moves", pa.Table.from_pylist(rows)):
                self._engine.script(statement("move_files"))

    @cached_property
    def _paths_by_ancestor(self) -> dict[str, list[str]]:
        paths: dict[str, list[str]] = defaultdict(list)
        for entry in self._by_path.values():
            beside = os.path.normpath(os.path.join(self._home or "", entry.relative_path))
            has_moved = beside != entry.path and (os.path.exists(beside) or not os.path.exists(entry.path))
            places = [entry.path, beside] if has_moved else [entry.path]
            for ancestor in {str(folder) for place in places for folder in (place, *Path(place).parents)}:
                paths[ancestor].append(entry.path)
        return paths

    def _at_the_same_path(self, entry: Entry) -> list[Entry]:
        return [self._by_path[entry.path]] if entry.path in self._by_path else []

    def _moved_with_the_corpus(self, entry: Entry) -> list[Entry]:
        known = self._by_relative_path.get(entry.relative_path)
        return [known] if known and (known.digest == entry.digest or not os.path.exists(known.path)) else []

    def _moved_alone(self, entry: Entry) -> list[Entry]:
        """Into another folder, or into or out of compression."""
        plain = entry.path.removesuffix(File(entry.path, "").compression)
        packings = [self._by_path[plain + ending] for ending in ("", *COMPRESSIONS) if plain + ending in self._by_path]
        twins = self._by_name_and_content.get((os.path.basename(entry.path), entry.digest), [])
        return [known for known in [*twins, *packings] if not os.path.exists(known.path)]

    def _paths(self, path: str) -> tuple[str, str]:
        """The real path, and the same from the corpus file's folder. Each folder is resolved once."""
        folder, name = os.path.split(os.path.realpath(path) if os.path.islink(path) else path)
        if folder not in self._folders:
            real = os.path.realpath(folder)
            is_comparable = self._home and os.path.splitdrive(real)[0] == os.path.splitdrive(self._home)[0]
            self._folders[folder] = real, os.path.relpath(real, self._home) if is_comparable else real
        real, relative = self._folders[folder]
        return printable(os.path.join(real, name)), printable(os.path.join(relative, name))
