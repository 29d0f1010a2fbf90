"""The rows of `_eight_word_runs` and `_edge_runs`, which say what each kind is, from arrays of tokens."""

from collections.abc import Callable, Iterator

import numpy as np

from ...arrays import Numbers
from ..staging.parts import SCRAMBLE
from ..staging.tally import extents
from .text import Slice

_RUN_WORDS, _EDGE_TOKENS = 8, 32
# In tokens.
LONGEST_RUN = 256
# Odd numbers without a pattern, for joining the hashes of two runs of so many words.
_FACTORS = {1: np.uint64(0xBF58476D1CE4E5B9), 2: np.uint64(0x94D049BB133111EB), 4: np.uint64(0xD6E8FEB86659FD93)}

# A fingerprint of the words, and the places in the slice of the first and of the last.
Runs = tuple[Numbers, Numbers, Numbers]
# Which of some fingerprints are wanted.
Sieve = Callable[[Numbers], Numbers | bool]


def runs_in(tokens: Slice, is_wording: Numbers, is_wanted: Sieve) -> Iterator[Runs]:
    """Those that start among the slice's own tokens. The false edges of its margins are too far off to make any."""
    words = np.flatnonzero(is_wording)
    hashes = _mixed(tokens["word_id"].take(words).astype(np.uint64))
    low, high = np.searchsorted(words, [tokens.own.start, tokens.own.stop])
    own = slice(low, high + _RUN_WORDS - 1)
    yield _eight_word_runs(words[own], hashes[own], tokens["doc_id"], is_wanted)

    starts, ends = extents(tokens["doc_id"])
    at_edges = [
        *_whole_sentences(words, hashes, tokens["sentence_id"], starts, np.minimum(starts + _EDGE_TOKENS, ends), 1),
        *_whole_sentences(words, hashes, tokens["sentence_id"], np.maximum(ends - _EDGE_TOKENS, starts), ends, -1),
        _bare_lines(words, hashes, tokens["sentence_id"], is_wording, starts, ends),
    ]
    fingerprints, first, last = map(np.concatenate, zip(*at_edges, strict=True))
    is_own = (tokens.own.start <= first) & (first < tokens.own.stop)
    yield _chosen((fingerprints, first, last), is_own & is_wanted(fingerprints))


def _eight_word_runs(words: Numbers, hashes: Numbers, doc_ids: Numbers, is_wanted: Sieve) -> Runs:
    for width in (1, 2, 4):
        joined = hashes[:-width] * _FACTORS[width]
        joined += hashes[width:]
        hashes = joined
    hashes, first, last = _chosen((hashes, words[: 1 - _RUN_WORDS], words[_RUN_WORDS - 1 :]), is_wanted(hashes))
    return _chosen((hashes, first, last), (doc_ids.take(first) == doc_ids.take(last)) & (last - first < LONGEST_RUN))


def _whole_sentences(
    words: Numbers, hashes: Numbers, sentence_ids: Numbers, starts: Numbers, ends: Numbers, step: int
) -> Iterator[Runs]:
    """In each stretch of tokens, from its start inwards or, if `step` is -1, from its end."""
    begin, stop = np.searchsorted(words, starts), np.searchsorted(words, ends, side="right")
    outermost, available = begin if step > 0 else stop - 1, stop - begin
    fingerprints = np.full(len(starts), 2 + step, dtype=np.uint64)
    for count in range(1, _RUN_WORDS):
        goes_on = available >= count
        outermost, fingerprints, available = outermost[goes_on], fingerprints[goes_on], available[goes_on]
        inner = outermost + step * (count - 1)
        fingerprints = _mixed(fingerprints) + hashes.take(inner)
        if count > 1:
            is_whole = (available == count) | (
                sentence_ids[words.take(inner + step, mode="clip")] != sentence_ids[words[inner]]
            )
            first, last = (words[outermost[is_whole]], words[inner[is_whole]])[::step]
            yield fingerprints[is_whole], first, last


def _bare_lines(
    words: Numbers, hashes: Numbers, sentence_ids: Numbers, is_wording: Numbers, doc_starts: Numbers, doc_ends: Numbers
) -> Runs:
    starts, ends = extents(sentence_ids)
    document = np.searchsorted(doc_ends, ends)
    is_near = np.minimum(ends - doc_starts[document], doc_ends[document] - starts) < _EDGE_TOKENS
    first, last = (np.searchsorted(words, places[is_near & is_wording[ends]]) for places in (starts, ends))
    is_short = (first < last) & (last - first + 1 < _RUN_WORDS)
    first, last, sums = first[is_short], last[is_short], np.cumsum(hashes)
    return _mixed(sums[last] - sums[first] + hashes[first] + _mixed(hashes[last])), words[first], words[last]


def _chosen(runs: Runs, flags: Numbers | bool) -> Runs:
    return runs if flags is True else (runs[0][flags], runs[1][flags], runs[2][flags])


def _mixed(numbers: Numbers) -> Numbers:
    mixed: Numbers = numbers * SCRAMBLE
    mixed ^= mixed >> np.uint64(32)
    mixed *= SCRAMBLE
    return mixed
