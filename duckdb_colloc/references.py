"""What keywords are measured against."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import pyarrow as pa

from .database import is_database
from .engine import Engine
from .errors import CollocError
from .source import Source


def word_counts(engine: Engine, source: Source) -> pa.Table:
    return engine.table("FROM word_counts($source)", source=source.name)


def load_word_counts(given: Any, unit: str) -> pa.Table:
    """From a corpus file, a text, a frequency list, or a table."""
    from .corpus import connect

    is_corpus_file = isinstance(given, str | os.PathLike) and is_database(Path(given))
    with connect(given, read_only=True) if is_corpus_file else connect() as corpus:
        if not is_corpus_file:
            corpus.ingest(given, format="counts" if _is_frequency_list(given) else None)
        if not corpus.info()["counts_only"][0].as_py():
            return corpus.subset(unit=unit).sql("FROM word_counts")
        # A list of lemmas or tags is taken as it is. Case can still be folded.
        spelling = "lower(word)" if unit.lstrip("(").lower().startswith("lower(") else "word"
        counts = corpus.sql(f"SELECT {spelling} AS word, freq, docs FROM word_counts WHERE freq IS NOT NULL")
        if not len(counts):
            raise CollocError("The reference has counts of pairs only. Give a frequency list with word and count.")
        return counts


@contextmanager
def as_relation(engine: Engine, counts: pa.Table) -> Iterator[str]:
    with engine.lent("_reference_counts", counts):
        yield "_reference_counts"


def _is_frequency_list(given: Any) -> bool:
    return not isinstance(given, str | os.PathLike) or os.path.isfile(given)
