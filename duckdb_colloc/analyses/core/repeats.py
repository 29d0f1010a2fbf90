"""Finds a sample's repeated text once, though many queries leave it out."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cache

import pyarrow as pa

from ...database.engine import Engine
from .part import Part
from .sample import Sample
from .shortcuts import Shortcut, scratch_table

_STATE = "SELECT count(*), bit_xor(hash(doc_id, sentence_id, position, word_id)), _corpus_stamp() FROM ({})"
_LENT = "_colloc_repeats"


def kept_repeats(engine: Engine, sample: Sample, part: Part) -> Shortcut:
    """For `query_of_repeats`. The part remembers them from one call to the next, while its text is the same."""
    query = sample.query_of_repeats()

    @cache
    def find() -> pa.Table:
        state = engine.rows(_STATE.format(sample.query_of_sentences()))
        if (known := part._repeats.get(query)) is None or known[0] != state:
            known = part._repeats[query] = state, engine.table_planned_once(query)
        return known[1]

    return lambda: _as_table(engine, find)


@contextmanager
def _as_table(engine: Engine, find: Callable[[], pa.Table]) -> Iterator[str]:
    with scratch_table(engine) as table:
        with engine.lent(_LENT, find()):
            engine.rows(f"CREATE TEMP TABLE {table} AS FROM {_LENT}")
        yield f"FROM {table}"
