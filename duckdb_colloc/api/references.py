"""What keywords are measured against."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import pyarrow as pa

from ..analyses.source import Source
from ..database.engine import Engine
from ..database.recognition import is_database
from ..errors import CollocError
from ..store.imported import has_imported_counts
from ..terminal import hint


def word_counts(engine: Engine, source: Source, unit: str) -> pa.Table:
    """Counted by the target's `unit`, unless the source has one of its own."""
    if has_imported_counts(engine):
        return _listed_counts(engine, unit)
    if source.unit == "word" != unit:
        try:
            source = source.narrowed(engine, None, unit)
        except CollocError as error:
            raise CollocError(f"In the reference: {error}") from error
    elif _bare(source.unit) != _bare(unit):
        hint(f"The target is counted by {_bare(unit)}, and the reference by {_bare(source.unit)}.")
    return engine.table("FROM word_counts($source)", source=source.name)


def load_word_counts(given: Any, unit: str) -> pa.Table:
    """From a corpus file, a folder of texts, a frequency list, or a table."""
    from .corpus import connect

    is_corpus_file = isinstance(given, str | os.PathLike) and is_database(Path(given))
    with connect(given, read_only=True) if is_corpus_file else connect() as corpus:
        if not is_corpus_file:
            try:
                corpus.ingest(given, format="counts" if _is_frequency_list(given) else None)
            except CollocError as error:
                cause = str(error).removesuffix(" Nothing was added.")
                raise CollocError(f"{cause} A reference is a frequency list or a corpus: ingest text first.") from error
        return word_counts(corpus._engine, Source(), unit)


@contextmanager
def as_relation(engine: Engine, counts: pa.Table) -> Iterator[str]:
    with engine.lent("_reference_counts", counts):
        yield "_reference_counts"


def _listed_counts(engine: Engine, unit: str) -> pa.Table:
    spelling = "lower(word)" if _bare(unit).lower().startswith("lower(") else "word"
    if _bare(unit).lower() != spelling:
        hint(f"A frequency list cannot be counted again. It must already be a list by {_bare(unit)}.")
    counts = engine.table(f"SELECT {spelling} AS word, freq, docs FROM word_counts WHERE freq IS NOT NULL")
    if not len(counts):
        raise CollocError("The reference has counts of pairs only. Give a frequency list with word and count.")
    return counts


def _bare(unit: str) -> str:
    """As the user wrote it."""
    return unit[1:-2] if unit.endswith("\n)") else unit


def _is_frequency_list(given: Any) -> bool:
    return not isinstance(given, str | os.PathLike) or os.path.isfile(given)
