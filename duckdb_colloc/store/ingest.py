"""One ingest: decide what to read, read it, and write it in one transaction."""

from collections.abc import Iterator, Sequence
from contextlib import closing
from pathlib import Path
from typing import Any

import numpy as np
import pyarrow as pa

from ..arrays import strings, to_arrow
from ..database.engine import Engine
from ..database.opening import setting
from ..errors import CollocError
from ..readers.files import File
from ..readers.items import Counts, Item, Options
from ..readers.reading import read_file, read_object
from ..terminal import progress
from .documents import Documents
from .imported import has_imported_counts, recount, write_counts
from .ledger import Ledger
from .metadata import Metadata
from .plan import Step, plan
from .replacement import replacing
from .staging import Staging
from .tokens import write_tokens


class Ingest:
    def __init__(self, engine: Engine, corpus_path: Path | None, spill_folder: str | None, options: Options) -> None:
        self._engine, self._corpus_path, self._options = engine, corpus_path, options
        self._spill_folder = spill_folder or (str(corpus_path.parent) if corpus_path else None)

    def run(self, paths: Sequence[str], objects: Sequence[Any], metadata: Metadata | None, skip: list[str]) -> pa.Table:
        """`skip` has files that are not text to ingest, though a folder may hold them."""
        engine = self._engine
        with engine.transaction():
            ledger = Ledger(engine, self._corpus_path)
            steps = plan(paths, skip, self._corpus_path, self._options, ledger)
            steps += [Step(content, self._options) for content in objects]
            kept = [(step.earlier, step.entry) for step in steps if step.earlier and step.entry]
            ledger.follow(kept)
            with replacing(engine, steps):
                documents = Documents(engine)
                if new := [step for step in steps if step.action != "unchanged"]:
                    self._add(new, documents)
            if entries := [step.entry for step in new if step.entry and step.documents]:
                ledger.record(entries)
            if metadata:
                unchanged = [step.entry.path for step in steps if step.entry and step.action == "unchanged"]
                metadata.attach(engine, documents.first_id if steps else 0, unchanged)
        return pa.table(
            {
                "input": strings(step.label for step in steps),
                "action": strings(step.action for step in steps),
                "documents": to_arrow(np.array([step.documents for step in steps], dtype=np.int64)),
            }
        )

    def _add(self, steps: list[Step], documents: Documents) -> None:
        engine = self._engine
        engine.task = "Reading"
        with closing(Staging(self._spill_folder, setting(engine.connection, "threads"))) as staging:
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
                    counts = engine.value("SELECT name FROM _documents SEMI JOIN _imported USING (doc_id) LIMIT 1")
                    raise CollocError(
                        f"A corpus holds either text or counts, and {counts} has counts. Use two corpora."
                    )
                recount(engine)
            elif staging.token_count:
                write_tokens(engine, staging)
            elif not engine.value("SELECT EXISTS (FROM _words)") or len(steps) == 1 and not steps[0].earlier:
                where = steps[0].label if len(steps) == 1 and isinstance(steps[0].content, File) else "The input"
                raise CollocError(f"{where} is empty: it has no words. Name some text to ingest.")

    def _read(self, step: Step, documents: Documents) -> Iterator[Item]:
        first_id = documents.next_id
        documents.source_file = step.entry.path if step.entry else ""
        if isinstance(step.content, File):
            yield from read_file(step.content, step.options, documents)
        else:
            yield from read_object(step.content, first_id, step.options, documents)
        step.documents = documents.next_id - first_id
        if step.entry:
            step.entry.first_doc_id, step.entry.documents = first_id, step.documents
