"""One ingest: decide what to read, read it, and write it in one transaction."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import ExitStack, closing
from functools import cache
from itertools import chain, groupby
from pathlib import Path
from typing import Any

import pyarrow as pa

from ..database.engine import Engine
from ..database.opening import setting
from ..errors import CollocError
from ..output.terminal import hint, progress
from ..readers.inputs.archives import unpacked
from ..readers.inputs.files import File
from ..readers.items import Counts, Item, Options
from ..readers.prose.annotating import annotated
from ..readers.reading import read_file, read_object
from ..text import pipelines
from .ledger.entries import Ledger
from .ledger.plan import Step, plan, report
from .ledger.screening import Screening, screen_all
from .replacement import replacing
from .staging.batches import Staging
from .tables.documents import Documents
from .tables.imported import has_imported_counts, recount, write_counts
from .tables.metadata import Metadata
from .tables.tokens import write_tokens


class Ingest:
    def __init__(
        self,
        engine: Engine,
        corpus_path: Path | None,
        spill_folder: str | None,
        options: Options,
        skips_bad: bool,
        needs_words: bool,
    ) -> None:
        if options.entities and not options.annotate:
            raise CollocError("--entities needs a spaCy pipeline. Name one, as in --annotate en_core_web_sm.")
        self._engine, self._corpus_path, self._options, self._skips_bad = engine, corpus_path, options, skips_bad
        self._spill_folder = spill_folder or (str(corpus_path.parent) if corpus_path else None)
        self._screening: Screening | None = None
        self._label = ""
        self._needs_words = needs_words
        self._pipeline = cache(pipelines.load)

    def run(self, paths: Sequence[str], objects: Sequence[Any], metadata: Metadata | None, skip: list[str]) -> pa.Table:
        """`skip` has files that are not text to ingest, though a folder may hold them."""
        engine = self._engine
        with engine.transaction(), ExitStack() as stack:
            ledger = Ledger(engine, self._corpus_path)
            steps = plan(paths, skip, self._corpus_path, self._options, ledger)
            if self._options.annotate and (objects or any(step.action != "unchanged" for step in steps)):
                # A missing model is better known before the files are read.
                self._pipeline(self._options.annotate, self._options.entities)
            documents = None
            if self._skips_bad:
                documents = Documents(engine)
                self._screening = stack.enter_context(closing(Screening(self._spill_folder, documents.first_id)))
                screen_all(steps, self._screening)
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
        return report(steps)

    def _add(self, steps: list[Step], documents: Documents) -> None:
        engine = self._engine
        engine.task = "Reading"
        cores = setting(engine.connection, "threads")
        with closing(Staging(self._spill_folder, cores)) as staging:
            for (model, entities), alike in groupby(steps, lambda step: (step.options.annotate, step.options.entities)):
                items = chain.from_iterable(self._read(step, documents) for step in alike)
                if model:
                    self._annotate(items, self._pipeline(model, entities), entities, staging, documents)
                else:
                    self._stage(items, staging)
            staging.finish()
            documents.flush()
            if self._options.split_on and not documents.has_headings:
                hint("--split-on matched no line of a text. It is a regular expression; (?i) in front ignores case.")
            if "lemma" not in staging.annotation_types and staging.token_count and (model := documents.last_model()):
                hint(f"The new text has no lemmas or tags, as the rest has. To add them, give --annotate {model}.")
            self._write(staging, steps)

    def _stage(self, items: Iterable[Item], staging: Staging) -> None:
        for item in items:
            if isinstance(item, Counts):
                write_counts(self._engine, item)
            else:
                staging.add(item)
            progress.show(f"Read {staging.token_count:,} tokens, now in {self._label}")

    def _annotate(
        self, items: Iterable[Item], pipeline: Any, entities: bool, staging: Staging, documents: Documents
    ) -> None:
        first_id, tokens = documents.next_id, 0
        with closing(annotated(items, pipeline, staging.cores, entities)) as batches:
            for batch in batches:
                staging.add(batch)
                tokens += len(batch.indices)
                progress.show(f"Annotated {tokens:,} tokens, now in {self._label}")
        documents.note_model(first_id, f"{pipelines.name_of(pipeline)} {pipeline.meta['version']}")

    def _write(self, staging: Staging, steps: list[Step]) -> None:
        engine = self._engine
        if has_imported_counts(engine):
            if staging.token_count or engine.value("SELECT EXISTS (FROM _tokens)"):
                counts = engine.value("SELECT name FROM _documents SEMI JOIN _imported USING (doc_id) LIMIT 1")
                raise CollocError(f"A corpus holds either text or counts, and {counts} has counts. Use two corpora.")
            recount(engine)
        elif staging.token_count:
            write_tokens(engine, staging)
        elif self._needs_words and (
            not engine.value("SELECT EXISTS (FROM _words)") or len(steps) == 1 and not steps[0].earlier
        ):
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
