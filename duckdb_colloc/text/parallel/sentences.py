"""Aligns the sentences of texts with those of their translations.

The first round knows only lengths and equal keys. Each later one has learnt from the beads of the round before: which
words translate each other, how lengths compare, and how often sentences are joined.
"""

from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from ...arrays import Numbers
from ...output.terminal import progress
from .bead_scores import Language, Model, Pair
from .keys import Keyed
from .lattice import Band, Beads, Lattice
from .partners import as_sets, equal_keys, learnt

# Each shape of bead, with its probability before any is seen. The first two are sentences without a partner.
_PRIORS = {(0, 1): 0.02, (1, 0): 0.02, (1, 1): 0.8, (1, 2): 0.06, (2, 1): 0.06, (2, 2): 0.012}
_PRIORS |= {(1, 3): 0.009, (3, 1): 0.009, (2, 3): 0.003, (3, 2): 0.003, (1, 4): 0.002, (4, 1): 0.002}
_SHAPES, _COMMON_SHAPES = np.array(list(_PRIORS)), 5
_SPREAD = 0.16
# What is assumed beforehand counts for so many beads.
_SHAPES_WEIGHT, _SPREAD_WEIGHT = 300, 20
_WIDE_ROUNDS, _NARROW_ROUNDS = 2, 2
_WIDE_CELLS, _WIDE_REACH, _NARROW_REACH, _STRAYS = 1_000_000, 48, 12, 500
_MOST_BEADS_TO_LEARN_FROM = 20_000


class Side(NamedTuple):
    """The sentences of all texts in a language."""

    text: Keyed
    characters: Numbers


