"""Remembers which files are in the corpus, so that none is counted twice."""

import hashlib
import os
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pyarrow as pa

from ..arrays import strings, to_arrow
from ..catalog import statement
from ..engine import Engine
from ..readers.files import File, printable
from ..readers.formats import format_of
from ..readers.items import Options


@dataclass
class Entry:
    path: str
    relative_path: str
    fingerprint: str
    first_doc_id: int = 0
    documents: int = 0
    is_whole: bool = True


class Ledger:
    def __init__(self, engine: Engine, corpus_path: Path | None) -> None:
        self._engine = engine
        self._home = os.path.dirname(os.path.realpath(corpus_path)) if corpus_path else None
        entries = [Entry(*row) for row in engine.rows(statement("known_files"))]
        self._by_path = {entry.path: entry for entry in entries}
        self._by_relative_path = {entry.relative_path: entry for entry in entries}
        self._folders: dict[str, tuple[str, str]] = {}

    def describe(self, file: File, options: Options) -> Entry | None:
        """None for a stream, which cannot be read twice and is never the same one."""
        if file.path == "-" or not os.path.isfile(file.path):
            return None
        digest = hashlib.sha256()
        with open(file.path, "rb", buffering=0) as content:
            while chunk := content.read(1 << 16):
                digest.update(chunk)
        kind = format_of(file, options)
        reading = [kind, options.format or kind, options.encoding or "", options.text_column or "", *options.columns]
        if options.tokenizer:
            reading.append(getattr(options.tokenizer, "__qualname__", type(options.tokenizer).__qualname__))
        return Entry(*self._paths(file.path), " ".join([digest.hexdigest(), *reading]))

    def earlier(self, entry: Entry) -> Entry | None:
        if known := self._by_path.get(entry.path):
            return known
        # The corpus file and its texts may have been moved or copied together.
        known = self._by_relative_path.get(entry.relative_path)
        if known and (known.fingerprint[:64] == entry.fingerprint[:64] or not os.path.exists(known.path)):
            return known
        return None

    def record(self, entries: list[Entry]) -> None:
        texts = [
            strings(getattr(entry, name) for entry in entries) for name in ("path", "relative_path", "fingerprint")
        ]
        numbers = np.array([(entry.first_doc_id, entry.documents) for entry in entries], dtype=np.int64).reshape(-1, 2)
        table = pa.table([*texts, to_arrow(numbers[:, 0]), to_arrow(numbers[:, 1])], names=list("abcde"))
        with self._engine.streamed("_new_files", table.to_batches()):
            self._engine.rows("INSERT INTO _files SELECT * FROM _new_files")

    def _paths(self, path: str) -> tuple[str, str]:
        """The real path, and the same from the corpus file's folder. Each folder is resolved once."""
        folder, name = os.path.split(os.path.realpath(path) if os.path.islink(path) else path)
        if folder not in self._folders:
            real = os.path.realpath(folder)
            is_comparable = self._home and os.path.splitdrive(real)[0] == os.path.splitdrive(self._home)[0]
            self._folders[folder] = real, os.path.relpath(real, self._home) if is_comparable else real
        real, relative = self._folders[folder]
        return printable(os.path.join(real, name)), printable(os.path.join(relative, name))
