"""A corpus file, and the changes that can be made to it."""

import os
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import ExitStack, closing, contextmanager, suppress
from functools import partial
from pathlib import Path
from typing import Any, Self

import duckdb
import pyarrow as pa

from ..analyses.core.groups import variety
from ..analyses.core.parameters import names_in_list
from ..analyses.core.sample import Sample
from ..analyses.core.source import Source
from ..analyses.core.work import Work
from ..choices import DateOrder
from ..database import catalog
from ..database.drafts import Draft, drafted
from ..database.engine import Engine
from ..database.failures import plain_errors
from ..database.opening import Settings, delete_database, memory_budget, open_database, setting
from ..database.pool import Pool
from ..database.recognition import held_databases, identity, is_database
from ..database.versions import read_record
from ..errors import CollocError, require_known
from ..output.terminal import counted, hint
from ..readers.items import Tokenizer
from . import notebook
from .methods import methods_of
from .reading import column_names, reading_options
from .subset import Result, Subset

PathLike = str | os.PathLike[str]

# While it writes.
_BYTES_PER_THREAD = 1_200_000_000


def connect(
    path: PathLike = ":memory:",
    read_only: bool = False,
    *,
    memory_limit: str | None = None,
    threads: int | None = None,
    spill_folder: PathLike | None = None,
    wait: float = 0,
) -> "Corpus":
    """Open a corpus file, or make one. Work that passes `memory_limit`, such as "4GB", spills to disk.

    If another process has the file locked, it waits for up to `wait` seconds.
    A file of an earlier release is upgraded. With `read_only` it stays as it is, and a temporary copy is upgraded.
    """
    return Corpus(path, read_only, memory_limit, threads, spill_folder, wait)


