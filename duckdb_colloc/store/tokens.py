"""Writes staged batches: the vocabulary, then the tokens, then the pairs."""

import tempfile
from collections.abc import Iterator
from contextlib import closing

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from ..arrays import Numbers, to_arrow, to_numpy
from ..catalog import statement
from ..engine import Engine, quoted
from ..readers.items import Batch
from ..schema import redefine_view
from .caches import change_pairs
from .counter import KeyCounter
from .staging import Staging


def write_tokens(engine: Engine, staging: Staging, is_one_document: bool) -> None:
    engine.task = "Numbering the words"
    with engine.streamed("_staged_words", staging.words.read()), engine.joins_as_written():
        engine.script(statement("sum_staged_words"), is_one_document=is_one_document)
    with (
        tempfile.TemporaryFile(dir=staging.folder) as file,
        closing(KeyCounter(staging.folder, staging.token_count, staging.workers)) as pairs,
    ):
        # Writing to a mapped file on a full disk kills the process, so the space is taken first.
        for _ in range(staging.slots // 2**18 + 1):
            file.write(bytes(2**20))
        file.flush()
        word_ids = np.memmap(file, dtype=np.int32, mode="r+", shape=staging.slots).view(np.ndarray)
        with engine.streamed("_staged_words", staging.words.read()), engine.joins_as_written():
            engine.call(lambda: _fill_word_ids(engine, word_ids))
        engine.script(statement("add_words"))

        engine.task = "Storing the tokens"
        _add_annotation_columns(engine, staging)
        [(sentence_id, position)] = engine.rows(statement("last_token"))
        id_bits = int(word_ids.max()).bit_length()
        batches = _counting_pairs(_with_word_ids(staging, word_ids), pairs, id_bits)
        with engine.streamed("_staged_tokens", _token_rows(batches, staging.annotation_types, sentence_id, position)):
            engine.rows("INSERT INTO _tokens BY NAME SELECT * FROM _staged_tokens")

        with engine.streamed("_pair_changes", _pair_rows(pairs, id_bits)):
            change_pairs(engine)


def _fill_word_ids(engine: Engine, word_ids: Numbers) -> None:
    for batch in engine.connection.sql(statement("word_ids")).to_arrow_reader():
        word_ids[to_numpy(batch["slot"])] = to_numpy(batch["word_id"])


def _add_annotation_columns(engine: Engine, staging: Staging) -> None:
    existing = engine.column_types("_tokens")
    if new := [name for name in staging.annotation_types if name not in existing]:
        for name in new:
            engine.rows(f"ALTER TABLE _tokens ADD COLUMN {quoted(name)} {'BIGINT' if name == 'head' else 'VARCHAR'}")
        redefine_view(engine.connection, "tokens")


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
            columns[name] = batch.annotations[name] if name in batch.annotations else pa.nulls(size, kind)
        if "head" in columns:
            columns["head"] = pc.add(columns["head"], columns["position"])
        sentence_id, position = sentence_ids[-1], position + size
        yield pa.RecordBatch.from_pydict(columns)


def _pair_rows(pairs: KeyCounter, id_bits: int) -> Iterator[pa.RecordBatch]:
    for keys, n12, docs in pairs.counts():
        id1, id2 = (keys >> id_bits).astype(np.int32), (keys & (1 << id_bits) - 1).astype(np.int32)
        yield pa.RecordBatch.from_arrays(list(map(to_arrow, (id1, id2, n12, docs))), ["id1", "id2", "n12", "docs"])
