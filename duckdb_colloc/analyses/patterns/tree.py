"""What a query says: conditions on a token, patterns of tokens, and sets of hits. `place` is an index into its text."""

from dataclasses import dataclass, field

from ...errors import CollocError

LONGEST_HIT = 500
SENTENCE, DOCUMENT = "s", "text"
TARGET = "target"
_MOST_REPETITIONS = 100
_SHOWN = 30


@dataclass(frozen=True)
class Comparison:
    """A regular expression must match the whole of an attribute, such as `pos`, `a.pos` or `head.pos`.

    The flag c ignores case, and d diacritics.
    """

    attribute: str
    expression: str
    flags: str
    place: int = field(compare=False)


@dataclass(frozen=True)
class Agreement:
    """Two attributes have the same value."""

    attributes: tuple[str, str]
    flags: str
    place: int = field(compare=False)


@dataclass(frozen=True)
class Logic:
    """NOT has one operand. AND of none always holds."""

    operator: str
    operands: tuple["Condition", ...]


Condition = Comparison | Agreement | Logic
ALWAYS = Logic("AND", ())


@dataclass(frozen=True)
class Token:
    """`@` is the label TARGET."""

    condition: Condition
    labels: tuple[str, ...] = ()
    text: str = field(default="[]", compare=False)


ANY_TOKEN = Token(ALWAYS)


@dataclass(frozen=True)
class Regions:
    """The sentences, documents or spans of a kind, if their attributes meet a condition."""

    kind: str
    condition: Condition = ALWAYS
    place: int = field(default=0, compare=False)


@dataclass(frozen=True)
class Tag:
    """Takes no token: it is the place where a region opens or closes."""

    regions: Regions
    closes: bool
    text: str = field(default="", compare=False)


@dataclass(frozen=True)
class Series:
    parts: tuple["Pattern", ...]


@dataclass(frozen=True)
class Either:
    choices: tuple["Pattern", ...]


@dataclass(frozen=True)
class Repeat:
    """`most` is None for no limit."""

    pattern: "Pattern"
    least: int
    most: int | None


Pattern = Token | Tag | Series | Either | Repeat


@dataclass(frozen=True)
class Match:
    """`scope` is what no hit leaves, SENTENCE or DOCUMENT, and None if the query does not say."""

    pattern: Pattern
    constraint: Condition = ALWAYS
    scope: str | None = None
    longest: int = LONGEST_HIT
    within: tuple["Query", ...] = ()


@dataclass(frozen=True)
class Nesting:
    """The hits that are `within` one of the others, or `containing` one."""

    hits: "Query"
    relation: str
    others: "Query"
    is_negated: bool


@dataclass(frozen=True)
class Meet:
    """The hits that have one of the others between two offsets, or in their own region."""

    hits: "Query"
    others: "Query"
    window: tuple[int, int] | Regions
    is_negated: bool


@dataclass(frozen=True)
class Union:
    choices: tuple["Query", ...]


@dataclass(frozen=True)
class Expansion:
    hits: "Query"
    regions: Regions
    sides: tuple[str, ...]


@dataclass(frozen=True)
class Aligned:
    """The hits whose segment has one of the others on its side in a language."""

    hits: "Query"
    language: str
    others: "Query"
    is_negated: bool


Query = Match | Regions | Nesting | Meet | Union | Expansion | Aligned


def repeated(pattern: Pattern, quantifier: str, query: str, place: int) -> Repeat:
    bounds = {"?": "0,1", "*": "0,", "+": "1,"}.get(quantifier) or "".join(quantifier[1:-1].split())
    lower, upper = bounds.split(",")[0], bounds.split(",")[-1]
    least, most = int(lower or 0), int(upper) if upper else None
    if max(least, most or 0) > _MOST_REPETITIONS:
        raise fault(query, place, f"A repetition may count up to {_MOST_REPETITIONS}.")
    if most is not None and most < least:
        raise fault(query, place, "A repetition has its smaller number first.")
    return Repeat(pattern, least, most)


def fault(query: str, place: int, problem: str) -> CollocError:
    before, after = query[:place], query[place:]
    before = before if len(before) <= _SHOWN else "…" + before[-_SHOWN:]
    after = after if len(after) <= _SHOWN else after[:_SHOWN] + "…"
    return CollocError(f"{problem} See character {place + 1}: {before}▶{after}")