class Corpus(Subset):
    """Get one from `connect`."""

    # Such a corpus stores no pairs, so only a subset of it can be ranked.
    _is_for_one_question = False
    _is_for_one_change = False

    def __init__(
        self,
        path: PathLike,
        read_only: bool = False,
        memory_limit: str | None = None,
        threads: int | None = None,
        spill_folder: PathLike | None = None,
        wait: float = 0,
    ) -> None:
        self._path = None if path == ":memory:" else Path(path).expanduser()
        self._read_only = read_only
        # Where the file is, from when this makes it until an ingest succeeds.
        self._new_file = self._path.absolute() if self._path and not os.path.exists(self._path) else None
        self._has_tried_ingest = self._was_read = False
        spill_folder = None if spill_folder is None else os.fspath(spill_folder)
        if spill_folder is not None and not os.path.isdir(spill_folder):
            raise CollocError(f"The spill folder {spill_folder} does not exist. Make it, or name another.")
        self._spill_folder = spill_folder or (str(self._path.absolute().parent) if self._path else None)
        settings = {"memory_limit": memory_limit, "threads": threads, "temp_directory": spill_folder}
        # The converted copies of this file and of its reference corpora, which last as long as they are referred to.
        self._copies: set[object] = set()
        self._was_upgraded = False
        self._settings: Settings = {name: value for name, value in settings.items() if value is not None}
        # An upgrade that is saved only with the change that follows it.
        self._pending = ExitStack()
        pool = self._open(wait)
        super().__init__(pool, Sample(), Work.beside(self._path), partial(_as_reference, self._copies))
        with self._pool.main() as engine:
            is_default = self._path and not memory_limit
            self._default_limit = setting(engine.connection, "memory_limit") if is_default else None

    def _open(self, wait: float) -> Pool:
        settings = self._settings
        with ExitStack() as opened:
            pool = opened.enter_context(closing(open_database(self._path, self._read_only, settings, wait)))
            record = pool.read(lambda engine: read_record(engine.connection))
            if self._path and record.needs_converting:
                from ..store.upgrading import upgrade, upgraded_copy

                remedy = record.remedy(self._path)
                if self._read_only:
                    self._copies.add(copy := upgraded_copy(self._path, settings, remedy))
                    return open_database(copy.path, True, settings)
                if record.is_newer:
                    raise CollocError(f"{self._path} has a newer release's scores. {remedy} Or open it read-only.")
                self._was_upgraded = True
                with ExitStack() as upgrading:
                    draft = upgrading.enter_context(drafted(pool, settings))
                    with draft.main() as engine:
                        upgrade(engine, self._spill_folder)
                    if self._is_for_one_change:
                        opened.push(upgrading.pop_all())
                        self._pending = opened.pop_all()
                        return draft
            opened.pop_all()
            return pool

    @property
    def connection(self) -> duckdb.DuckDBPyConnection:
        return self._pool.exposed()

    def ingest(
        self,
        *inputs: Any,
        texts: Any = None,
        format: str | None = None,
        encoding: str | Mapping[str, str] | None = None,
        text_column: str | None = None,
        columns: str | Sequence[str] = (),
        tokenizer: Tokenizer | None = None,
        metadata: Any = None,
        metadata_columns: str | Sequence[str] = (),
        split_on: str | None = None,
        annotate: Any = None,
        skip_bad_files: bool = False,
        entities: bool = False,
        table: str | None = None,
        id_column: str | None = None,
        main_text: bool | None = None,
        date_order: DateOrder | None = None,
        replace: bool = False,
        language: str | None = None,
        aligned: bool | None = None,
    ) -> pa.Table:
        """Add paths, folders, globs, archives, data frames, relations or lists of token lists: all of them, or none.

        A string among `inputs` is a path. Pass strings of text as `texts`, in a list or a dict by name.
        `split_on` cuts files into documents at the lines that match it. `annotate` is a model, as for that method.
        Without it, new text gets the installed model that annotated the corpus, if any. "" says none.
        With `entities`, it finds named entities too, which are kept as spans. `table` is one in a DuckDB file.
        With `id_column`, a table's row replaces the earlier one with its id, and keeps that one's doc_id.
        `main_text` keeps a web page's article without its menus. False keeps a PDF's running heads.
        `date_order` is dmy, mdy or ymd, for the dates in the corpus's metadata that could be read in several ways.
        With `replace`, a file takes the place of its earlier version whatever is lost, and removed rows return.
        `encoding` is that of every file, or a dict with those of some files, by name or path.
        `language` is a code such as "fr". Without it, each document's is taken from its metadata, or identified.
        With `aligned`, the files' lines, or a table's columns, translate each other.
        Returns what happened to each input: added, replaced, moved, unchanged, read again, kept out or left out.
        """
        self._has_tried_ingest = True
        from ..store.ingest import Ingest
        from ..store.tables.metadata import Metadata
        from ..store.tables.types import DATE_ORDERS

        self._require_writable()
        if not inputs and texts is None and metadata is None and date_order is None:
            raise CollocError("There is nothing to ingest. Name a file or a folder.")
        if date_order is not None:
            require_known("date order", date_order, DATE_ORDERS)
        reading = (format, encoding, text_column, columns, tokenizer, split_on, annotate, language)
        options = reading_options(
            *reading, entities=entities, table=table, id_column=id_column, main_text=main_text, aligned=aligned
        )
        paths, objects = _paths_and_objects(inputs)
        try:
            described = None if metadata is None else Metadata(metadata, column_names(metadata_columns), options)
            skipped = [os.fspath(metadata)] if isinstance(metadata, str | os.PathLike) else []
            with self._pool.changing() as engine:
                how = (options, skip_bad_files, self._is_for_one_question, replace)
                ingest = Ingest(engine, self._path, self._spill_folder, *how, self._writing)
                report = ingest.run(
                    paths, objects if texts is None else [*objects, texts], described, skipped, date_order
                )
        except CollocError as error:
            raise CollocError(f"{error} Nothing was added.") from error
        except UnicodeEncodeError as error:
            raise CollocError("A text has half of a surrogate pair in it. Mend it. Nothing was added.") from error
        self._new_file = None
        return report

    def annotate(self, model: Any, *, parser: bool = True, entities: bool = False) -> pa.Table:
        """Annotate the stored text. Documents keep their ids, metadata and spans.

        `model` is "lemmas", which needs no download, or a spaCy pipeline or its name, for the text in its language.
        Without its `parser`, a pipeline is faster and finds no dependencies. Returns the model and its documents.
        """
        from ..store.annotating import annotate

        self._require_writable()
        if not model:
            raise CollocError("Name a model: lemmas, or one of spaCy's such as en_core_web_sm.")
        options = reading_options(annotate=model, entities=entities, skips_parser=not parser)
        try:
            with self._writing() as engine:
                return annotate(engine, options, self._spill_folder)
        except CollocError as error:
            raise CollocError(f"{error} Nothing was changed.") from error

    def align(self, *, pair: str | None = None, by: str | Sequence[str] = ()) -> pa.Table:
        """Align texts with their translations. Text that is added or changed later is aligned in the same way.

        `pair` is the metadata that a text and its translations share. Without it, their names pair them.
        `by` has the attributes that give the same id to sentences that translate each other, if there are any.
        Returns a row for each document, with its `sentences`, how many are `unaligned`, and the `problem` if all are.
        """
        from ..store.aligning.settling import align

        self._require_writable()
        try:
            with self._writing() as engine:
                return align(engine, pair, tuple(names_in_list(by)))
        except CollocError as error:
            raise CollocError(f"{error} Nothing was changed.") from error

    def remove(self, *names: PathLike, where: str | None = None) -> pa.Table:
        """Take out documents for good, by name, by their file's or folder's path, or by a condition. Returns them."""
        from ..store.ledger.entries import Ledger
        from ..store.removal import choose, remove

        self._require_writable()
        paths, others = _paths_and_objects(names)
        if others:
            raise CollocError(f"{others[0]!r:.40} is not a name or a path. For a number, use where='doc_id = 1'.")
        try:
            with self._pool.changing() as engine:
                chosen = choose(engine, Ledger(engine, self._path, paths), paths, where and self._work.condition(where))
                with self._writing() as writer:
                    remove(writer, chosen, self._spill_folder)
        except CollocError as error:
            raise CollocError(f"{error} Nothing was removed.") from error
        return chosen

    def info(self, *, group: str | Sequence[str] | None = None, methods: bool = False) -> pa.Table:
        """One row: the format version, the sizes, the annotation and metadata columns, the repeats and languages.

        With `group`, a metadata column or an SQL expression: each value's documents, tokens, words, types and MATTR.
        With `methods`: a paragraph for a paper, on how the corpus was made, as the table's one cell.
        """
        self._hint_if_just_made()
        if methods:
            if group is not None:
                raise CollocError("--methods describes the whole corpus. Leave out --group.")
            [sizes] = self._described().to_pylist()
            return pa.table({"methods": [self._pool.read(lambda engine: methods_of(engine, sizes))]})
        if group is not None:
            return self._read(lambda source: variety(source, group))
        return self._described()

    def _described(self) -> pa.Table:
        info = self._pool.read(lambda engine: engine.table(catalog.statement("info")))
        if unspaced := info["documents_without_spacing"][0].as_py():
            hint(
                f"An earlier release kept no spacing or spans for {counted(unspaced, 'document')}, so their lines are "
                "spaced by a guess. Give `ingest` their files again to mend that."
            )
        return info

    def close(self) -> None:
        """A file that was made for an ingest that failed is deleted, unless it has got something else."""
        path, self._new_file = self._new_file, None
        is_in_vain = path and self._has_tried_ingest and not self._pool.was_exposed
        # A full disk can leave the database unable to answer.
        with suppress(CollocError):
            is_in_vain = is_in_vain and not self._pool.read(lambda engine: engine.rows("FROM _documents LIMIT 1"))
        self._pool.close()
        self._copies.clear()
        if path and is_in_vain and path.exists() and identity(path) not in held_databases():
            delete_database(path)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def __repr__(self) -> str:
        return notebook.as_text(self._pool, self._path)

    def _repr_html_(self) -> str | None:
        return notebook.as_html(self._pool, self._path)

    def _read(self, work: Callable[[Source], Result]) -> Result:
        self._hint_if_just_made()
        return super()._read(work)

    def _hint_if_just_made(self) -> None:
        if self._new_file and not (self._has_tried_ingest or self._was_read or self._pool.was_exposed):
            hint(f"{self._new_file} did not exist, so `connect` has just made it, empty. Is that the name you meant?")
        self._was_read = True

    @contextmanager
    def _writing(self) -> Iterator[Engine]:
        with self._pool.changing() as engine, memory_budget(engine.connection, self._default_limit, _BYTES_PER_THREAD):
            if not self._path or self._is_for_one_question or isinstance(engine, Draft):
                yield engine
                return
            with drafted(self._pool, self._settings) as draft, draft.main() as drafting:
                yield drafting

    def _require_writable(self) -> None:
        if self._read_only:
            raise CollocError("The corpus is open read-only. Connect without read_only to change it.")


