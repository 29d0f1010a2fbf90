"""Picks the rarest tokens that every hit must have, so that the others are sought only near them."""

from collections.abc import Mapping
from typing import NamedTuple

from .automaton import lengths
from .tree import Condition, Either, Pattern, Repeat, Series


class Anchor(NamedTuple):
    """Each hit has a token that meets one of `conditions`, with at most this many tokens before and after it."""

    frequency: int
    before: int
    after: int
    conditions: frozenset[Condition]


def anchor_of(pattern: Pattern, frequencies: Mapping[Condition, int]) -> Anchor | None:
    """None for a pattern that can match nothing at all."""
    match pattern:
        case Series(parts):
            longest = [lengths(part)[1] for part in parts]
            anchors = [
                _widened(anchor, sum(longest[:place]), sum(longest[place + 1 :]))
                for place, part in enumerate(parts)
                if (anchor := anchor_of(part, frequencies))
            ]
            return min(anchors, key=lambda anchor: anchor.frequency, default=None)
        case Either(choices):
            anchors = [anchor for choice in choices if (anchor := anchor_of(choice, frequencies))]
            if len(anchors) < len(choices):
                return None
            counts, befores, afters, conditions = zip(*anchors, strict=True)
            return Anchor(sum(counts), max(befores), max(afters), frozenset().union(*conditions))
        case Repeat(repeated, least, _):
            anchor = anchor_of(repeated, frequencies) if least else None
            return anchor and _widened(anchor, 0, lengths(pattern)[1])
    # A token that no shortest match reaches has no frequency.
    return Anchor(frequencies[pattern], 0, 0, frozenset([pattern])) if pattern in frequencies else None


def _widened(anchor: Anchor, before: int, after: int) -> Anchor:
    return anchor._replace(before=anchor.before + before, after=anchor.after + after)
