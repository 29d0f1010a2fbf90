"""Adds the staged words to the vocabulary, which need not fit in memory, and gives each its id.

The words of all batches, and those that the corpus has already, are dealt into parts by hash. All the rows of one word
so meet in one part, which is small enough to merge in memory. staging.py says what a slot is.
"""

from collections.abc import Iterator
from contextlib import closing
from dataclasses import dataclass

import numpy as np
import pyarrow as pa

from ...arrays import Numbers, eight_bytes, string_bytes, to_arrow, to_numpy
from ...database.catalog import statement
from ...database.engine import Engine
from .batches import Staging
from .parts import SCRAMBLE, deal, in_parallel, part_bits
from .spool import DiskArray, Spool

WORDS_PER_PART = 150_000


@dataclass
class _Merged:
    """The distinct words of one part. An id is 0 until a new word has one."""

    words: pa.Array
    ids: Numbers
    freq: Numbers
    docs: Numbers
    slots: Numbers
    word_of_slot: Numbers


class Vocabulary:
    def __init__(self, engine: Engine, staging: Staging) -> None:
        self._engine, self._staging = engine, staging
        [(known, self._last_id)] = engine.rows("SELECT count(*), coalesce(max(word_id), 0) FROM _words")
        self._was_empty = not known
        self._bits = part_bits(staging.slots + known, WORDS_PER_PART)
        self._id_of_slot = DiskArray(staging.folder, staging.slots, np.int32)

    @property
    def id_of_slot(self) -> Numbers:
        return self._id_of_slot.numbers

    def write(self) -> None:
        engine, staging = self._engine, self._staging
        parts: Spool[pa.RecordBatch] = Spool(staging.folder)
        increments: Spool[pa.RecordBatch] = Spool(staging.folder)
        with closing(parts), closing(increments):
            self._deal(staging.words.read(), parts)
            if not self._was_empty:
                known = engine.call(lambda: engine.connection.sql(statement("known_words")).to_arrow_reader(250_000))
                self._deal(known, parts)
            merged = in_parallel(lambda part: _merged(parts.read(part)), range(1 << self._bits), staging.workers)
            with engine.streamed("_new_words", self._numbered(merged, increments)):
                engine.rows("INSERT INTO _words SELECT * FROM _new_words")
            if not self._was_empty:
                with engine.streamed("_increments", increments.read()):
                    engine.rows(statement("increase_words"))

    def close(self) -> None:
        self._id_of_slot.close()

    def _deal(self, batches: Iterator[pa.RecordBatch], parts: Spool[pa.RecordBatch]) -> None:
        def pieces(batch: pa.RecordBatch) -> list[pa.RecordBatch]:
            return [batch.take(to_arrow(places)) for places in deal(_hashes(batch["word"]), self._bits)]

        for dealt in in_parallel(pieces, _joined(batches), self._staging.workers):
            for part, piece in enumerate(dealt):
                parts.append(piece, part)

    def _numbered(self, parts: Iterator[_Merged], increments: Spool[pa.RecordBatch]) -> Iterator[pa.RecordBatch]:
        """Yields the rows of new words, and keeps those of known ones."""
        for part in parts:
            is_new = part.ids == 0
            first_id, self._last_id = self._last_id + 1, self._last_id + int(is_new.sum())
            part.ids[is_new] = np.arange(first_id, self._last_id + 1)
            self.id_of_slot[part.slots] = part.ids.take(part.word_of_slot)
            columns = [to_arrow(part.ids), part.words, to_arrow(part.freq), to_arrow(part.docs)]
            rows = pa.RecordBatch.from_arrays(columns, ["word_id", "word", "freq", "docs"])
            if not self._was_empty:
                increments.append(rows.drop_columns("word").filter(to_arrow(~is_new & (part.freq > 0))))
            yield rows.filter(to_arrow(is_new))


def _joined(batches: Iterator[pa.RecordBatch]) -> Iterator[pa.RecordBatch]:
    """Each batch leaves a piece on disk for every part, so small ones are joined before they are dealt."""
    waiting: list[pa.RecordBatch] = []
    rows = 0
    for batch in batches:
        waiting.append(batch.set_column(1, "word", batch["word"].cast(pa.large_string())))
        if (rows := rows + len(batch)) >= 2 * WORDS_PER_PART:
            yield pa.concat_batches(waiting)
            waiting, rows = [], 0
    if waiting:
        yield pa.concat_batches(waiting)


def _hashes(words: pa.Array) -> Numbers:
    """From each word's first, middle and last eight bytes. It only has to spread the words evenly."""
    data, starts, lengths = string_bytes(words)
    hashes = eight_bytes(data, starts, lengths)
    long = np.flatnonzero(lengths > 8)
    starts, spare = starts.take(long), lengths.take(long) - 8
    middle, last = (eight_bytes(data, starts + offset, np.array(8)) for offset in (spare // 2, spare))
    hashes[long] = (hashes.take(long) * SCRAMBLE + middle) * SCRAMBLE + last
    return hashes


def _merged(pieces: Iterator[pa.RecordBatch]) -> _Merged:
    table = pa.Table.from_batches([piece.replace_schema_metadata() for piece in pieces])
    encoded = table["word"].combine_chunks().dictionary_encode()
    word_of_row, size = to_numpy(encoded.indices).astype(np.intp), len(encoded.dictionary)
    slots, edge_docs = to_numpy(table["slot"]), to_numpy(table["edge_doc"])
    freq, docs = (np.bincount(word_of_row, to_numpy(table[name]), size).astype(np.int64) for name in ("freq", "docs"))

    # A document that lies in several batches counts once for each word.
    at_edges = (word_of_row << 32 | edge_docs)[edge_docs > 0]
    at_edges.sort()
    docs += np.bincount(at_edges[np.diff(at_edges, prepend=-1) > 0] >> 32, minlength=size)

    ids, known_ids = np.zeros(size, dtype=np.int64), to_numpy(table["known_id"])
    is_known = known_ids > 0
    ids[word_of_row[is_known]] = known_ids[is_known]
    return _Merged(encoded.dictionary, ids, freq, docs, slots[~is_known], word_of_row[~is_known])
