"""Sums over all the ways to cut two texts into beads, and gives each likely bead its probability.

A bead is some sentences of one text with their translation (Gale and Church 1993). Cell (i, j) stands after i sentences
of the first text and j of the second. Only a band of cells is visited. All scores are natural logarithms.
"""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from ...arrays import Numbers

LONGEST_SIDE = 4
_ROWS_AT_ONCE = 64
_IMPOSSIBLE = -1e9
# A long omission, such as a preface, has a price to start and a small one for each sentence.
_OMISSION, _OMITTED = 9.0, 0.3
_LEAST_PROBABILITY = 0.15
_RING = LONGEST_SIDE + 1


class Band(NamedTuple):
    """It reaches so far to each side of a column for each row. It may also follow the best path away from those."""

    guide: Numbers
    reach: int
    strays: int = 0


class Beads(NamedTuple):
    """Each has the sentences from `firsts` up to `stops`, which have a column for each text."""

    firsts: Numbers
    stops: Numbers
    probabilities: Numbers

    def take(self, chosen: Numbers) -> "Beads":
        return Beads(*(column[chosen] for column in self))


class _Row(NamedTuple):
    columns: slice
    # For each shape and column, the score of the bead that ends there.
    beads: Numbers
    # For each column, that of all paths to it.
    paths: Numbers


class Lattice:
    """`shapes` has the sentences of each kind of bead in the two texts. The first is (1, 0).

    `score` gives the beads that end in some rows and columns, by row, shape and column. `skip` is the score of (0, 1).
    """

    def __init__(self, shapes: Numbers, score: Callable[[range, range], Numbers], skip: float, band: Band) -> None:
        self._shapes, self._skip = shapes, skip
        self._width = int(band.guide[-1]) + 1
        self._rows = self._forward(score, band)
        # The likelihood of the texts as translations, over that as unrelated texts.
        self.evidence = float(self._rows[-1].paths[-1])

    def beads(self) -> Beads:
        """In order. Of those that overlap, the likeliest is kept."""
        found = np.array(self._backward()).reshape(-1, 4)
        firsts = found[:, :2].astype(np.int64)
        likely = Beads(firsts, firsts + self._shapes[found[:, 2].astype(np.int64)], np.minimum(np.exp(found[:, 3]), 1))
        is_used, kept = (bytearray(len(self._rows)), bytearray(self._width)), []
        for bead in np.argsort(-likely.probabilities, kind="stable").tolist():
            sides = list(zip(is_used, likely.firsts[bead].tolist(), likely.stops[bead].tolist(), strict=True))
            if not any(any(used[first:stop]) for used, first, stop in sides):
                kept += [bead] * all(first < stop for _, first, stop in sides)
                for used, first, stop in sides:
                    used[first:stop] = b"\1" * (stop - first)
        return likely.take(np.array(sorted(kept, reverse=True), dtype=np.int64))

    def _forward(self, score: Callable[[range, range], Numbers], band: Band) -> list[_Row]:
        down, across = self._shapes.T
        recent = np.full((_RING, self._width + LONGEST_SIDE), _IMPOSSIBLE)
        omitting = np.full(self._width, _IMPOSSIBLE)
        rows: list[_Row] = []
        for start in range(0, len(band.guide), _ROWS_AT_ONCE):
            block = range(start, min(start + _ROWS_AT_ONCE, len(band.guide)))
            columns = self._columns(band, block, rows[-1] if rows else None)
            steps = np.arange(columns.stop - columns.start)
            origins = columns.start + steps - across[:, None]
            for row, beads in zip(block, score(block, range(columns.start, columns.stop)), strict=True):
                arriving = _log_sum(recent[(row - down)[:, None] % _RING, origins] + beads)
                if not row:
                    arriving[0] = 0
                omitted = np.logaddexp(omitting[columns] - _OMITTED, arriving - _OMISSION)
                paths = np.logaddexp(_running(arriving, steps * self._skip), _running(omitted, steps * -_OMITTED))
                if row:
                    omitting[rows[-1].columns] = _IMPOSSIBLE
                if row >= _RING:
                    recent[row % _RING, rows[-_RING].columns] = _IMPOSSIBLE
                recent[row % _RING, columns], omitting[columns] = paths, omitted
                rows.append(_Row(columns, beads, paths))
        return rows

    def _columns(self, band: Band, block: range, above: _Row | None) -> slice:
        first, last = band.guide[max(block.start - 1, 0)], band.guide[block.stop - 1]
        drift = 0
        if above:
            best = above.columns.start + np.argmax(above.paths)
            drift = np.clip(best - first, -band.strays, band.strays)
        return slice(
            max(first + min(drift, 0) - band.reach, 0), min(last + max(drift, 0) + band.reach + 1, self._width)
        )

    def _backward(self) -> list[tuple[int, int, int, float]]:
        """The first cell, the shape and the log probability of each likely bead, from the last row up."""
        down, across = self._shapes.T
        kinds, rows, found = np.arange(len(down))[:, None], self._rows, []
        recent = np.full((_RING, len(down), self._width + LONGEST_SIDE), _IMPOSSIBLE)
        omitting = np.full(self._width, _IMPOSSIBLE)
        for row, (columns, beads, paths) in reversed(list(enumerate(rows))):
            steps = np.arange(len(paths))
            onward = recent[(row + down)[:, None] % _RING, kinds, columns.start + steps + across[:, None]]
            through = onward + (paths - self.evidence)
            for shape, step in np.argwhere(through > np.log(_LEAST_PROBABILITY)).tolist():
                found.append((row, columns.start + step, shape, through[shape, step]))
            leaving = _log_sum(onward)[::-1]
            if row == len(rows) - 1:
                leaving[0] = 0
            omitted = np.logaddexp(omitting[columns] - _OMITTED, _running(leaving, steps * -_OMITTED)[::-1])
            rest = np.logaddexp(_running(leaving, steps * self._skip)[::-1], omitted - _OMISSION)
            if row + 1 < len(rows):
                omitting[rows[row + 1].columns] = _IMPOSSIBLE
            if row + _RING < len(rows):
                recent[row % _RING, :, rows[row + _RING].columns] = _IMPOSSIBLE
            recent[row % _RING, :, columns], omitting[columns] = beads + rest, omitted
        return found


def _log_sum(scores: Numbers) -> Numbers:
    best = scores.max(axis=0)
    return np.asarray(best + np.log(np.exp(np.maximum(scores - best, -50)).sum(axis=0)))


def _running(scores: Numbers, ramp: Numbers) -> Numbers:
    """For each place, the sum over those up to it, each with the score of the steps from there."""
    return np.logaddexp.accumulate(scores - ramp) + ramp
