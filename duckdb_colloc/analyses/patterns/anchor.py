"""Picks the rarest tokens that every hit must have, so that the others are sought only near them."""

from collections.abc import Mapping
from typing import NamedTuple

from .shapes import lengths
from .tree import Either, Pattern, Repeat, Series, Token


class Anchor(NamedTuple):
    """Each hit has one of `tokens`, with at most so many others before and after. `share` is theirs of the text."""

    share: float
    before: int
    after: int
    tokens: frozenset[Token]


def anchor_of(pattern: Pattern, shares: Mapping[Token, float]) -> Anchor | None:
    """None for a pattern that needs no token."""
    match pattern:
        case Series(parts):
            longest = [lengths(part)[1] for part in parts]
            anchors = [
                _widened(anchor, sum(longest[:place]), sum(longest[place + 1 :]))
                for place, part in enumerate(parts)
                if (anchor := anchor_of(part, shares))
            ]
            return min(anchors, key=lambda anchor: anchor.share, default=None)
        case Either(choices):
            anchors = [anchor for choice in choices if (anchor := anchor_of(choice, shares))]
            if len(anchors) < len(choices):
                return None
            each, befores, afters, tokens = zip(*anchors, strict=True)
            return Anchor(sum(each), max(befores), max(afters), frozenset().union(*tokens))
        case Repeat(repeated, least, _):
            anchor = anchor_of(repeated, shares) if least else None
            return anchor and _widened(anchor, 0, lengths(pattern)[1])
        # A token that no shortest match reaches has no share.
        case Token() if pattern in shares:
            return Anchor(shares[pattern], 0, 0, frozenset([pattern]))
    return None


def _widened(anchor: Anchor, before: int, after: int) -> Anchor:
    return anchor._replace(before=anchor.before + before, after=anchor.after + after)
