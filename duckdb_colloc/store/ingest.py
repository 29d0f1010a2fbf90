"""One ingest: decide what to read, read it, and write it in one transaction."""

from collections.abc import Iterator, Sequence
from contextlib import ExitStack, closing
from itertools import chain, groupby
from pathlib import Path
from typing import Any

import numpy as np
import pyarrow as pa

from ..arrays import strings, to_arrow
from ..database.engine import Engine
from ..database.opening import setting
from ..errors import CollocError
from ..readers.annotating import annotated
from ..readers.archives import unpacked
from ..readers.files import File
from ..readers.items import Counts, Item, Options
from ..readers.reading import read_file, read_object
from ..terminal import hint, progress
from ..text import pipelines
from .documents import Documents
from .imported import has_imported_counts, recount, write_counts
from .ledger import Ledger
from .metadata import Metadata
from .plan import Step, plan
from .replacement import replacing
from .screening import Screening
from .staging import Staging
from .tokens import write_tokens


class Ingest:
    def __init__(
        self, engine: Engine, corpus_path: Path | None, spill_folder: str | None, options: Options, skips_bad: bool
    ) -> None:
        self._engine, self._corpus_path, self._options, self._skips_bad = engine, corpus_path, options, skips_bad
        self._spill_folder = spill_folder or (str(corpus_path.parent) if corpus_path else None)
        self._screening: Screening | None = None
        self._label = ""

    def run(self, paths: Sequence[str], objects: Sequence[Any], metadata: Metadata | None, skip: list[str]) -> pa.Table:
        """`skip` has files that are not text to ingest, though a folder may hold them."""
        engine = self._engine
        with engine.transaction(), ExitStack() as stack:
            ledger = Ledger(engine, self._corpus_path)
            steps = plan(paths, skip, self._corpus_path, self._options, ledger)
            documents = None
            if self._skips_bad:
                documents = Documents(engine)
                self._screening = stack.enter_context(closing(Screening(self._spill_folder, documents.first_id)))
                _screen(steps, self._screening)
            steps += [Step(content, self._options) for content in objects]
            ledger.follow([(step.earlier, step.entry) for step in steps if step.earlier and step.entry])
            with replacing(engine, steps):
                documents = documents or Documents(engine)
                if new := [step for step in steps if step.action in ("added", "replaced")]:
                    self._add(new, documents)
            if entries := [step.entry for step in new if step.entry and step.documents]:
                ledger.record(entries)
            if metadata:
                unchanged = [step.entry.path for step in steps if step.entry and step.action == "unchanged"]
                metadata.attach(engine, documents.first_id if steps else 0, unchanged)
        return _report(steps)

    def _add(self, steps: list[Step], documents: Documents) -> None:
        engine = self._engine
        engine.task = "Reading"
        cores = setting(engine.connection, "threads")
        with closing(Staging(self._spill_folder, cores)) as staging, ExitStack() as stack:
            for model, alike in groupby(steps, key=lambda step: step.options.annotate):
                items = chain.from_iterable(self._read(step, documents) for step in alike)
                first_id, tokens = documents.next_id, 0
                if model:
                    progress.show("Loading spaCy")
                    pipeline = pipelines.load(model)
                    for batch in stack.enter_context(closing(annotated(items, pipeline, cores))):
                        staging.add(batch)
                        tokens += len(batch.indices)
                        progress.show(f"Annotated {tokens:,} tokens, now in {self._label}")
                    documents.note_model(first_id, f"{pipelines.name_of(pipeline)} {pipeline.meta['version']}")
                    continue
                for item in items:
                    if isinstance(item, Counts):
                        write_counts(engine, item)
                    else:
                        staging.add(item)
                    progress.show(f"Read {staging.token_count:,} tokens, now in {self._label}")
            staging.finish()
            documents.flush()
            if self._options.split_on and not documents.has_headings:
                hint("--split-on matched no line of a text. It is a regular expression; (?i) in front ignores case.")
            self._write(staging, steps)

    def _write(self, staging: Staging, steps: list[Step]) -> None:
        engine = self._engine
        if has_imported_counts(engine):
            if staging.token_count or engine.value("SELECT EXISTS (FROM _tokens)"):
                counts = engine.value("SELECT name FROM _documents SEMI JOIN _imported USING (doc_id) LIMIT 1")
                raise CollocError(f"A corpus holds either text or counts, and {counts} has counts. Use two corpora.")
            recount(engine)
        elif staging.token_count:
            write_tokens(engine, staging)
        elif not engine.value("SELECT EXISTS (FROM _words)") or len(steps) == 1 and not steps[0].earlier:
            where = steps[0].label if len(steps) == 1 and isinstance(steps[0].content, File) else "The input"
            raise CollocError(f"{where} is empty: it has no words. Name some text to ingest.")

    def _read(self, step: Step, documents: Documents) -> Iterator[Item]:
        first_id, self._label = documents.next_id, step.label
        documents.source_file = step.entry.path if step.entry else ""
        if not isinstance(step.content, File):
            yield from read_object(step.content, first_id, step.options, documents)
        elif self._screening:
            yield from self._screening.replay(step, documents)
        else:
            for file in unpacked(step.content):
                self._label = file.label
                yield from read_file(file, step.options, documents)
        step.documents = documents.next_id - first_id
        if step.entry:
            step.entry.first_doc_id, step.entry.documents = first_id, step.documents


def _screen(steps: list[Step], screening: Screening) -> None:
    for step in steps:
        if step.action != "unchanged":
            screening.screen(step)
            if step.left_out and step.entry:
                # An archive that is not all there must not pass for unchanged next time.
                step.entry.digest = ""
    problems = [problem for step in steps for _, problem in step.left_out]
    if steps and all(step.action == "left out" for step in steps):
        raise CollocError(f"No file can be read. {problems[0]}")
    for problem in problems:
        hint(f"Left out: {problem}")


def _report(steps: list[Step]) -> pa.Table:
    rows = []
    for step in steps:
        if step.action != "left out":
            rows.append((step.label, step.action, step.documents))
        rows += [(label, "left out", 0) for label, _ in step.left_out]
    return pa.table(
        {
            "input": strings(label for label, _, _ in rows),
            "action": strings(action for _, action, _ in rows),
            "documents": to_arrow(np.array([documents for _, _, documents in rows], dtype=np.int64)),
        }
    )
