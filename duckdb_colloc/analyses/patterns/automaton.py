"""A pattern as the steps that `_matches` follows, by Glushkov's construction: a state for each token of the pattern."""

from typing import NamedTuple

from ...errors import CollocError
from .tree import ANY_TOKEN, Condition, Either, Pattern, Repeat, Series

LONGEST_HIT = 500
MOST_STATES = 300
_MOST_STEPS = 600
START = 0


class Step(NamedTuple):
    """From `state`, a token that meets `condition`, `nearest` to `farthest` positions on, leads to `next_state`."""

    state: int
    next_state: int
    condition: Condition
    nearest: int
    farthest: int
    is_final: bool


class _Exit(NamedTuple):
    state: int
    nearest: int = 1
    farthest: int = 1


def steps_of(pattern: Pattern, leaps: bool) -> list[Step]:
    """With `leaps`, wildcards between two tokens become a distance. That is right only for a source without gaps."""
    builder = _Builder(leaps)
    finals = {way.state for way in builder.follow(pattern, {_Exit(START)})}
    # A hit is the shortest match, so nothing goes on from a final state.
    ways = sorted((way, state) for way, state in builder.ways if way.state == START or way.state not in finals)
    reached, steps = {START}, []
    for way, state in ways:
        if way.state in reached:
            reached.add(state)
            steps.append(Step(way.state, state, builder.conditions[state], way.nearest, way.farthest, state in finals))
    if len(steps) > _MOST_STEPS:
        raise CollocError(
            f"This query has over {_MOST_STEPS:,} ways from a token to the next. Make less of it optional."
        )
    return steps


def lengths(pattern: Pattern) -> tuple[int, int]:
    """The fewest and the most tokens that a pattern matches. The most stops at LONGEST_HIT."""
    match pattern:
        case Series(parts):
            fewest, most = (sum(bound) for bound in zip((0, 0), *map(lengths, parts), strict=True))
        case Either(choices):
            each = [lengths(choice) for choice in choices]
            fewest, most = min(bounds[0] for bounds in each), max(bounds[1] for bounds in each)
        case Repeat(repeated, least, times):
            fewest, most = lengths(repeated)
            fewest, most = fewest * least, most * (LONGEST_HIT if times is None else times)
        case _:
            fewest = most = 1
    return fewest, min(most, LONGEST_HIT)


class _Builder:
    def __init__(self, leaps: bool) -> None:
        self._leaps = leaps
        self.conditions: list[Condition] = [ANY_TOKEN]
        self.ways: set[tuple[_Exit, int]] = set()

    def follow(self, pattern: Pattern, exits: set[_Exit]) -> set[_Exit]:
        """Add a pattern after these exits, and return its own."""
        if not lengths(pattern)[1]:
            return exits
        match pattern:
            case Series(parts):
                return self._series(parts, exits)
            case Either(choices):
                return {way for choice in choices for way in self.follow(choice, exits)}
            case Repeat():
                return self._repeat(pattern, exits)
        if (state := len(self.conditions)) > MOST_STATES:
            raise CollocError(f"With its repetitions written out, a query may have {MOST_STATES} tokens. Shorten it.")
        self.conditions.append(pattern)
        self.ways |= {(way, state) for way in exits}
        return {_Exit(state)}

    def _series(self, parts: tuple[Pattern, ...], exits: set[_Exit]) -> set[_Exit]:
        needed = [place for place, part in enumerate(parts) if lengths(part)[0] and not _is_wildcards(part)]
        for place, part in enumerate(parts):
            if self._leaps and needed and needed[0] < place < needed[-1] and _is_wildcards(part):
                fewest, most = lengths(part)
                exits = {_Exit(state, near + fewest, min(far + most, LONGEST_HIT)) for state, near, far in exits}
            else:
                exits = self.follow(part, exits)
        return exits

    def _repeat(self, repeat: Repeat, exits: set[_Exit]) -> set[_Exit]:
        enough = set() if repeat.least else set(exits)
        rounds = max(repeat.least, 1) if repeat.most is None else repeat.most
        for done in range(1, rounds + 1):
            entries, first_state = exits, len(self.conditions)
            exits = self.follow(repeat.pattern, entries)
            enough |= exits if done >= repeat.least else set()
        if repeat.most is None:
            openers = {state for way, state in self.ways if way in entries and state >= first_state}
            self.ways |= {(way, state) for way in exits - entries for state in openers}
        return enough


def _is_wildcards(pattern: Pattern) -> bool:
    return (pattern.pattern if isinstance(pattern, Repeat) else pattern) is ANY_TOKEN
