"""Documents picked by their metadata, as the address holds them and as a condition.

With the prefix `in`, the address has `in.genre=news` for each value, `in-from.year` and `in-to.year` for a range, and
`in-none.genre` for a value that is missing or empty. Names are looked up in the corpus, and values become literals.
"""

import datetime
import re
from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Any

from ...analyses.core.statement import with_literals
from ..asking.facts import Metadata
from .form import Field, Form, as_plain_number

Pairs = list[tuple[str, str]]

_KEY = re.compile(r"(?s)(?P<prefix>[a-z]+)(?P<part>|-from|-to|-none)\.(?P<column>.*)")
_NUMBER = re.compile(r"-?[0-9]{1,18}(?:\.[0-9]{1,18})?")
_NONE = {"null": "{} IS NULL", "empty": "{} = ''"}


@dataclass
class Picks(Field):
    columns: Iterable[Metadata] = ()
    # By the part of the key, and the column.
    chosen: tuple[tuple[str, str, str], ...] = ()
    # What was typed and cannot be picked, likewise.
    refused: tuple[tuple[str, str, str], ...] = ()

    @property
    def is_changed(self) -> bool:
        return bool(self.chosen or self.refused)

    @property
    def parts(self) -> list["Picks"]:
        """The subcorpus's speakers have a control of their own."""
        speakers = [one for one in self.columns if one.name == "speaker" and self.place == "scope"]
        if not speakers:
            return [self]
        others = [one for one in self.columns if one.name != "speaker"]
        return [
            replace(self, columns=others),
            replace(self, columns=speakers, label="Speakers", default="All", error=None, remark=""),
        ]

    def of(self, part: str, column: Metadata) -> list[str]:
        return [value for *key, value in self.chosen if key == [part, column.name]]

    def in_box(self, part: str, column: Metadata) -> str:
        """The text of a box for an end of a range, or for one more value."""
        typed = [*self.chosen * bool(part), *self.refused]
        return next((value for *key, value in reversed(typed) if key == [part, column.name]), "")

    def pairs(self, prefix: str | None = None) -> Pairs:
        return [(f"{prefix or self.name}{part}.{column}", value) for part, column, value in self.chosen]

    @property
    def condition(self) -> str | None:
        return None if self.error else " AND ".join(test for one in self.columns for test in self._tests(one)) or None

    @property
    def summary(self) -> str:
        return "; ".join(f"{one.label}: {', '.join(said)}" for one in self.columns if (said := self._said(one)))

    def _tests(self, column: Metadata) -> list[str]:
        values = [with_literals("$value", {"value": value}) for value in self.of("", column)]
        either = (
            [f"{column.sql} " + (f"IN ({', '.join(values)})" if values[1:] else f"= {values[0]}")] if values else []
        )
        either += [_NONE[kind].format(column.sql) for kind in self.of("-none", column)]
        tests = [f"({' OR '.join(either)})"] if either[1:] else either
        for part, sign in (("-from", ">="), ("-to", "<=")):
            ends = (end if column.is_number else f"DATE '{end}'" for end in self.of(part, column))
            tests += [f"{column.sql} {sign} {end}" for end in ends]
        return tests

    def _said(self, column: Metadata) -> list[str]:
        ends = [f"{word} {end}" for word in ("from", "to") for end in self.of(f"-{word}", column)]
        missing = ["(none)" if kind == "null" else "(empty)" for kind in self.of("-none", column)]
        return [*self.of("", column), *missing, *[" ".join(ends)] * bool(ends)]


def picks(form: Form, metadata: dict[str, Metadata], prefix: str, label: str, otherwise: str, **looks: Any) -> Picks:
    """`otherwise` says what it stands for when nothing is picked."""
    keyed = ((_KEY.fullmatch(key), value) for key, value in form.given.items(multi=True))
    given = [
        (key["part"], key["column"], _tidied(key["part"], metadata.get(key["column"]), value))
        for key, value in keyed
        if key and key["prefix"] == prefix and value
    ]
    faults = {pick: _fault(pick[0], metadata.get(pick[1]), pick[1], pick[2]) for pick in given if pick[2]}
    # A saved choice of several values outlives the documents of one of them.
    alive = {name for (part, name, _), fault in faults.items() if not fault and part in ("", "-none")}
    gone = [faults.pop(pick) for pick in given if faults.get(pick) and _is_a_value(pick, metadata) and pick[1] in alive]
    named = {name for _, name, _ in given}
    columns = [column for column in metadata.values() if column.tells_apart or column.name in named]
    kind = looks.pop("kind", "picks")
    one = Picks(prefix, label, kind, "", otherwise, columns=columns, **looks)
    one.remark = next(iter(gone), None) or ""
    one.chosen = tuple(pick for pick in dict.fromkeys(given) if pick[2] and not faults.get(pick))
    one.refused = tuple(pick for pick, fault in faults.items() if fault)
    one.error = next(filter(None, faults.values()), None)
    form.fields[prefix] = one
    return one


def is_pick(key: str, prefix: str) -> bool:
    return bool((found := _KEY.fullmatch(key)) and found["prefix"] == prefix)


def pair_for(prefix: str, column: str, value: Any) -> tuple[str, str]:
    if value is None or value == "":
        return f"{prefix}-none.{column}", "null" if value is None else "empty"
    return f"{prefix}.{column}", str(value)


def _is_a_value(pick: tuple[str, str, str], metadata: dict[str, Metadata]) -> bool:
    """Any text is one, unless the column has numbers or dates."""
    return not pick[0] and pick[1] in metadata and metadata[pick[1]].kind == "VARCHAR"


def _tidied(part: str, column: Metadata | None, value: str) -> str:
    if column is None or (not part and value in column.values):
        return value
    if column.is_ordered:
        return as_plain_number(value)
    return value if value == value.strip() or column.nearest(value) == value else value.strip()


def _fault(part: str, column: Metadata | None, name: str, value: str) -> str | None:
    if column is None:
        return f"The documents have no metadata “{name}” to pick by. Pick again."
    if part == "-none":
        return None if value in _NONE else f"“{value}” is not a kind of missing value. Pick again."
    if not part and value in column.values:
        return None
    if not part and not column.is_ordered:
        if (nearest := column.nearest(value)) == value:
            return None
        return f"No document matches “{value}” by its {name}." + f" Did you mean “{nearest}”?" * bool(nearest)
    if column.is_number:
        return None if _NUMBER.fullmatch(value) else f"“{value}” is not a number. Give one for {name}."
    try:
        is_date = column.kind == "DATE" and datetime.date.fromisoformat(value).isoformat() == value
    except ValueError:
        is_date = False
    return None if is_date else f"“{value}” is not a date of {name}. Write one as 1961-12-31."
