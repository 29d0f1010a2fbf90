"""A language model that is trained or loaded once, and then scores new texts."""

import os
import threading
import weakref
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from dataclasses import replace
from functools import cached_property
from pathlib import Path
from typing import Any, Literal, Self

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from ..analyses.core.parameters import require_whole
from ..analyses.core.source import Source
from ..analyses.core.units import LOWER, WORD, Unit, is_named, unit_named
from ..analyses.models import arpa, modelling, scoring
from ..analyses.models.backoff import Backoff
from ..arrays import to_arrow, to_numpy
from ..database.engine import Engine
from ..database.failures import plain_errors
from ..database.opening import open_database, setting
from ..database.pool import Pool
from ..database.recognition import is_database
from ..errors import CollocError, require_known
from ..output.saving import writing_text
from ..output.scratch import scratch_folder
from ..output.terminal import hint
from ..readers.items import Batch
from ..store.staging.parts import in_parallel
from ..store.unstored import Unstored
from ..text.coded import Coded
from ..text.languages import WITH_DOTLESS_I
from ..text.strings import folded
from .reading import reading_options

_LOADED = "arpa"
# One reading thread cannot feed more.
_WORKERS = 3


class LanguageModel:
    """Get one from `Corpus.language_model` or `LanguageModel.load`. It outlives its corpus, and can be pickled."""

    _settings: dict[str, Any]
    # A trained model stays in its files until it first scores, as one that is only written may not fit in memory.
    _files: modelling.ModelFiles | None
    _backoff: Backoff | None

    def __init__(self, source: Source, model: str, ngram: int) -> None:
        source.require_text()
        self._start(str(model), require_whole("ngram", ngram), source.sample.unit)
        connection = source.engine.connection
        with plain_errors(), modelling.budget(source.engine), ExitStack() as unless_trained:
            # A spill folder that the user did not name is DuckDB's own, and goes with the corpus.
            spill_folder = setting(connection, "temp_directory")
            parent = None if spill_folder.endswith(".tmp") else spill_folder or None
            folder = unless_trained.enter_context(scratch_folder(parent))
            self._settings = {name: setting(connection, name) for name in ("memory_limit", "threads")}
            self._settings["temp_directory"] = folder
            self._files = modelling.ModelFiles(source, self.model, self.ngram, folder)
            self._owned.push(unless_trained.pop_all())

    @classmethod
    def load(cls, path: str | os.PathLike[str], *, unit: str | None = None) -> Self:
        """Read an ARPA file, which may be compressed. Ours name their unit. One that does not is a model of words,
        in lower case if it has no capital letter."""
        with plain_errors():
            backoff, own_unit = arpa.read_arpa(os.path.expanduser(path))
        # SQL from a file is not run unasked.
        if unit is None and own_unit and not is_named(own_unit):
            raise CollocError(f"{path} is a model by the SQL {own_unit[:200]!r}. Give that as its unit.")
        model = cls.__new__(cls)
        model.__setstate__((_LOADED, unit or own_unit or (WORD if backoff.has_capitals() else LOWER).name, backoff))
        if backoff.favours_unknown_words():
            hint(f"{path} takes an unknown word for a likely one, so it cannot find bad text.")
        return model

    @property
    def unit(self) -> str:
        return self._unit.name

    def score(self, texts: Any, *, per: Literal["sentence", "document"] = "sentence", **reading: Any) -> pa.Table:
        """One row `per` sentence or document: log10_p, predictions, unknown_words and perplexity.

        `texts` is a string, a series of strings or of token lists, a dict of them by name, or a table, whose other
        columns are kept. Give files as `pathlib.Path`. `reading` takes the options of `Corpus.ingest`, such as
        format="tokenized". A sentence's `tokens` are what was scored.
        """
        require_known("value of per", per, ("sentence", "document"))
        skips_bad, is_by_sql = reading.pop("skip_bad_files", False), self._unit not in (WORD, LOWER)
        options = reading_options(**{name: value for name, value in reading.items() if "metadata" not in name})
        backoff = self._in_memory()
        if not (options.language or options.annotate):
            # Telling each text's language takes ten times as long as scoring it, and tokens need none to be looked up.
            is_as_given = options.format == "tokenized" and self._unit == WORD
            options = replace(options, language="und" if is_as_given else backoff.cut_as)
        text = Unstored(options, skips_bad, keeps_annotations=is_by_sql)

        def counted_batches() -> Iterator[tuple[Batch, Coded, int]]:
            before = 0
            for batch in text.sentences(*_paths_or_texts(texts)):
                yield batch, self._counted(batch, text), before
                before += int(np.count_nonzero(batch.opens_sentence))

        def rows(given: tuple[Batch, Coded, int]) -> pa.Table:
            return scoring.sentence_rows(backoff, *given, with_words=per == "sentence")

        try:
            with plain_errors():
                parts = list(in_parallel(rows, counted_batches(), _WORKERS))
        except UnicodeEncodeError as error:
            raise CollocError("A text has half of a surrogate pair in it. Mend it.") from error
        scores, documents = pa.concat_tables(parts), text.documents()
        return scoring.described(
            scores if per == "sentence" else scoring.document_rows(scores, len(documents)), documents
        )

    def write_arpa(self, path: str | os.PathLike[str]) -> None:
        """Write the model in the format that `load`, KenLM, SRILM and speech decoders read."""
        path = Path(path).expanduser()
        with plain_errors():
            if is_database(path):
                raise CollocError(f"{path} is a corpus, and would be lost. Write to another file.")
            with self._scratch() as engine, writing_text(path) as file:
                if self._files:
                    self._files.write_arpa(engine, file.buffer, self.unit)
                    return
                with engine.streamed("_saved", self._in_memory().entries()):
                    modelling.write_arpa(engine, file.buffer, self.unit, "", {})

    def close(self) -> None:
        """Free its memory and its files. That also happens when nothing refers to it any more."""
        with self._turn:
            self._backoff = None
            self._release()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def __repr__(self) -> str:
        return f"<LanguageModel {self.model}, ngram={self.ngram}>"

    def __getstate__(self) -> tuple[str, str, Backoff]:
        return self.model, self.unit, self._in_memory()

    def __setstate__(self, state: tuple[str, str, Backoff]) -> None:
        model, unit, backoff = state
        self._start(model, len(backoff.orders), unit_named(unit))
        self._backoff = backoff

    def _start(self, model: str, ngram: int, unit: Unit) -> None:
        self.model, self.ngram, self._unit = model, ngram, unit
        self._turn, self._owned = threading.RLock(), ExitStack()
        self._release = weakref.finalize(self, self._owned.close)
        self._settings, self._files, self._backoff = {}, None, None

    def _in_memory(self) -> Backoff:
        with self._turn:
            if self._release.alive and self._files and not self._backoff:
                self._backoff = self._files.in_memory()
            if not self._backoff:
                raise _closed()
            return self._backoff

    def _counted(self, batch: Batch, text: Unstored) -> Coded:
        """The tokens in the model's unit."""
        if self._unit == WORD or not len(batch.indices):
            return Coded(batch.spellings, batch.indices)
        if self._unit == LOWER:
            spellings = batch.spellings
            if text.language in WITH_DOTLESS_I:
                spellings = pc.replace_substring(spellings, "I", "ı")
            return Coded(pc.ascii_lower(spellings), batch.indices).changed(range(0x80, 0x100), folded)
        words = batch.spellings.take(to_arrow(batch.indices))
        own = text.documents().take(to_arrow(np.repeat(batch.doc_ids - 1, batch.doc_lengths)))
        columns = dict(zip(own.column_names, own.columns, strict=True)) | batch.annotations | {"word": words}
        with self._scratch() as engine, engine.streamed("_scored", pa.Table.from_pydict(columns).to_batches()):
            try:
                units = engine.table(f"SELECT {self._unit.sql}::VARCHAR FROM _scored AS tokens").column(0)
            except CollocError as error:
                if "Binder Error" not in str(error):
                    raise
                raise CollocError(
                    f"The model is by {self.unit}, which the text to score lacks. Give annotated text, or --annotate."
                ) from error
        coded = units.combine_chunks().dictionary_encode()
        return Coded(coded.dictionary, to_numpy(coded.indices.fill_null(to_arrow(np.array([-1], np.int32))[0])))

    @contextmanager
    def _scratch(self) -> Iterator[Engine]:
        with self._turn:
            if not self._release.alive:
                raise _closed()
            with self._macros.main() as engine:
                yield engine

    @cached_property
    def _macros(self) -> Pool:
        return self._owned.enter_context(closing(open_database(None, False, self._settings)))


def _closed() -> CollocError:
    return CollocError("The model is closed. Train it again with language_model, or load it.")


def _paths_or_texts(given: Any) -> tuple[list[str], Any]:
    given = [given] if isinstance(given, str | os.PathLike) else given
    if isinstance(given, list | tuple) and given and all(isinstance(item, os.PathLike) for item in given):
        return list(map(os.fspath, given)), None
    if given is None:
        raise CollocError("There is nothing to score. Give a text, or a list of them.")
    return [], given
