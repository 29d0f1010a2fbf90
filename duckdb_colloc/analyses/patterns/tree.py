"""What a query says: conditions on a token, and patterns of tokens. `place` is an index into the query's text."""

from collections.abc import Iterator
from typing import NamedTuple

from ...errors import CollocError

_SHOWN = 30


class Comparison(NamedTuple):
    """A regular expression must match the whole of an attribute."""

    attribute: str
    expression: str
    ignores_case: bool
    place: int


class Logic(NamedTuple):
    """NOT has one operand. AND of none holds for any token."""

    operator: str
    operands: tuple["Condition", ...]


Condition = Comparison | Logic
ANY_TOKEN = Logic("AND", ())


class Series(NamedTuple):
    parts: tuple["Pattern", ...]


class Either(NamedTuple):
    choices: tuple["Pattern", ...]


class Repeat(NamedTuple):
    """`most` is None for no limit."""

    pattern: "Pattern"
    least: int
    most: int | None


Pattern = Condition | Series | Either | Repeat


def conditions_in(pattern: Pattern) -> Iterator[Condition]:
    match pattern:
        case Series(parts) | Either(parts):
            for part in parts:
                yield from conditions_in(part)
        case Repeat(repeated):
            yield from conditions_in(repeated)
        case _:
            yield pattern


def fault(query: str, place: int, problem: str) -> CollocError:
    before, after = query[:place], query[place:]
    before = before if len(before) <= _SHOWN else "…" + before[-_SHOWN:]
    after = after if len(after) <= _SHOWN else after[:_SHOWN] + "…"
    return CollocError(f"{problem} See character {place + 1}: {before}▶{after}")