class _ForOneChange(Corpus):
    _is_for_one_change = True


@contextmanager
def for_one_change(path: PathLike, **resources: Any) -> Iterator[Corpus]:
    """`connect` for a command. If that fails, an older file is left in its format."""
    with _ForOneChange(path, **resources) as corpus, corpus._pending:
        yield corpus


@contextmanager
def _as_reference(copies: set[object], given: Any) -> Iterator[Corpus]:
    """A corpus file as it is, or a corpus in memory made of a folder of texts, a frequency list, a table or None."""
    from ..readers.inputs.archives import is_archive
    from ..readers.inputs.files import File

    is_path = isinstance(given, str | os.PathLike)
    with plain_errors():
        is_corpus_file = is_path and is_database(given)
    with connect(given, read_only=True) if is_corpus_file else connect() as corpus:
        copies |= corpus._copies
        if not is_corpus_file and given is not None:
            try:
                is_list = not is_path or (os.path.isfile(given) and not is_archive(File(os.fspath(given), "")))
                corpus.ingest(given, format="counts" if is_list else None)
            except CollocError as error:
                cause = str(error).removesuffix(" Nothing was added.")
                raise CollocError(f"{cause} A reference is a frequency list or a corpus: ingest text first.") from error
        yield corpus


def _paths_and_objects(inputs: Sequence[Any]) -> tuple[list[str], list[Any]]:
    paths, objects = [], []
    for given in inputs:
        if isinstance(given, str | os.PathLike):
            paths.append(os.fspath(given))
            continue
        if hasattr(given, "__next__") and not hasattr(given, "__arrow_c_stream__"):
            given = list(given)
        if isinstance(given, list | tuple) and given and all(isinstance(item, str | os.PathLike) for item in given):
            paths += map(os.fspath, given)
        else:
            objects.append(given)
    return paths, objects
