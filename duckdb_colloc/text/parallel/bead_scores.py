"""Scores a bead by how much likelier its two sides are as translations than as unrelated text."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array
from scipy.special import gammaln

from ...arrays import Numbers
from .keys import starts_of
from .lattice import LONGEST_SIDE
from .partners import NONE, Partners

# The degrees of freedom of Student's t, which allows for free translations better than a normal curve.
_FREEDOM = 4
_T_CONSTANT = gammaln((_FREEDOM + 1) / 2) - gammaln(_FREEDOM / 2) - np.log(_FREEDOM * np.pi) / 2
_SIZES = np.arange(1, LONGEST_SIDE + 1)


class Language:
    """All the sentences on one side."""

    def __init__(self, keys: csr_array, characters: Numbers) -> None:
        self.keys, self.characters = keys, starts_of(characters)
        self.counts = keys.sum(axis=0).astype(np.float64)
        self.chance = self.counts / (len(characters) + 1)
        self.mean = float(characters.mean())
        # Of a gamma distribution of the lengths. Five made-up sentences keep it wide for a short text.
        self._shape = (len(characters) + 5) / (len(characters) * characters.var() / self.mean**2 + 5 / 2)

    def lengths(self, stops: Numbers) -> Numbers:
        """Of the last one to LONGEST_SIDE sentences before each stop."""
        return np.asarray(
            np.maximum(self.characters[stops] - self.characters[np.maximum(stops - _SIZES[:, None], 0)], 1)
        )

    def log_density(self, lengths: Numbers) -> Numbers:
        """That of the logarithms of such `lengths`, in any text."""
        shapes, scaled = self._shape * _SIZES[:, None], lengths * self._shape / self.mean
        return np.asarray(np.logaddexp(shapes * np.log(scaled) - scaled - gammaln(shapes), -6))


@dataclass
class Model:
    shapes: Numbers
    # The log probability of each shape, and of a sentence that only the second text has.
    priors: Numbers
    skip: float
    # The second language's characters for one of the first, and the spread of its logarithm at the mean length.
    ratio: float
    spread: float
    partners: list[Partners]

    def deviations(self, one: Numbers, other: Numbers, mean: float) -> tuple[Numbers, Numbers]:
        """How far two lengths are from agreeing, and the scale that this is in, for a spread of 1."""
        other = other / self.ratio
        return np.log(other / one), np.sqrt(0.25 + 1.5 * mean / (one + other))


class Pair(NamedTuple):
    """Two texts, as stretches of the sentences of their languages."""

    languages: list[Language]
    model: Model
    first: range
    second: range

    def score(self, rows: range, columns: range) -> Numbers:
        """For a Lattice."""
        model, (one, other) = self.model, self.languages
        stops = [np.array(rows) + self.first.start, np.array(columns) + self.second.start]
        near = [range(max(own[0] - LONGEST_SIDE, 0), own[-1]) for own in stops]
        longest = model.shapes.max()
        forth = _by_words(one, other, model.partners[0], near, stops, longest)
        back = _by_words(other, one, model.partners[1], near[::-1], stops[::-1], longest)
        lengths = [one.lengths(stops[0]).astype(np.float32), other.lengths(stops[1]).astype(np.float32)]
        alone = [one.log_density(lengths[0]), other.log_density(lengths[1])]
        scores = np.zeros((len(rows), len(model.shapes), len(columns)), np.float32) + model.priors[:, None]
        for shape, (down, across) in enumerate(model.shapes[1:] - 1, 1):
            deviation, scale = model.deviations(lengths[0][down][:, None], lengths[1][across], one.mean)
            scale *= model.spread
            fit = _T_CONSTANT - np.log(scale) - (_FREEDOM + 1) / 2 * np.log1p((deviation / scale) ** 2 / _FREEDOM)
            # Each direction tells the same story, so each counts half.
            words = forth[across][down] + back[down][across].T
            scores[:, shape] += fit + (words - alone[0][down][:, None] - alone[1][across]) / 2
        return scores.astype(np.float32)


def _by_words(
    own: Language, other: Language, partners: Partners, near: list[range], stops: list[Numbers], longest: int
) -> list[list[Numbers]]:
    """By the other side's sentences and by its own, less one: what its keys say for a bead at each pair of stops."""
    keys, sentences = _keys_in(own, near[0])
    has_partner = partners.keys[keys] != NONE
    keys, sentences = keys[has_partner], sentences[has_partner]
    keys, slots = np.unique(keys, return_inverse=True)
    wanted, rows_of_keys = np.unique(partners.keys[keys], return_inverse=True)
    offered, places = _keys_in(other, near[1])
    is_wanted = np.isin(offered, wanted)
    # Column c + LONGEST_SIDE is for the other side's sentence c.
    is_there = np.zeros((len(wanted), len(near[1]) + LONGEST_SIDE), bool)
    is_there[wanted.searchsorted(offered[is_wanted]), places[is_wanted] + LONGEST_SIDE] = True
    is_there, recall = is_there[rows_of_keys], partners.recall[keys]
    odds, rates = recall / (1 - recall), np.log1p(-other.chance[partners.keys[keys]])
    holding = csr_array((np.ones(len(slots), np.float32), (sentences, slots)), (len(near[0]), len(keys)))
    missing = (holding @ np.log1p(-recall))[:, None]
    rows, is_within, found = stops[0] - near[0].start, np.zeros((1, 1), bool), []
    for size, lengths in enumerate(other.lengths(stops[1])[:longest], 1):
        is_within = is_within | is_there[:, stops[1] - near[1].start + LONGEST_SIDE - size]
        hits, gains = np.nonzero(is_within), np.zeros(is_within.shape, np.float32)
        # A longer side is likelier to have a key by chance, but less than in proportion, as a translation keeps
        # to the order of the text.
        gains[hits] = np.log1p(odds[hits[0]] / -np.expm1(rates[hits[0]] * np.sqrt(lengths / other.mean)[hits[1]]))
        each = holding @ gains + missing
        summed = np.concatenate([np.zeros((1, len(stops[1]))), each.cumsum(axis=0)])
        found.append([summed[rows] - summed[np.maximum(rows - own_size, 0)] for own_size in range(1, longest + 1)])
    return found


def _keys_in(language: Language, sentences: range) -> tuple[Numbers, Numbers]:
    """Each with the number of its sentence among those."""
    starts = language.keys.indptr[sentences.start : sentences.stop + 1]
    return language.keys.indices[starts[0] : starts[-1]], np.repeat(np.arange(len(sentences)), np.diff(starts))
