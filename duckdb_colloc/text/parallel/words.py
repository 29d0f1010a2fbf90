"""Links the words of aligned segments.

Each direction has a hidden Markov model (Vogel, Ney and Tillmann 1996), and the two learn only from the links that
they agree on (Liang, Taskar and Klein 2006). A cell is a word of a segment's one side with a word of its other.
"""

from collections.abc import Callable, Iterator
from typing import NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from ...arrays import Numbers, to_arrow, to_numpy
from .keys import Keyed, numbered, plain

# The words of a longer side are linked to nothing.
LONGEST_SIDE = 400
_CELLS_AT_ONCE = 200_000
_ROUNDS_BY_PLACE, _ROUNDS_BY_JUMP = 3, 3
# Before anything is learnt, a link is likelier between similar places in the two sides.
_TENSION = 4
_UNLINKED = 0.15
# The sightings that a pair is given for starting alike, and that every word is given of some unseen translation.
_COGNATE_LETTERS, _COGNATE, _UNSEEN = 4, 1.0, 2.0
_LEFT_OUT = 0.9
_LEAST_AGREEMENT = 0.1
_COMPANY = (-2, -1, 1, 2)

_Posterior = Callable[[Numbers, Numbers, Numbers, Numbers], Numbers]


class Vocabulary(NamedTuple):
    """For each word, its key, and a shorter key that its cognates have."""

    keys: Numbers
    roots: Numbers

    @classmethod
    def of(cls, words: list[str]) -> "Vocabulary":
        spelled = list(map(plain, words))
        return cls(numbered(spelled), numbered(spelled, _COGNATE_LETTERS))


class _Batch(NamedTuple):
    """Segments of similar sizes. For each side, its tokens by segment and place, with -1 after the last."""

    tokens: tuple[Numbers, Numbers]
    # By segment and the two places, the number of the pair of keys. That is 0 where there is no cell.
    pairs: Numbers


# BLAS may raise this flag for lanes of a register that it does not use.
@np.errstate(invalid="ignore")
def link_words(one: Keyed, other: Keyed, vocabulary: Vocabulary) -> Numbers:
    """The two sides have the numbers of words for keys. Each link is a row with the numbers of its two tokens."""
    keys = [vocabulary.keys[side.keys] for side in (one, other)]
    if not (grids := list(_grids(one, other))):
        return np.empty((0, 2), np.int64)
    size = len(vocabulary.keys)
    batches, owners = _with_pairs(grids, keys, size)
    roots = np.zeros(size, np.int64)
    roots[vocabulary.keys] = vocabulary.roots
    given = np.float32(_COGNATE) * (roots[owners[0]] == roots[owners[1]])
    frequencies = [np.bincount(own, minlength=size) for own in keys]
    rates = [np.append(counted[own] / len(own), 1) for counted, own in zip(frequencies, keys, strict=True)]
    rates = [own.astype(np.float32) for own in rates]
    # The first guess weighs each meeting of two keys by their Dice coefficient.
    met = np.bincount(np.concatenate([batch.pairs.ravel() for batch in batches]))
    counts = (met * met / (frequencies[0][owners[0]] + frequencies[1][owners[1]]).clip(1)).astype(np.float32)
    agreed = [np.zeros((1, 1, 1), np.float32)] * len(batches)
    for posterior in [_by_places] * _ROUNDS_BY_PLACE + [_by_jumps] * _ROUNDS_BY_JUMP:
        known, counts = counts + given, np.zeros_like(counts)
        known[0] = 0
        totals = [
            np.bincount(own, known, size).astype(np.float32)[each] for own, each in zip(owners, keys, strict=True)
        ]
        for number, batch in enumerate(batches):
            agreed[number] = _agreement(batch, known, totals, rates, agreed[number], posterior)
            np.add.at(counts, batch.pairs.ravel(), agreed[number].ravel())
    links = list(map(_best_links, batches, agreed))
    found = np.concatenate(links)
    more = [_companions(one.starts, keys, found), _companions(other.starts, keys[::-1], found[:, ::-1])[:, ::-1]]
    return np.concatenate([found, *more])