def align_sentences(sides: Sequence[Side], texts: Sequence[tuple[range, range]]) -> list[Beads | None]:
    """The beads of each pair of texts, or None if they are no translations of each other."""
    size = 1 + max(int(side.text.keys.max()) for side in sides)
    languages = [Language(as_sets(side.text, size), side.characters) for side in sides]
    equal = equal_keys([language.counts for language in languages])
    priors = np.log(list(_PRIORS.values()))[:_COMMON_SHAPES]
    guides = [_guide(languages, one, _anchors(languages, one)) for one in texts]
    bands = [Band(guide, max(_WIDE_REACH, _WIDE_CELLS // len(guide)), _STRAYS) for guide in guides]
    guesses = [
        Model(_SHAPES[1:_COMMON_SHAPES], priors[1:], priors[0], ratio, _SPREAD, equal)
        for ratio in _likely_ratios(languages, texts)
    ]
    tried = ((_round(languages, guess, texts, bands), guess) for guess in guesses)
    found, model = max(tried, key=lambda one: sum(evidence for _, evidence in one[0]))
    for number in range(1, _WIDE_ROUNDS + _NARROW_ROUNDS):
        sure = [beads.take(beads.probabilities > 0.5) for beads, _ in found]
        if number >= _WIDE_ROUNDS:
            corners = [np.concatenate([beads.firsts, beads.stops]) for beads in sure]
            bands = [Band(_guide(languages, *one), _NARROW_REACH) for one in zip(texts, corners, strict=True)]
        if len((known := Beads(*map(np.concatenate, zip(*sure, strict=True)))).firsts):
            model = _refitted(model, languages, known, len(_SHAPES) if number >= _WIDE_ROUNDS else _COMMON_SHAPES)
            some = known.take(np.arange(0, len(known.firsts), 1 + len(known.firsts) // _MOST_BEADS_TO_LEARN_FROM))
            joined = [side.text.take(some.firsts[:, at], some.stops[:, at]) for at, side in enumerate(sides)]
            model.partners = learnt([as_sets(one, size) for one in joined], equal)
        found = _round(languages, model, texts, bands)
    return [beads if _is_enough(evidence, len(beads.firsts)) else None for beads, evidence in found]


def _is_enough(evidence: float, beads: int) -> bool:
    """Unrelated texts seldom reach 2. Under five beads cannot show as much, so less is asked of them."""
    return beads > 0 and evidence > min(beads, 5) * 0.8 - 2


def _round(
    languages: list[Language], model: Model, texts: Sequence[tuple[range, range]], bands: list[Band]
) -> list[tuple[Beads, float]]:
    found = []
    for number, ((first, second), band) in enumerate(zip(texts, bands, strict=True), 1):
        progress.show(f"Aligning text {number:,} of {len(texts):,}")
        lattice = Lattice(model.shapes, Pair(languages, model, first, second).score, model.skip, band)
        beads, corner = lattice.beads(), (first.start, second.start)
        found.append((Beads(beads.firsts + corner, beads.stops + corner, beads.probabilities), lattice.evidence))
    return found


def _likely_ratios(languages: list[Language], texts: Sequence[tuple[range, range]]) -> list[float]:
    """That of the texts' lengths misleads if one is abridged, and that of their sentences' if one has longer ones."""
    one, other = (
        sum(language.characters[own.stop] - language.characters[own.start] for own in side)
        for language, side in zip(languages, zip(*texts, strict=True), strict=True)
    )
    of_sentences = languages[1].mean / languages[0].mean
    return [other / one, *[of_sentences] * bool(abs(np.log(of_sentences * one / other)) > 0.1)]


def _anchors(languages: list[Language], texts: tuple[range, range]) -> Numbers:
    """The longest rising chain of the pairs of sentences that alone have some key."""
    lone = []
    for language, own in zip(languages, texts, strict=True):
        starts = language.keys.indptr[own.start : own.stop + 1]
        keys, places, counts = np.unique(language.keys.indices[starts[0] : starts[-1]], True, False, True)
        lone.append((keys[counts == 1], own.start + starts.searchsorted(starts[0] + places[counts == 1], "right") - 1))
    _, ones, others = np.intersect1d(lone[0][0], lone[1][0], return_indices=True)
    pairs = sorted(set(zip(lone[0][1][ones].tolist(), lone[1][1][others].tolist(), strict=True)))
    ends, depths, chain = list[int](), [], list[tuple[int, int]]()
    for _, column in pairs:
        depths.append(depth := bisect_left(ends, column))
        ends[depth : depth + 1] = [column]
    for pair, depth in zip(reversed(pairs), reversed(depths), strict=True):
        chain += [pair] * (depth == len(ends) - len(chain) - 1)
    # Among n pairs in no order, the longest chain has about 2√n.
    return np.array(chain if len(chain) > 3 * len(pairs) ** 0.5 else [], dtype=np.int64).reshape(-1, 2)


def _guide(languages: list[Language], texts: tuple[range, range], cells: Numbers) -> Numbers:
    """For each row, the column on a line through some cells. Between those, it keeps the characters in proportion."""
    (one, other), (first, second) = (language.characters for language in languages), texts
    rows, columns = np.sort([(first.start, second.start), *cells, (first.stop, second.stop)], axis=0).T
    reached = np.interp(one[first.start : first.stop + 1], one[rows], other[columns])
    guide = other.searchsorted(reached) - second.start
    guide[0], guide[-1] = 0, len(second)
    return guide


def _refitted(model: Model, languages: list[Language], beads: Beads, kinds: int) -> Model:
    """With so many kinds of shape."""
    sizes = beads.stops - beads.firsts
    counts = (sizes[:, None] == _SHAPES).all(axis=2).sum(axis=0) + _SHAPES_WEIGHT * np.array(list(_PRIORS.values()))
    # A longer gap between beads is an omission, or a stretch of doubt.
    gaps = beads.firsts[1:] - beads.stops[:-1]
    counts[:2] += gaps[(gaps >= 0).all(axis=1) & (gaps.sum(axis=1) <= 3)].sum(axis=0)[::-1]
    lengths = [
        language.characters[stops] - language.characters[firsts]
        for language, firsts, stops in zip(languages, beads.firsts.T, beads.stops.T, strict=True)
    ]
    priors = np.log(counts / counts.sum())
    model = replace(model, shapes=_SHAPES[1:kinds], priors=priors[1:kinds], skip=priors[0])
    model.ratio = lengths[1].sum() / lengths[0].sum()
    deviations, scales = model.deviations(lengths[0], lengths[1], languages[0].mean)
    # Half of Student's t with four degrees of freedom lies within 0.74.
    spread = np.median(abs(deviations / scales)) / 0.74
    model.spread = float(np.average([spread, _SPREAD], weights=[len(sizes), _SPREAD_WEIGHT]))
    return model
