"""Measures patterns and conditions, simplifies them, and takes them apart."""

from collections.abc import Iterator

from .tree import (
    ANY_TOKEN,
    LONGEST_HIT,
    Agreement,
    Comparison,
    Condition,
    Either,
    Logic,
    Pattern,
    Repeat,
    Series,
    Tag,
    Token,
)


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
            fewest = most = int(isinstance(pattern, Token))
    return fewest, min(most, LONGEST_HIT)


def is_wildcards(pattern: Pattern) -> bool:
    return (pattern.pattern if isinstance(pattern, Repeat) else pattern) == ANY_TOKEN


def parts_of(pattern: Pattern) -> list[Pattern]:
    """One after another, without needless brackets, and with each run of wildcards as one part."""
    if not isinstance(pattern, Series):
        return [pattern]
    parts: list[Pattern] = []
    for part in (inner for outer in pattern.parts for inner in parts_of(outer)):
        if parts and is_wildcards(part) and is_wildcards(parts[-1]):
            fewest, most = lengths(Series((parts.pop(), part)))
            part = Repeat(ANY_TOKEN, fewest, most if most < LONGEST_HIT else None)
        parts.append(part)
    return parts


def shortened(pattern: Pattern) -> Pattern:
    """Without what no shortest match reaches: the optional repetitions at its end."""
    *opening, last = parts_of(pattern)
    if isinstance(last, Repeat) and not last.least and lengths(Series(tuple(opening)))[0]:
        return shortened(Series(tuple(opening)))
    if isinstance(last, Repeat) and lengths(last.pattern)[0] and (last.least or not opening):
        last = Repeat(last.pattern, max(last.least, 1), max(last.least, 1)) if last.most != 0 else last
    return Series((*opening, last))


def fixed_leaves(pattern: Pattern) -> list[Token | Tag] | None:
    """The pattern written out, if there is only one way through it."""
    match pattern:
        case Series(parts):
            each = [fixed_leaves(part) for part in parts]
            return None if None in each else [leaf for leaves in each for leaf in leaves or ()]
        case Repeat(repeated, least, most):
            leaves = fixed_leaves(repeated) if least == most and lengths(repeated)[0] else None
            return leaves and leaves * least
        case Either():
            return None
    return [pattern]


def leaves_in(pattern: Pattern) -> Iterator[Token | Tag]:
    match pattern:
        case Series(parts) | Either(parts):
            for part in parts:
                yield from leaves_in(part)
        case Repeat(inner):
            yield from leaves_in(inner)
        case _:
            yield pattern


def tokens_in(pattern: Pattern) -> list[Token]:
    return [leaf for leaf in leaves_in(pattern) if isinstance(leaf, Token)]


def tests_in(condition: Condition) -> list[Comparison | Agreement]:
    if isinstance(condition, Logic):
        return [test for operand in condition.operands for test in tests_in(operand)]
    return [condition]


def conjuncts(condition: Condition) -> list[Condition]:
    if isinstance(condition, Logic) and condition.operator == "AND":
        return [part for operand in condition.operands for part in conjuncts(operand)]
    return [condition]


def all_of(conditions: list[Condition]) -> Condition:
    return conditions[0] if len(conditions) == 1 else Logic("AND", tuple(conditions))
