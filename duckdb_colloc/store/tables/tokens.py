"""Writes staged batches: the vocabulary, then the tokens, then the pairs."""

from collections.abc import Iterator
from contextlib import closing

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from ...arrays import Numbers, to_arrow
from ...database.catalog import for_indexes, statement
from ...database.engine import Engine, quoted
from ...database.schema import refresh_views
from ...readers.items import Batch
from ..staging.batches import Staging
from ..staging.counter import KeyCounter
from ..staging.joining import annotation
from ..staging.parts import ahead
from ..staging.vocabulary import Vocabulary
from .caches import add_pairs, store_case_variants, store_first_pairs
from .spans import write_spans


def write_tokens(engine: Engine, staging: Staging, is_for_one_question: bool) -> None:
    """For one question, it is quicker to count what that needs than to store the pairs and the indexes of a search."""
    engine.task = "Numbering the words"
    with (
        closing(Vocabulary(engine, staging)) as words,
        closing(KeyCounter(staging.folder, staging.token_count, staging.workers)) as pairs,
    ):
        words.write()
        # Arrow keeps what the vocabulary freed, and the rest of the work cannot use it.
        pa.default_memory_pool().release_unused()

        engine.task = "Storing the tokens"
        _add_annotation_columns(engine, staging)
        [(sentence_id, position)] = engine.rows(statement("last_token"))
        id_bits = words.last_id.bit_length()
        batches = _with_word_ids(staging, words.id_of_slot)
        batches = batches if is_for_one_question else _counting_pairs(batches, pairs, id_bits)
        rows = ahead(_token_rows(batches, staging.annotation_types, sentence_id, position))
        with closing(rows), engine.streamed("_staged_tokens", rows):
            engine.rows("INSERT INTO _tokens BY NAME SELECT * FROM _staged_tokens")
        engine.script(for_indexes("add", "extents" if is_for_one_question else ""), after=position)
        write_spans(engine, staging.spans, position)
        if is_for_one_question:
            engine.script(statement("mark_repeats"))
            store_case_variants(engine)
            return
        with engine.streamed("_pair_changes", _pair_rows(pairs, id_bits, words)):
            if words.was_empty:
                store_first_pairs(engine, staging.token_count)
            else:
                add_pairs(engine, position)


def _add_annotation_columns(engine: Engine, staging: Staging) -> None:
    existing = engine.column_types("_tokens")
    if new := [name for name in staging.annotation_types if name not in existing]:
        for name in new:
            engine.rows(f"ALTER TABLE _tokens ADD COLUMN {quoted(name)} {'BIGINT' if name == 'head' else 'VARCHAR'}")
        refresh_views(engine.connection, "word_ids", "lower_ids", "tokens", "odd_sentences", "even_sentences")


def _with_word_ids(staging: Staging, word_ids: Numbers) -> Iterator[Batch]:
    for first_slot, batch in staging.tokens.read():
        batch.indices = word_ids[first_slot:].take(batch.indices)
        yield batch


def _counting_pairs(batches: Iterator[Batch], pairs: KeyCounter, id_bits: int) -> Iterator[Batch]:
    last_id = 0
    for batch in batches:
        keys = np.empty(len(batch.indices), dtype=np.int64)
        keys[0], keys[1:] = last_id, batch.indices[:-1]
        keys <<= id_bits
        keys |= batch.indices
        sentences = np.searchsorted(np.flatnonzero(batch.opens_sentence), np.cumsum(batch.doc_lengths))
        pairs.add(keys[~batch.opens_sentence], batch.doc_ids, batch.doc_lengths - np.diff(sentences, prepend=0))
        last_id = batch.indices[-1]
        yield batch


def _token_rows(
    batches: Iterator[Batch], annotation_types: dict[str, pa.DataType], sentence_id: int, position: int
) -> Iterator[pa.RecordBatch]:
    for batch in batches:
        size = len(batch.indices)
        sentence_ids = batch.opens_sentence.astype(np.int64)
        sentence_ids[0] += sentence_id
        columns = {
            "doc_id": to_arrow(np.repeat(batch.doc_ids, batch.doc_lengths)),
            "sentence_id": to_arrow(np.cumsum(sentence_ids, out=sentence_ids)),
            "position": to_arrow(np.arange(position + 1, position + size + 1)),
            "word_id": to_arrow(batch.indices),
        }
        for name, kind in annotation_types.items():
            columns[name] = annotation(batch, name, kind)
        if "head" in columns:
            columns["head"] = pc.add(columns["head"], columns["position"])
        sentence_id, position = sentence_ids[-1], position + size
        yield pa.RecordBatch.from_pydict(columns)


def _pair_rows(pairs: KeyCounter, id_bits: int, words: Vocabulary) -> Iterator[pa.RecordBatch]:
    for keys, n12, docs in pairs.counts():
        id1, id2 = keys >> id_bits, keys & (1 << id_bits) - 1
        columns = {"id1": id1.astype(np.int32), "id2": id2.astype(np.int32), "n12": n12, "docs": docs}
        if words.was_empty:
            columns |= {"n1": words.freq_of_id.take(id1), "n2": words.freq_of_id.take(id2)}
        yield pa.RecordBatch.from_pydict({name: to_arrow(numbers) for name, numbers in columns.items()})
