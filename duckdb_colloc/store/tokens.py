"""Writes staged batches: the vocabulary, then the tokens, then the pairs."""

import tempfile
from collections.abc import Iterator

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from ..arrays import Numbers, to_arrow, to_numpy
from ..catalog import statement
from ..engine import Engine, quoted
from ..schema import redefine_view
from .caches import change_pairs
from .staging import Staging, tally_columns
from .tally import Tally


def write_tokens(engine: Engine, staging: Staging, is_one_document: bool) -> None:
    engine.task = "Numbering the words"
    with engine.streamed("_staged_words", staging.words):
        engine.script(statement("add_words"), is_one_document=is_one_document)
    with tempfile.TemporaryFile(dir=staging.folder) as file:
        word_ids = np.memmap(file, dtype=np.int32, mode="w+", shape=staging.slots)
        with engine.streamed("_staged_words", staging.words):
            engine.call(lambda: _fill_word_ids(engine, word_ids))

        engine.task = "Storing the tokens"
        _add_annotation_columns(engine, staging)
        [(sentence_id, position)] = engine.rows(statement("last_token"))
        with engine.streamed("_staged_tokens", _token_batches(staging, word_ids, sentence_id, position)):
            engine.rows("INSERT INTO _tokens BY NAME SELECT * FROM _staged_tokens")

        engine.task = "Counting the pairs"
        with engine.streamed("_staged_pairs", _pair_batches(staging, word_ids)):
            engine.script(statement("sum_staged_pairs"), is_one_document=is_one_document)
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


def _token_batches(staging: Staging, word_ids: Numbers, sentence_id: int, position: int) -> Iterator[pa.RecordBatch]:
    for first_slot, batch in staging.tokens:
        size = len(batch.indices)
        sentence_ids = np.cumsum(batch.opens_sentence, dtype=np.int64)
        sentence_ids += sentence_id
        columns = {
            "doc_id": to_arrow(np.repeat(batch.doc_ids, batch.doc_lengths)),
            "sentence_id": to_arrow(sentence_ids),
            "position": to_arrow(np.arange(position + 1, position + size + 1)),
            "word_id": to_arrow(word_ids[first_slot:].take(batch.indices)),
        }
        for name, kind in staging.annotation_types.items():
            columns[name] = batch.annotations[name] if name in batch.annotations else pa.nulls(size, kind)
        if "head" in columns:
            columns["head"] = pc.add(columns["head"], columns["position"])
        sentence_id, position = sentence_ids[-1], position + size
        yield pa.RecordBatch.from_pydict(columns)


def _pair_batches(staging: Staging, word_ids: Numbers) -> Iterator[pa.RecordBatch]:
    def rows(first_ids: Numbers, second_ids: Numbers, tally: Tally) -> pa.RecordBatch:
        columns = {"id1": to_arrow(first_ids), "id2": to_arrow(second_ids)}
        return pa.RecordBatch.from_pydict(columns | tally_columns(tally))

    last_id = word_ids[:0]
    for staged in staging.pairs:
        ids = word_ids[staged.first_slot :]
        if staged.continues_sentence:
            one = np.ones(1, dtype=np.int32)
            yield rows(last_id, ids[[staged.first_index]], Tally(one, one, edge_doc=staged.tallies[0].edge_doc))
        for tally in staged.tallies:
            firsts = tally.keys // staged.slots
            yield rows(ids.take(firsts), ids.take(tally.keys - firsts * staged.slots), tally)
        last_id = ids[[staged.last_index]]
