"""Applies the macro split_tokens to distinct runs of text."""

from itertools import chain
from typing import NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from ..arrays import Numbers, string_bytes, strings, strings_in, to_arrow, to_numpy
from . import rules
from .alignment import respelled_bounds
from .coded import Coded
from .joints import COUNTED_MARKS, WRITTEN_MARKS
from .strings import tokens_of_run

AS_COUNTED = -1
_FEW_RUNS = 100


class CutRuns(NamedTuple):
    """The tokens of run i are those of `words` from firsts[i] on, and there are lengths[i] of them."""

    words: Coded
    firsts: Numbers
    lengths: Numbers
    # The same tokens as they are written, with the index AS_COUNTED where that is the word.
    written: Coded


def tokenize(runs: pa.Array) -> CutRuns:
    # A run of ASCII letters and digits, or of Han characters, is one token, and needs no long regular expression.
    is_plain = to_numpy(pc.or_(pc.ascii_is_alnum(runs), pc.match_substring_regex(runs, "^[一-鿿]+$")))
    plain, other = runs.filter(to_arrow(is_plain)), runs.filter(to_arrow(~is_plain))
    cut = _cut(other)
    tokens = pa.concat_arrays([plain, *(piece.flatten().cast(runs.type) for piece in cut.chunks)])
    if (string_bytes(other)[0] == 0xEF).any():
        other, tokens = _translated(other, WRITTEN_MARKS), _translated(tokens, COUNTED_MARKS)

    lengths, firsts = np.ones(len(runs), dtype=np.int64), np.cumsum(is_plain) - 1
    written = Coded(strings([]), np.full(len(tokens), AS_COUNTED, dtype=np.int32))
    if len(other):
        other_lengths = to_numpy(pc.list_value_length(cut))
        bounds = len(plain) + np.concatenate([[0], np.cumsum(other_lengths)])
        lengths[~is_plain], firsts[~is_plain] = other_lengths, bounds[:-1]
        places, spellings = _written_otherwise(other, pa.LargeListArray.from_arrays(to_arrow(bounds), tokens))
        written.indices[places] = spellings.indices
        written = Coded(spellings.spellings, written.indices)
    return CutRuns(Coded.of(tokens), firsts, lengths, written)


def _translated(texts: pa.Array, marks: dict[int, int]) -> pa.Array:
    for stand_in, mark in marks.items():
        texts = pc.replace_substring(texts, chr(stand_in), chr(mark))
    return texts


def _cut(runs: pa.Array) -> pa.ChunkedArray:
    # DuckDB compiles the pattern for each query, which takes ten times as long as scoring a short text.
    if len(runs) <= _FEW_RUNS and to_numpy(pc.string_is_ascii(runs)).all():
        pieces = [tokens_of_run(run) for run in runs.to_pylist()]
        starts = to_arrow(np.cumsum([0, *map(len, pieces)]))
        return pa.chunked_array([pa.LargeListArray.from_arrays(starts, strings(chain.from_iterable(pieces)))])
    with rules.database().cursor() as cursor:
        cursor.register("runs", pa.Table.from_arrays([runs], ["run"]).__arrow_c_stream__())
        return cursor.sql("SELECT split_tokens(run) FROM runs").to_arrow_table().column(0)


def _written_otherwise(runs: pa.Array, cut: pa.LargeListArray) -> tuple[Numbers, Coded]:
    """The tokens that are not written as they are counted: their places in `cut.values`, and their spellings."""
    joined, bounds = pc.binary_join(cut, strings([""])[0]), to_numpy(cut.offsets)
    differs = to_numpy(pc.not_equal(joined, runs)) & (np.diff(bounds) > 0)
    if not differs.any():
        return np.zeros(0, dtype=np.int64), Coded(strings([]), np.zeros(0, dtype=np.int32))
    places = bounds[0] + np.flatnonzero(np.repeat(differs, np.diff(bounds)))
    runs, cut, joined = (array.filter(to_arrow(differs)) for array in (runs, cut, joined))
    tokens, firsts = cut.flatten(), to_numpy(cut.offsets)
    characters = to_numpy(pc.utf8_length(tokens)).copy()
    # Mostly the difference is an apostrophe, which leaves each token its length.
    is_hard = pc.not_equal(pc.replace_substring(pc.replace_substring(runs, "’", "'"), "‘", "'"), joined)
    hard = firsts[:-1][to_numpy(is_hard)].tolist(), runs.filter(is_hard).to_pylist(), cut.filter(is_hard).to_pylist()
    for first, run, words in zip(*hard, strict=True):
        starts = [start for start, _ in respelled_bounds(run, words)[1:]]
        characters[first : first + len(words)] = [b - a for a, b in zip([0, *starts], [*starts, len(run)], strict=True)]

    data, _, _ = string_bytes(runs)
    cuts = np.flatnonzero(data & 0xC0 != 0x80).take(np.concatenate([[0], np.cumsum(characters)]))
    written = strings_in(data, cuts[:-1], np.diff(cuts))
    is_other = pc.not_equal(written, tokens)
    return places[to_numpy(is_other)], Coded.of(written.filter(is_other))
