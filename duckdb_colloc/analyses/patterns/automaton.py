"""A pattern as steps to follow, by Glushkov's construction: a state for each token and tag of the pattern."""

from typing import NamedTuple

from ...errors import CollocError
from .shapes import is_wildcards, leaves_in, lengths, parts_of
from .tree import ANY_TOKEN, LONGEST_HIT, Either, Pattern, Repeat, Series, Tag, Token

MOST_STATES = 300
_MOST_STEPS = 600
START = 0


class Step(NamedTuple):
    """From `state`, `leaf` leads to `next_state` if it ends `nearest` to `farthest` positions on."""

    state: int
    next_state: int
    leaf: Token | Tag
    nearest: int
    farthest: int
    is_final: bool


class _Exit(NamedTuple):
    """A state, and how many tokens of any kind may follow it."""

    state: int
    fewest: int = 0
    most: int = 0


def steps_of(pattern: Pattern, leaps: bool, goes_on: bool) -> list[Step]:
    """With `leaps`, wildcards become a distance. That is right only for a source without gaps.

    A hit is the shortest match, so nothing follows a final token unless it `goes_on`, as that match may be refused.
    """
    builder = _Builder(leaps)
    finals = {way.state for way in builder.series(parts_of(pattern), {_Exit(START)}, is_whole=True)}
    ends = {state for state in finals - {START} if isinstance(builder.leaves[state], Token) and not goes_on}
    reached, steps = {START}, []
    for way, state in sorted(builder.ways):
        if way.state in reached - ends:
            reached.add(state)
            leaf = builder.leaves[state]
            width = isinstance(leaf, Token)
            steps.append(Step(way.state, state, leaf, way.fewest + width, way.most + width, state in finals))
    if len(steps) > _MOST_STEPS:
        raise CollocError(
            f"This query has over {_MOST_STEPS:,} ways from a token to the next. Make less of it optional."
        )
    return steps


class _Builder:
    def __init__(self, leaps: bool) -> None:
        self._leaps = leaps
        self.leaves: list[Token | Tag] = [ANY_TOKEN]
        self.ways: set[tuple[_Exit, int]] = set()

    def follow(self, pattern: Pattern, exits: set[_Exit]) -> set[_Exit]:
        """Add a pattern after these exits, and return its own."""
        if not lengths(pattern)[1] and all(isinstance(leaf, Token) for leaf in leaves_in(pattern)):
            return exits
        match pattern:
            case Series():
                return self.series(parts_of(pattern), exits)
            case Either(choices):
                return {way for choice in choices for way in self.follow(choice, exits)}
            case Repeat():
                return self._repeat(pattern, exits)
        if (state := len(self.leaves)) > MOST_STATES:
            raise too_many_tokens()
        self.leaves.append(pattern)
        self.ways |= {(way, state) for way in exits}
        return {_Exit(state)}

    def series(self, parts: list[Pattern], exits: set[_Exit], is_whole: bool = False) -> set[_Exit]:
        """A leap needs a state to land on. In a group, which may be repeated, it needs one to leave from too."""
        needed = [n for n, part in enumerate(parts) if isinstance(part, Tag) or lengths(part)[0] > 0]
        needed = [place for place in needed if not is_wildcards(parts[place])]
        for place, part in enumerate(parts):
            if self._leaps and is_wildcards(part) and needed and (is_whole or needed[0] < place) and place < needed[-1]:
                exits = self._leap(part, exits)
            else:
                exits = self.follow(part, exits)
        return exits

    def _leap(self, wildcards: Pattern, exits: set[_Exit]) -> set[_Exit]:
        fewest, most = lengths(wildcards)
        ways = {
            _Exit(state, near + fewest, min(far + most, LONGEST_HIT)) for state, near, far in exits if state != START
        }
        if _Exit(START) in exits:
            # A match starts at a token, so the first wildcard is a state.
            firsts = self.follow(ANY_TOKEN, {_Exit(START)}) if most else set()
            ways |= {_Exit(first.state, max(fewest - 1, 0), most - 1) for first in firsts}
            ways |= set() if fewest else {_Exit(START)}
        return ways

    def _repeat(self, repeat: Repeat, exits: set[_Exit]) -> set[_Exit]:
        enough = set() if repeat.least else set(exits)
        rounds = max(repeat.least, 1) if repeat.most is None else repeat.most
        for done in range(1, rounds + 1):
            entries, first_state = exits, len(self.leaves)
            exits = self.follow(repeat.pattern, entries)
            enough |= exits if done >= repeat.least else set()
        if repeat.most is None:
            openers = {state for way, state in self.ways if way in entries and state >= first_state}
            self.ways |= {(way, state) for way in exits - entries for state in openers}
        return enough


def too_many_tokens() -> CollocError:
    return CollocError(f"With its repetitions written out, a query may have {MOST_STATES} tokens. Shorten it.")
