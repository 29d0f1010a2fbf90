"""One ingest: decide what to read, read it, and write it as one change."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import AbstractContextManager, ExitStack, closing, contextmanager
from functools import cache
from itertools import chain, groupby
from pathlib import Path
from typing import Any

import duckdb
import pyarrow as pa

from ..database.catalog import statement
from ..database.engine import Engine
from ..database.failures import plain_errors
from ..database.opening import setting
from ..errors import CollocError
from ..output.terminal import counted, hint, progress
from ..readers.inputs.files import File, printable
from ..readers.items import LEMMAS, Counts, Item, Options
from ..readers.markup.includes import files_in
from ..readers.prose.annotating import Suitability, annotated
from ..readers.reading import read_file, read_object
from ..readers.tables.rows import CHUNK_ROWS
from ..text import pipelines
from .aligning.files import pair_files
from .aligning.settling import settle_alignments
from .annotating import annotate_the_rest, ask_for_lemmas, fill_in_lemmas
from .annotation import inherit_annotation, last_model, settle_annotation
from .edits import recognise_moved, require_related
from .ledger.entries import Ledger
from .ledger.history import hint_at_lost_files, record_ingest
from .ledger.keeping import follow_moves, has_news, name_apart
from .ledger.plan import KEPT_OUT, READ_AGAIN, Step, decide, find_steps, give_names, report
from .ledger.screening import Screening, screen_all
from .records import keep_latest_records, require_id_column
from .recutting import recut_stale
from .replacement import replacing
from .rereading import Rereading, take_out_tokens
from .returns import comparing
from .staging.batches import Staging
from .staging.spool import Spool
from .tables.caches import refresh
from .tables.documents import Documents
from .tables.emptied import drop_emptied_annotations, empty_annotations
from .tables.gaps import hint_at_gaps
from .tables.imported import has_imported_counts, recount, write_counts
from .tables.languages import settle_case, settle_languages, state_language
from .tables.metadata import Metadata, listing_among
from .tables.tokens import write_tokens
from .tables.types import infer_types, restore_text


class Ingest:
    def __init__(
        self,
        engine: Engine,
        corpus_path: Path | None,
        spill_folder: str | None,
        options: Options,
        skips_bad: bool,
        is_for_one_question: bool,
        may_replace: bool,
        writing: Callable[[], AbstractContextManager[Engine]],
    ) -> None:
        """`engine` reads the corpus as it is, and `writing` lends the one that changes it."""
        self._engine, self._corpus_path, self._options, self._skips_bad = engine, corpus_path, options, skips_bad
        self._spill_folder, self._may_replace, self._writing = spill_folder, may_replace, writing
        self._screening: Screening | None = None
        self._label = ""
        self._is_for_one_question = is_for_one_question
        self._pipeline = cache(pipelines.load)
        self._rereading = Rereading(self._spill_folder, self._pipeline)
        # The label and the documents of each new file.
        self._files: list[tuple[str, range]] = []
        self._model_versions: dict[str, str] = {}

    def run(
        self,
        paths: Sequence[str],
        objects: Sequence[Any],
        metadata: Metadata | None,
        skip: list[str],
        date_order: str | None,
    ) -> pa.Table:
        """`skip` has files that are not text to ingest, though a folder may hold them."""
        engine = self._engine
        with ExitStack() as stack:
            objects = [stack.enter_context(self._detached(content)) for content in objects]
            stack.enter_context(closing(self._rereading))
            ledger = Ledger(engine, self._corpus_path, paths)
            steps = find_steps(paths, skip, self._corpus_path, self._options, ledger)
            files = [] if metadata or self._options.text_column else [step.content for step in steps]
            if listing := listing_among(files, self._options):
                hint(f"{listing.label} names the other files, so it is taken for their metadata.")
                metadata = Metadata(listing.path, (), self._options.for_file(listing.name, listing.path))
                steps = [step for step in steps if step.content is not listing]
            self._plan(steps, paths, ledger)
            if not (objects or metadata or date_order or has_news(steps, ledger)):
                return report(steps)
            engine = self._engine = stack.enter_context(self._writing())
            stack.enter_context(engine.change())
            if self._options.pipeline and (
                objects or any(step.action not in ("unchanged", KEPT_OUT) for step in steps)
            ):
                # A missing model is better known before the files are read.
                self._pipeline(self._options.pipeline, self._options.entities, False)
            from_objects = [Step(content, self._options) for content in objects]
            inherit_annotation(engine, steps + from_objects)
            again = self._rereading.check(steps)
            documents = None
            if self._skips_bad:
                documents = Documents(engine)
                self._screening = stack.enter_context(closing(Screening(self._spill_folder, documents.first_id)))
                screen_all(steps, self._screening)
            steps += from_objects
            follow_moves(engine, steps)
            empty_before = empty_annotations(engine)
            [(_, last_position)] = engine.rows(statement("last_token"))
            new = [step for step in steps if step.action in ("added", "replaced")]
            if changes_metadata := bool(again or new or metadata or date_order):
                restore_text(engine)
            with ExitStack() as replacement:
                with comparing(engine, steps, ledger, self._may_replace):
                    replacement.enter_context(replacing(engine, steps))
                    documents = documents or Documents(engine)
                    if again:
                        take_out_tokens(engine, again)
                    if again or new:
                        self._add(again + new, documents)
                name_apart(engine, new)
            require_id_column(engine, new, ledger)
            described = []
            if metadata:
                unchanged = [
                    step.entry.path for step in steps if step.entry and step.action in ("unchanged", READ_AGAIN)
                ]
                has_records = any(step.options.id_column for step in steps)
                described = metadata.attach(engine, documents.first_id if steps else 0, unchanged, has_records)
            self._state_languages(again + new, steps if metadata else [])
            if new:
                replaced = [step.entry.path for step in new if step.entry and step.action == "replaced"]
                hint_at_gaps(engine, documents.first_id, replaced, described)
            keep_latest_records(engine, new, ledger, self._may_replace)
            if changes_metadata:
                infer_types(engine, date_order)
            has_changed = self._follow_languages(again + new, last_position)
            settle_alignments(engine, links_words=not self._is_for_one_question)
            if engine.holds_leftovers:
                drop_emptied_annotations(engine, empty_before)
            if has_changed and not has_imported_counts(engine):
                refresh(engine, self._spill_folder, last_position, stores_pairs=not self._is_for_one_question)
            if not self._is_for_one_question:
                record_ingest(engine, steps, (metadata.file or True) if metadata else False, self._model_versions)
                engine.script(statement("forget_superseded"))
        return report(steps)

    def _state_languages(self, read: list[Step], described: list[Step]) -> None:
        """--language comes before any metadata, also that which is given for an unchanged file."""
        for options, doc_ids in _alike(read):
            if options.language:
                state_language(self._engine, doc_ids, options.language)
        for step in described if self._options.language else ():
            if step.earlier and step.action == "unchanged":
                state_language(self._engine, step.earlier.doc_ids, self._options.language)

    def _follow_languages(self, read: list[Step], last_position: int) -> bool:
        """Metadata may tell a language after its text was cut. Returns whether any tokens may have changed."""
        engine = self._engine
        if not ((is_restated := settle_languages(engine)) or read):
            return False
        if settle_case(engine):
            engine.script(statement("forget_pairs"))
        if (options := self._options).pipeline and self._model_versions:
            pipeline = self._pipeline(options.pipeline, options.entities, options.skips_parser)
            annotate_the_rest(engine, pipeline, options, self._spill_folder)
        recut_stale(engine, self._spill_folder, last_position, self._is_for_one_question)
        fill_in_lemmas(engine, anew=is_restated, are_asked_for=self._options.annotate == LEMMAS)
        return True

    def _plan(self, steps: list[Step], paths: Sequence[str], ledger: Ledger) -> None:
        require_related(self._engine, steps, self._may_replace, self._skips_bad)
        recognise_moved(self._engine, steps, ledger, self._may_replace, self._skips_bad)
        give_names(self._engine, steps, ledger)
        decide(steps, ledger, self._may_replace)
        pair_files(self._engine, steps)
        hint_at_lost_files(paths, steps, ledger)

    @contextmanager
    def _detached(self, content: Any) -> Iterator[Any]:
        """A relation may be on the corpus's own connection, which cannot write while it is read. It waits on disk."""
        if not isinstance(content, duckdb.DuckDBPyRelation):
            yield content
            return
        with plain_errors(), closing(Spool[pa.RecordBatch](self._spill_folder)) as spool:
            for batch in (reader := content.to_arrow_reader(CHUNK_ROWS)):
                spool.append(batch)
            yield pa.RecordBatchReader.from_batches(reader.schema, spool.read())

    def _add(self, steps: list[Step], documents: Documents) -> None:
        engine = self._engine
        engine.task = "Reading"
        with closing(Staging(self._spill_folder, setting(engine.connection, "threads"))) as staging:
            for (model, *_), group in groupby(steps, _annotation_of):
                alike = list(group)
                items = chain.from_iterable(self._read(step, documents) for step in alike)
                if model:
                    settle_annotation(alike, self._annotate(items, alike[0].options, staging, documents))
                else:
                    self._stage(items, staging)
                    settle_annotation(alike, None)
            staging.finish()
            documents.flush()
            if documents.next_id > documents.first_id:
                self._warn(staging, documents)
            self._write(staging, steps)
        for options, doc_ids in _alike(steps):
            if options.annotate == LEMMAS and staging.token_count:
                ask_for_lemmas(engine, doc_ids)
        documents.name_empty_files(self._files)

    def _warn(self, staging: Staging, documents: Documents) -> None:
        if self._options.split_on and not documents.has_headings:
            hint("--split-on matched no line of a text. It is a regular expression; (?i) in front ignores case.")
        lacks_lemmas = staging.token_count and "lemma" not in staging.annotation_types
        if lacks_lemmas and self._options.annotate is None and (model := last_model(self._engine)) not in ("", LEMMAS):
            hint(f"The new text has no lemmas or tags, as the rest has. Add them with `annotate DB {model}`.")

    def _stage(self, items: Iterable[Item], staging: Staging) -> None:
        for item in items:
            if isinstance(item, Counts):
                write_counts(self._engine, item)
            else:
                staging.add(item)
            progress.show(f"Read {staging.token_count:,} tokens, now in {self._label}")

    def _annotate(self, items: Iterable[Item], options: Options, staging: Staging, documents: Documents) -> set[int]:
        """Returns the documents that it annotated."""
        pipeline, doc_ids, tokens = self._pipeline(options.pipeline, options.entities, options.skips_parser), set(), 0
        suits = Suitability(pipeline)
        for is_suited, part in groupby(items, suits if options.is_annotation_inherited else lambda _: True):
            if not is_suited:
                self._stage(part, staging)
                continue
            with closing(annotated(part, pipeline, staging.cores, options.entities)) as batches:
                for batch in batches:
                    doc_ids.update(batch.doc_ids.tolist())
                    tokens += len(batch.indices)
                    staging.add(batch)
                    progress.show(f"Annotated {tokens:,} tokens, now in {self._label}")
        name, version = pipelines.name_of(pipeline), pipeline.meta["version"]
        if suits.others:
            hint(f"Not annotated: {counted(suits.others, 'new document')} in another language than that of {name}.")
        if doc_ids:
            self._model_versions[name] = version
            documents.note_model(sorted(doc_ids), f"{name} {version}")
        return doc_ids

    def _write(self, staging: Staging, steps: list[Step]) -> None:
        engine = self._engine
        if has_imported_counts(engine):
            if staging.token_count or engine.value("SELECT EXISTS (FROM _tokens)"):
                counts = engine.value("SELECT name FROM _documents SEMI JOIN _imported USING (doc_id) LIMIT 1")
                raise CollocError(f"A corpus holds either text or counts, and {counts} has counts. Use two corpora.")
            recount(engine)
        elif staging.token_count:
            write_tokens(engine, staging, self._is_for_one_question)
        elif (
            not engine.value("SELECT EXISTS (FROM _words)")
            or len(steps) == 1
            and not (steps[0].earlier or steps[0].options.id_column)
        ):
            where = steps[0].label if len(steps) == 1 and isinstance(steps[0].content, File) else "The input"
            raise CollocError(f"{where} is empty: it has no words. Name some text to ingest.")

    def _read(self, step: Step, documents: Documents) -> Iterator[Item]:
        first_id, self._label = documents.next_id, step.label
        if step.action == READ_AGAIN:
            yield from self._rereading.items(step)
            return
        documents.source_file = step.entry.path if step.entry else ""
        if isinstance(step.content, File):
            yield from self._read_files(step, documents)
        else:
            yield from read_object(step.content, first_id, step.options, documents)
        step.doc_ids = range(first_id, documents.next_id)
        if step.entry:
            step.entry.first_doc_id, step.entry.documents = first_id, len(step.doc_ids)

    def _read_files(self, step: Step, documents: Documents) -> Iterator[Item]:
        """One file, or those in an archive."""
        fresh = ((file.label, read_file(file, step.options, documents)) for file in files_in(step.content))
        known, first_id = len(self._files), documents.next_id
        for label, items in self._screening.replay(step, documents) if self._screening else fresh:
            self._label = label
            yield from items
            self._files.append((printable(label), range(first_id, documents.next_id)))
            first_id = documents.next_id
        if len(self._files) == known:
            self._files.append((step.label, range(0)))


def _annotation_of(step: Step) -> tuple[Any, ...]:
    return step.options.pipeline, step.options.entities, step.options.skips_parser, step.options.is_annotation_inherited


def _alike(steps: list[Step]) -> list[tuple[Options, range]]:
    """The documents of the steps, joined where they follow each other and were read alike."""
    joined: list[tuple[Options, range]] = []
    for step in steps:
        start = step.doc_ids.start
        if joined and joined[-1][0] == step.options and joined[-1][1].stop == start:
            start = joined.pop()[1].start
        joined.append((step.options, range(start, step.doc_ids.stop)))
    return joined
