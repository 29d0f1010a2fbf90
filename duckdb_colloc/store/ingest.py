"""One ingest: decide what to read, read it, and write it in one transaction."""

import os
from collections.abc import Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
import pyarrow as pa

from ..arrays import strings, to_arrow
from ..engine import Engine
from ..errors import CollocError
from ..readers.files import File, find_files, printable
from ..readers.formats import read_file, read_object
from ..readers.items import Counts, Item, Options
from ..terminal import progress
from .documents import Documents
from .imported import has_imported_counts, recount, write_counts
from .ledger import Entry, Ledger
from .metadata import Metadata
from .removal import remove_listed
from .staging import Staging
from .tokens import write_tokens


@dataclass
class _Step:
    """What happens to one file or Python object."""

    content: Any
    action: str = "added"
    entry: Entry | None = None
    earlier: Entry | None = None
    documents: int = 0

    @property
    def label(self) -> str:
        return printable(self.content.label) if isinstance(self.content, File) else type(self.content).__name__


class Ingest:
    def __init__(self, engine: Engine, corpus_path: Path | None, spill_folder: str | None, options: Options) -> None:
        self._engine, self._corpus_path, self._options = engine, corpus_path, options
        self._spill_folder = spill_folder or (str(corpus_path.parent) if corpus_path else None)

    def run(self, paths: Sequence[str], objects: Sequence[Any], metadata: Metadata | None, skip: list[str]) -> pa.Table:
        """`skip` has files that are not text to ingest, though a folder may hold them."""
        engine = self._engine
        with engine.transaction():
            ledger = Ledger(engine, self._corpus_path)
            steps = [*self._plan(paths, skip, ledger), *map(_Step, objects)]
            self._remove_replaced(steps)
            documents = Documents(engine)
            if new := [step for step in steps if step.action != "unchanged"]:
                self._add(new, documents)
            if entries := [step.entry for step in new if step.entry and step.documents]:
                ledger.record(entries)
            if metadata:
                unchanged = [step.earlier.path for step in steps if step.earlier and step.action == "unchanged"]
                metadata.attach(engine, documents.first_id if steps else 0, unchanged)
        return pa.table(
            {
                "input": strings(step.label for step in steps),
                "action": strings(step.action for step in steps),
                "documents": to_arrow(np.array([step.documents for step in steps], dtype=np.int64)),
            }
        )

    def _plan(self, paths: Sequence[str], skip: list[str], ledger: Ledger) -> Iterator[_Step]:
        own_files = [f"{self._corpus_path}{ending}" for ending in ("", ".wal")] if self._corpus_path else []
        seen = {printable(os.path.realpath(path)) for path in [*own_files, *skip]}
        for path in paths:
            files = find_files(path)
            if len(files) == 1 and os.path.realpath(files[0].path) in map(os.path.realpath, own_files):
                raise CollocError(f"{path} holds only the corpus file itself. Name some text to ingest.")
            for file in files:
                progress.show(f"Checking {file.label}")
                if file.path.endswith(".wal") and os.path.realpath(file.path) in seen:
                    continue
                if (entry := ledger.describe(file, self._options)) is None:
                    yield _Step(file)
                elif entry.path not in seen:
                    seen.add(entry.path)
                    earlier = ledger.earlier(entry)
                    yield _Step(file, self._action(entry, earlier), entry, earlier)

    def _action(self, entry: Entry, earlier: Entry | None) -> str:
        if earlier is None:
            return "added"
        # Two tokenizers of one name may differ.
        is_same = earlier.is_whole and earlier.fingerprint == entry.fingerprint and not self._options.tokenizer
        return "unchanged" if is_same else "replaced"

    def _remove_replaced(self, steps: list[_Step]) -> None:
        if replaced := [step.earlier for step in steps if step.earlier and step.action == "replaced"]:
            self._engine.rows(
                "CREATE TEMP TABLE _removed AS SELECT unnest(range(first, first + documents)) AS doc_id "
                "FROM (SELECT unnest($firsts) AS first, unnest($documents) AS documents)",
                firsts=[entry.first_doc_id for entry in replaced],
                documents=[entry.documents for entry in replaced],
            )
            remove_listed(self._engine, recounts_later=True)

    def _add(self, steps: list[_Step], documents: Documents) -> None:
        engine = self._engine
        engine.task = "Reading"
        with closing(Staging(self._spill_folder, engine.value("SELECT current_setting('threads')"))) as staging:
            for step in steps:
                label = step.label
                for item in self._read(step, documents):
                    if isinstance(item, Counts):
                        write_counts(engine, item)
                    else:
                        staging.add(item)
                    progress.show(f"Read {staging.token_count:,} tokens, now in {label}")
            staging.finish()
            documents.flush()
            if has_imported_counts(engine):
                if staging.token_count or engine.value("SELECT EXISTS (FROM _tokens)"):
                    raise CollocError("A corpus holds either text or counts without text. Use one file for each.")
                recount(engine)
            elif staging.token_count:
                write_tokens(engine, staging)
            elif not engine.value("SELECT EXISTS (FROM _words)") or len(steps) == 1 and not steps[0].earlier:
                where = steps[0].label if len(steps) == 1 and isinstance(steps[0].content, File) else "The input"
                raise CollocError(f"{where} is empty: it has no words. Name some text to ingest.")

    def _read(self, step: _Step, documents: Documents) -> Iterator[Item]:
        first_id = documents.next_id
        documents.source_file = step.entry.path if step.entry else ""
        if isinstance(step.content, File):
            yield from read_file(step.content, self._options, documents)
        else:
            yield from read_object(step.content, first_id, self._options, documents)
        step.documents = documents.next_id - first_id
        if step.entry:
            step.entry.first_doc_id, step.entry.documents = first_id, step.documents
