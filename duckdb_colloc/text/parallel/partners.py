"""The words that give a translation away: each key's partner in the other language, and what it is worth."""

from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array
from scipy.special import betaincinv

from ...arrays import Numbers
from .keys import Keyed

NONE = -1
# How often a translation is taken to repeat a key that both languages have, and how many sightings that is worth.
_REPEATED, _REPEATED_WEIGHT = 0.6, 2
_TAIL, _FEWEST = 0.05, 3
# A pair's sightings must be this much likelier together than apart, as a natural logarithm.
_SURPRISE = 10


class Partners(NamedTuple):
    """For each key of one language, its partner or NONE, and the probability that a translation has it by design."""

    keys: Numbers
    recall: Numbers


def as_sets(text: Keyed, size: int) -> csr_array:
    """A row for each sentence, with a 1 for each of its keys."""
    matrix = csr_array(
        (np.ones(len(text.keys), np.float32), text.keys, text.starts), (len(text.sizes), size), copy=True
    )
    matrix.sum_duplicates()
    matrix.data[:] = 1
    return matrix


def equal_keys(counts: list[Numbers]) -> list[Partners]:
    """For both languages, given each key's sentences in them. Names, numbers and cognates are their own partners."""
    keys = np.where(np.minimum(*counts) > 0, np.arange(len(counts[0])), NONE)
    return [Partners(keys, _REPEATED * np.minimum(*counts) / np.maximum(own, 1)) for own in counts]


def learnt(beads: list[csr_array], equal: list[Partners]) -> list[Partners]:
    """From the two sides of some beads. Keys pair off in the order of the lower bound on their Jaccard index."""
    counts, total = [side.sum(axis=0).astype(np.float64) for side in beads], beads[0].shape[0]
    pairs = (beads[0].T @ beads[1]).tocoo()
    is_repeated = pairs.data >= _FEWEST
    ones, others, together = pairs.row[is_repeated], pairs.col[is_repeated], pairs.data[is_repeated]
    expected = counts[0][ones] * counts[1][others] / total
    kept = (together > expected) & (together * np.log(together / expected) - together + expected > _SURPRISE)
    ones, others, together = ones[kept], others[kept], together[kept]
    bounds = betaincinv(together, counts[0][ones] + counts[1][others] - 2 * together + 1, _TAIL)
    chosen = _paired_off(ones, others, np.argsort(-bounds * (1 + (ones == others)), kind="stable"))
    repeated, found = beads[0].multiply(beads[1]).sum(axis=0), []
    for side, (own, partners) in enumerate([(ones[chosen], others[chosen]), (others[chosen], ones[chosen])]):
        keys = equal[side].keys.copy()
        keys[own] = partners
        matches = repeated + _REPEATED_WEIGHT * equal[side].recall
        trials = counts[side] + _REPEATED_WEIGHT
        # One sighting is left out, as it may be the very bead that is to be judged.
        is_new = own != partners
        matches[own[is_new]], trials[own[is_new]] = together[chosen][is_new] - 1, counts[side][own[is_new]] + 1
        chance = counts[1 - side][keys] / (total + 1)
        recall = np.clip((matches / trials - chance) / (1 - chance), 0, 0.95)
        found.append(Partners(np.where(recall > 0.05, keys, NONE), recall))
    return found


def _paired_off(ones: Numbers, others: Numbers, order: Numbers) -> Numbers:
    taken, chosen = (set[int](), set[int]()), []
    for pair, one, other in zip(order.tolist(), ones[order].tolist(), others[order].tolist(), strict=True):
        if one not in taken[0] and other not in taken[1]:
            taken[0].add(one)
            taken[1].add(other)
            chosen.append(pair)
    return np.array(chosen, dtype=np.int64)
