"""Keeps a language model in files, and the work on models from filling the memory."""

import glob
import os
from contextlib import AbstractContextManager
from functools import cache
from pathlib import Path
from typing import IO, Any

import pyarrow as pa

from ...arrays import as_lines
from ...database.engine import Engine
from ...database.opening import connect_to, memory_budget, setting
from ..core.source import Source

_BYTES_PER_THREAD = 1_100_000_000
_SPELLED = """
    WITH _saved_words AS NOT MATERIALIZED (FROM read_parquet($words)),
    _saved_entries AS NOT MATERIALIZED (FROM read_parquet($entries)),
    _saved AS (FROM _spelled_model('_saved_entries', '_saved_words', $ngram))
"""
_SCORED = """
    WITH _saved_keys AS NOT MATERIALIZED (FROM read_parquet($keys)),
    _saved AS NOT MATERIALIZED (FROM read_parquet($keyed)),
    _new_scores AS (FROM _sentence_scores('_saved', '_saved_keys', $ngram, $source))
"""
SCORES = {
    "sentence": f"""
        {_SCORED} SELECT _new_scores.*, _documents.name, _spoken.sentence
        FROM _new_scores
        INNER JOIN _documents USING (doc_id)
        INNER JOIN (
            SELECT sentence_id, string_agg(word, ' ' ORDER BY position) AS sentence FROM tokens GROUP BY sentence_id
        ) AS _spoken USING (sentence_id)
        ORDER BY sentence_id
    """,
    "document": f"{_SCORED} FROM _document_scores('_new_scores', '_documents') ORDER BY doc_id",
}


def budget(engine: Engine) -> AbstractContextManager[None]:
    """DuckDB keeps every step of a query until its end. Under a limit, it spills those that a model is done with."""
    spill_folder = setting(engine.connection, "temp_directory")
    # The first is that of a corpus in memory, which may need more than the budget for itself.
    can_spill = spill_folder not in (".tmp", "") and os.access(Path(spill_folder).parent, os.W_OK)
    return memory_budget(engine.connection, _default_limit() if can_spill else None, _BYTES_PER_THREAD)


class ModelFiles:
    """A model's words and entries, as Parquet files in a folder. Any corpus can then apply them."""

    def __init__(self, source: Source, model: str, ngram: int, folder: str) -> None:
        self._folder, self._ngram, self._has_keys = folder, ngram, False
        sample = source.but(spread=None).sample
        # The macros know the corpus's own views by name, and take their words from the stored counts.
        name = sample.whole_view or "_training"
        training = f"WITH _training AS NOT MATERIALIZED ({sample.query()})"
        self._write(source.engine, "words", f"{training} FROM _model_words($source)", source=name)
        query = f"""
            {training}, _saved_words AS (FROM read_parquet($words))
            FROM _model_entries($model, $ngram, $source, NULL, '_saved_words')
        """
        self._write(source.engine, "entries", query, source=name, model=model, **self._reading("words"))

    def write_arpa(self, engine: Engine, file: IO[bytes]) -> None:
        def write() -> None:
            lines = engine.connection.sql(f"{_SPELLED} FROM arpa('_saved')", params=self._reading("words", "entries"))
            for batch in lines.to_arrow_reader(100_000):
                file.write(as_lines(batch["line"]))

        engine.call(write)

    def scores(self, text: Source, per: str) -> pa.Table:
        if not self._has_keys:
            self._write_keys(text.engine)
        return text.table(SCORES[per], **self._reading("keys", "keyed"))

    def _write_keys(self, engine: Engine) -> None:
        query = "WITH _saved_words AS (FROM read_parquet($words)) FROM _model_keys('_saved_words')"
        self._write(engine, "keys", query, words=self._reading("words")["words"])
        query = (
            f"{_SPELLED}, _saved_keys AS (FROM read_parquet($keys)) FROM _keyed_model('_saved', '_saved_keys', $ngram)"
        )
        self._write(engine, "keyed", query, **self._reading("words", "entries", "keys"))
        self._has_keys = True

    def _write(self, engine: Engine, name: str, query: str, **parameters: Any) -> None:
        copy = f"COPY ({query}) TO $file (FORMAT parquet, DICTIONARY_SIZE_LIMIT 0, PRESERVE_ORDER false)"
        engine.rows(copy, file=os.path.join(self._folder, name), **parameters)

    def _reading(self, *names: str) -> dict[str, Any]:
        # DuckDB takes any path that it reads for a glob.
        return {"ngram": self._ngram} | {name: glob.escape(os.path.join(self._folder, name)) for name in names}


@cache
def _default_limit() -> str:
    with connect_to(None, read_only=False) as untouched:
        return str(setting(untouched, "memory_limit"))
