"""Keeps a language model in files, and the work on models from filling the memory."""

import glob
import os
from contextlib import AbstractContextManager
from functools import cache
from pathlib import Path
from typing import IO, Any

import numpy as np
import pyarrow as pa

from ...arrays import as_lines, to_arrow, to_numpy
from ...database.engine import Engine
from ...database.opening import connect_to, memory_budget, setting
from ..core.source import Source
from .backoff import Backoff

_BYTES_PER_THREAD = 1_100_000_000
_SPELLED = """
    WITH _saved_words AS NOT MATERIALIZED (FROM read_parquet($words)),
    _saved_entries AS NOT MATERIALIZED (FROM read_parquet($entries)),
    _saved AS (FROM spelled_model('_saved_entries', '_saved_words', $ngram))
"""


def budget(engine: Engine) -> AbstractContextManager[None]:
    """DuckDB keeps every step of a query until its end. Under a limit, it spills those that a model is done with."""
    spill_folder = setting(engine.connection, "temp_directory")
    # The first is that of a corpus in memory, which may need more than the budget for itself.
    can_spill = spill_folder not in (".tmp", "") and os.access(Path(spill_folder).parent, os.W_OK)
    return memory_budget(engine.connection, _default_limit() if can_spill else None, _BYTES_PER_THREAD)


class ModelFiles:
    """A model's words and entries, as Parquet files in a folder. They outlive its corpus."""

    def __init__(self, source: Source, model: str, ngram: int, folder: str) -> None:
        self._folder, self._ngram = folder, ngram
        sample = source.but(spread=None).sample
        # The macros know the corpus's own views by name, and take their words from the stored counts.
        name = sample.whole_view or "_training"
        training = f"WITH {sample.head('_training')} ({sample.query()})"
        self._write(source.engine, "words", f"{training} FROM model_words($source)", source=name)
        query = f"""
            {training}, _saved_words AS (FROM read_parquet($words))
            FROM model_entries('_saved_words', $model, $ngram, $source)
        """
        self._write(source.engine, "entries", query, source=name, model=model, **self._reading("words"))

    def write_arpa(self, engine: Engine, file: IO[bytes], unit: str) -> None:
        write_arpa(engine, file, unit, _SPELLED, self._reading("words", "entries"))

    def in_memory(self) -> Backoff:
        import pyarrow.parquet as pq

        words = pq.ParquetFile(os.path.join(self._folder, "words")).read(["id", "word"])
        entries = pq.ParquetFile(os.path.join(self._folder, "entries"))
        model, ids = Backoff(words["word"].to_pylist()), to_numpy(words["id"])
        # The lowest ids are negative, and so index this from its end.
        place_of = np.zeros(ids.max() - ids.min() + 1, dtype=np.int32)
        place_of[ids] = range(len(ids))
        for length in range(1, self._ngram + 1):
            columns = ["length", "p", "backoff", *(f"w{back}" for back in range(length, 0, -1))]
            own = [
                rows.filter(to_arrow(to_numpy(rows["length"]) == length))
                for rows in entries.iter_batches(columns=columns)
            ]
            _, p, backoff, *ngram = map(to_numpy, pa.Table.from_batches(own).select(columns).columns)
            with np.errstate(divide="ignore"):
                model.add_order(place_of[np.column_stack(ngram)], np.log10(p), np.log10(backoff))
        return model

    def _write(self, engine: Engine, name: str, query: str, **parameters: Any) -> None:
        copy = f"COPY ({query}) TO $file (FORMAT parquet, DICTIONARY_SIZE_LIMIT 0, PRESERVE_ORDER false)"
        engine.rows(copy, file=os.path.join(self._folder, name), **parameters)

    def _reading(self, *names: str) -> dict[str, Any]:
        # DuckDB takes any path that it reads for a glob.
        return {"ngram": self._ngram} | {name: glob.escape(os.path.join(self._folder, name)) for name in names}


def write_arpa(engine: Engine, file: IO[bytes], unit: str, ctes: str, parameters: dict[str, Any]) -> None:
    """The model is the relation `_saved`, which `ctes` may define."""

    def write() -> None:
        lines = engine.connection.sql(f"{ctes} FROM arpa('_saved', $unit)", params=parameters | {"unit": unit})
        for batch in lines.to_arrow_reader(100_000):
            file.write(as_lines(batch["line"]))

    engine.call(write)


@cache
def _default_limit() -> str:
    with connect_to(None, read_only=False) as untouched:
        return str(setting(untouched, "memory_limit"))
