"""Writes staged batches: the vocabulary, then the tokens with their indexes and spans."""

from collections.abc import Iterable, Iterator
from contextlib import closing
from itertools import chain, pairwise

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from ...arrays import Numbers, to_arrow
from ...database.catalog import for_indexes, statement
from ...database.engine import Engine, quoted
from ...database.schema import refresh_views
from ...readers.items import Batch
from ..staging.batches import Staging
from ..staging.joining import annotation
from ..staging.parts import ahead
from ..staging.vocabulary import Vocabulary
from .emptied import TOKEN_VIEWS
from .languages import write_languages
from .spans import write_spans


def write_tokens(engine: Engine, staging: Staging, is_for_one_question: bool) -> None:
    """One question is answered sooner without the indexes of a search."""
    engine.task = "Numbering the words"
    with closing(Vocabulary(engine, staging)) as words:
        words.write()
        # Arrow keeps what the vocabulary freed, and the rest of the work cannot use it.
        pa.default_memory_pool().release_unused()

        engine.task = "Storing the tokens"
        add_annotation_columns(engine, staging.annotation_types)
        [(sentence_id, position)] = engine.rows(statement("last_token"))
        batches = _with_word_ids(staging, words.id_of_slot)
        rows = ahead(_token_rows(batches, staging.annotation_types, sentence_id, position))
        with closing(rows), engine.streamed("_staged_tokens", rows):
            engine.rows("INSERT INTO _tokens BY NAME SELECT * FROM _staged_tokens")
    engine.script(for_indexes("add", "extents" if is_for_one_question else ""), after=position)
    write_spans(engine, staging.spans, position)
    write_languages(engine, staging, position)


def add_annotation_columns(engine: Engine, names: Iterable[str]) -> None:
    existing = engine.column_types("_tokens")
    if new := [name for name in names if name not in existing]:
        for name in new:
            engine.rows(f"ALTER TABLE _tokens ADD COLUMN {quoted(name)} {'BIGINT' if name == 'head' else 'VARCHAR'}")
        refresh_views(engine.connection, *TOKEN_VIEWS)


def _with_word_ids(staging: Staging, word_ids: Numbers) -> Iterator[Batch]:
    for first_slot, batch in staging.tokens.read():
        batch.indices = word_ids[first_slot:].take(batch.indices)
        yield batch


def _next_ids(batch: Batch, following: Batch | None) -> Numbers:
    """A sentence may go on in the following batch."""
    next_ids = np.roll(batch.indices * ~batch.opens_sentence, -1)
    next_ids[-1] = 0 if following is None or following.opens_sentence[0] else following.indices[0]
    return next_ids


def _token_rows(
    batches: Iterator[Batch], annotation_types: dict[str, pa.DataType], sentence_id: int, position: int
) -> Iterator[pa.RecordBatch]:
    for batch, following in pairwise(chain(batches, [None])):
        assert batch is not None
        size = len(batch.indices)
        sentence_ids = batch.opens_sentence.astype(np.int64)
        sentence_ids[0] += sentence_id
        columns = {
            "doc_id": to_arrow(np.repeat(batch.doc_ids, batch.doc_lengths)),
            "sentence_id": to_arrow(np.cumsum(sentence_ids, out=sentence_ids)),
            "position": to_arrow(np.arange(position + 1, position + size + 1)),
            "word_id": to_arrow(batch.indices),
            "_next_id": to_arrow(_next_ids(batch, following)),
        }
        for name, kind in annotation_types.items():
            columns[name] = annotation(batch, name, kind)
        if "head" in columns:
            columns["head"] = pc.add(columns["head"], columns["position"])
        sentence_id, position = sentence_ids[-1], position + size
        yield pa.RecordBatch.from_pydict(columns)