def _grids(one: Keyed, other: Keyed) -> Iterator[tuple[Numbers, Numbers]]:
    sizes = np.stack([one.sizes, other.sizes])
    fitting = np.flatnonzero(sizes.max(axis=0) <= LONGEST_SIDE)
    classes = np.array([100, 1]) @ np.ceil(np.log(sizes[:, fitting]) / np.log(1.25))
    for kind in np.unique(classes):
        alike = fitting[classes == kind]
        for some in np.array_split(alike, -(-len(alike) * sizes[:, alike].max(axis=1).prod() // _CELLS_AT_ONCE)):
            yield _padded(one, some), _padded(other, some)


def _padded(side: Keyed, segments: Numbers) -> Numbers:
    firsts, stops = side.starts[segments, None], side.starts[segments + 1, None]
    tokens = firsts + np.arange((stops - firsts).max())
    return np.where(tokens < stops, tokens, -1)


def _with_pairs(
    grids: list[tuple[Numbers, Numbers]], keys: list[Numbers], size: int
) -> tuple[list[_Batch], tuple[Numbers, Numbers]]:
    """With the two keys of each pair."""
    codes = [np.append(keys[0] * size + 1, -(size**2)), np.append(keys[1], -(size**2))]
    cells = [np.maximum(codes[0][ones][:, :, None] + codes[1][others][:, None], 0).ravel() for ones, others in grids]
    coded = pc.dictionary_encode(pa.chunked_array(map(to_arrow, [np.zeros(1, np.int64), *cells])))
    batches = [
        _Batch(grid, to_numpy(chunk.indices).reshape(*grid[0].shape, -1))
        for grid, chunk in zip(grids, coded.chunks[1:], strict=True)
    ]
    return batches, np.divmod(np.maximum(to_numpy(coded.chunks[-1].dictionary) - 1, 0), size)


def _agreement(
    batch: _Batch, counts: Numbers, totals: list[Numbers], rates: list[Numbers], before: Numbers, posterior: _Posterior
) -> Numbers:
    """For each cell, the probability that both directions link it. `totals` and `rates` are those of each token's key.

    A cell's own part in the counts, which is from `before`, is mostly left out. Else a rare word would keep any link.
    """
    own = before * _LEFT_OUT
    seen, directions = np.maximum(counts.take(batch.pairs) - own, 0), []
    for cause, effect, axes in ((0, 1, (2, 0, 1)), (1, 0, (1, 0, 2))):
        causes, effects = batch.tokens[cause], batch.tokens[effect]
        usual = rates[effect][effects.T][:, :, None]
        total = np.maximum(totals[cause][causes] - np.einsum("sij->si" if effect else "sij->sj", own), 0) + _UNSEEN
        emitted = np.add(seen.transpose(axes), _UNSEEN * usual, order="C")
        emitted *= (causes >= 0) / total
        emitted[effects.T < 0] = 0
        directions.append(posterior(emitted, _UNLINKED * usual, causes, effects).transpose(np.argsort(axes)))
    return np.multiply(*directions, order="C")


def _by_places(emitted: Numbers, unlinked: Numbers, causes: Numbers, effects: Numbers) -> Numbers:
    """`emitted` has, by the effect's place, the segment and the cause's place, the probability of the effect's key."""
    here, there = ((np.arange(side.shape[1]) + 0.5) / (side >= 0).sum(axis=1).mean() for side in (causes, effects))
    near = np.exp(-_TENSION * abs(there[:, None, None] - here))
    weights = emitted * (near / near.sum(axis=2, keepdims=True) * (1 - _UNLINKED)).astype(np.float32)
    return np.asarray(weights / (_totals(weights) + unlinked))


def _by_jumps(emitted: Numbers, unlinked: Numbers, causes: Numbers, effects: Numbers) -> Numbers:
    """As `_by_places`, but a word's cause is likely to follow that of the word before."""
    places = np.arange(causes.shape[1])
    jumps = _jump(places - np.append(places, -1)[:, None]).astype(np.float32)
    opening, jumps, exists = jumps[-1], jumps[:-1], (causes >= 0).astype(np.float32)
    scale = (1 - _UNLINKED) / (exists @ jumps.T)
    linked, sums = np.empty_like(emitted), np.empty_like(unlinked)
    state = opening * exists / _totals(opening * exists)
    for place in range(len(emitted)):
        moved = (state * scale) @ jumps if place else state * (1 - _UNLINKED)
        state = np.multiply(moved, emitted[place], out=linked[place]) + state * unlinked[place]
        sums[place] = _totals(state)
        state /= sums[place]
    rest = np.ones_like(state)
    for place in reversed(range(len(emitted))):
        rest /= sums[place]
        linked[place] *= rest
        rest = ((rest * emitted[place]) @ jumps.T) * scale + rest * unlinked[place]
    return linked


def _jump(distance: Numbers) -> Numbers:
    return 0.01 + (1 + abs(distance - 1)) ** -2.0


def _totals(weights: Numbers) -> Numbers:
    """Of each row. For short rows, a product is many times as fast as `sum`."""
    return weights @ np.ones((weights.shape[-1], 1), np.float32)


def _best_links(batch: _Batch, agreed: Numbers) -> Numbers:
    """Two words are linked if each is the other's best."""
    best = agreed.argmax(axis=2)
    segments, places = np.nonzero(agreed.max(axis=2) > _LEAST_AGREEMENT)
    others = best[segments, places]
    is_mutual = agreed.argmax(axis=1)[segments, others] == places
    return np.asarray(
        np.stack([batch.tokens[0][segments, places], batch.tokens[1][segments, others]], axis=1)[is_mutual]
    )


def _companions(starts: Numbers, keys: list[Numbers], links: Numbers) -> Numbers:
    """More links, for a translation of several words: from the unlinked words that often stand beside a linked one."""
    segments = np.searchsorted(starts, np.arange(starts[-1]), "right")
    is_free = [np.bincount(own, minlength=len(side)) == 0 for own, side in zip(links.T, keys, strict=True)]
    found = []
    for step in _COMPANY:
        moved = (links + step).clip(0, [len(side) - 1 for side in keys])
        # If the partner has an unlinked word on the same side, those two may rather translate each other.
        fits = is_free[0][moved[:, 0]] & ~is_free[1][(links[:, 1] + np.sign(step)).clip(0, len(keys[1]) - 1)]
        fits &= segments[moved[:, 0]] == segments[links[:, 0]]
        found.append(np.stack([moved[fits, 0], links[fits, 1]], axis=1))
    near = np.concatenate(found)
    own, partners = keys[0][near[:, 0]], keys[1][near[:, 1]]
    _, pairs, counts = np.unique(own * (keys[1].max() + 1) + partners, return_inverse=True, return_counts=True)
    together = counts[pairs]
    is_usual = (together > 2) & (2 * together >= np.bincount(keys[1])[partners])
    # An article stands beside many words, and belongs to none.
    return np.asarray(near[is_usual & (10 * together >= np.bincount(keys[0])[own])])
