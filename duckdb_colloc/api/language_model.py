"""A language model that is trained once, and then scores new texts."""

import os
import threading
import weakref
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from functools import cached_property
from pathlib import Path
from typing import Any, Self

import pyarrow as pa

from ..analyses.core.parameters import require_whole
from ..analyses.core.source import Source
from ..analyses.core.units import WORD
from ..analyses.models import modelling
from ..database.failures import plain_errors
from ..database.opening import setting
from ..database.recognition import is_database
from ..errors import CollocError, require_known
from ..output.saving import writing_text
from ..output.scratch import scratch_folder
from ..output.terminal import hint


class LanguageModel:
    """Get one from `Corpus.language_model`. It is kept in temporary files, and outlives its corpus."""

    def __init__(self, source: Source, model: str, ngram: int) -> None:
        source.require_text()
        self.model, self.ngram = str(model), require_whole("ngram", ngram)
        self._unit, self._open_other = source.sample.unit, source.part._open_other
        self._turn, self._owned = threading.Lock(), ExitStack()
        self._release = weakref.finalize(self, self._owned.close)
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

    def score(self, texts: Any, *, per: str = "sentence", **reading: Any) -> pa.Table:
        """One row `per` sentence or document: log10_p, predictions, unknown_words and perplexity.

        `texts` is a string, a series of strings or of token lists, a dict of them by name, or a table. Give files as
        `pathlib.Path`. `reading` takes the options of `Corpus.ingest`, such as format="tokenized".
        """
        require_known("value of per", per, modelling.SCORES)
        paths, texts = _to_ingest(texts)
        with self._scratch() as corpus:
            try:
                corpus.ingest(*paths, texts=texts, **reading)
            except CollocError as error:
                raise CollocError(str(error).removesuffix(" Nothing was added.")) from error
            try:
                scores = corpus._read(lambda source: self._scores(source, per))
            finally:
                if len(corpus.sql("FROM _documents LIMIT 1")):
                    corpus.remove(where="TRUE")
        if self.model != "kneser_ney" and any(scores["unknown_words"].to_pylist()):
            hint(f"The model {self.model} takes an unknown word for a likely one. To find bad text, use kneser_ney.")
        return scores

    def write_arpa(self, path: str | os.PathLike[str]) -> None:
        """Write the model in the format that KenLM, SRILM and speech decoders read."""
        path = Path(path).expanduser()
        with plain_errors():
            if is_database(path):
                raise CollocError(f"{path} is a corpus, and would be lost. Write to another file.")
            with self._scratch() as corpus, writing_text(path) as file:
                corpus._read(lambda source: self._files.write_arpa(source.engine, file.buffer))

    def close(self) -> None:
        """Delete its files. That also happens when nothing refers to it any more."""
        with self._turn:
            self._release()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def __repr__(self) -> str:
        return f"<LanguageModel {self.model}, ngram={self.ngram}>"

    def _scores(self, new_text: Source, per: str) -> pa.Table:
        new_text = new_text.but(unit=self._unit)
        if not new_text.engine.value("SELECT EXISTS (FROM _words)"):
            return self._files.scores(new_text.but(unit=WORD), per)
        new_text.require_text()
        try:
            new_text.sample.require_annotations(new_text.engine)
        except CollocError as error:
            raise CollocError(
                f"The model is by {self._unit.name}, which the text to score lacks. Give annotated text, or --annotate."
            ) from error
        return self._files.scores(new_text, per)

    @contextmanager
    def _scratch(self) -> Iterator[Any]:
        with self._turn:
            if not self._release.alive:
                raise CollocError("The model is closed. Train it again with language_model.")
            yield self._empty_corpus

    @cached_property
    def _empty_corpus(self) -> Any:
        """It has the macros, and holds each batch of new text while that is scored."""
        corpus: Any = self._owned.enter_context(self._open_other(None))
        corpus._needs_words, corpus._is_for_one_question = False, True
        for name, value in self._settings.items():
            corpus.connection.execute(f"SET {name} = ?", [value])
        return corpus


def _to_ingest(given: Any) -> tuple[list[Any], Any]:
    """The paths, and the texts."""
    given = [given] if isinstance(given, str | os.PathLike) else given
    if isinstance(given, list | tuple) and given and all(isinstance(item, os.PathLike) for item in given):
        return list(given), None
    if given is None:
        raise CollocError("There is nothing to score. Give a text, or a list of them.")
    return [], given
