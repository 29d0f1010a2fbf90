"""Reads an address's parameters. Each read declares the control that shows it, and checks what was typed."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from werkzeug.datastructures import MultiDict

from ...analyses.core.parameters import CONFIDENCE, require_confidence
from ...errors import CollocError

_CONFIDENCES = (0.9, 0.95, 0.99, 0.999, 0.9999)
_IN_THOUSANDS = re.compile(r"-?[1-9][0-9]{0,2}([,\s])[0-9]{3}(?:\1[0-9]{3})*(?:\.[0-9]+)?")


@dataclass
class Field:
    name: str
    label: str
    # text, query, number, select, segments, flag or hidden.
    kind: str
    typed: str
    default: str
    help: str = ""
    # scope, lead, main or more.
    place: str = "main"
    options: Mapping[str, str] = field(default_factory=dict)
    suggestions: Sequence[str] = ()
    error: str | None = None
    # Said beside it, like an error, but the view is shown.
    remark: str = ""

    @property
    def is_changed(self) -> bool:
        return bool(self.typed) and self.typed != self.default


class Form:
    def __init__(self, given: MultiDict[str, str]) -> None:
        self.given = MultiDict(given)
        self.fields: dict[str, Field] = {}

    @property
    def has_errors(self) -> bool:
        return any(one.error for one in self.fields.values())

    @property
    def is_changed(self) -> bool:
        return any(one.is_changed for one in [*self.at("main"), *self.at("more")])

    def at(self, place: str) -> list[Field]:
        return [one for one in self.fields.values() if one.place == place and one.kind != "hidden"]

    def forget(self, is_stale: Callable[[str], bool]) -> None:
        self.given = MultiDict(pair for pair in self.given.items(multi=True) if not is_stale(pair[0]))

    def hide(self, place: str) -> None:
        for one in self.at(place):
            one.kind = "hidden"

    def text(self, name: str, label: str, default: str = "", kind: str = "text", **looks: Any) -> str:
        return self._field(name, label, kind, default, looks).typed.strip() or default

    def number(self, name: str, label: str, default: int | None, lowest: int, highest: int, **looks: Any) -> Any:
        one = self._field(name, label, "number", "" if default is None else str(default), looks)
        digits = as_plain_number(one.typed)
        if not digits:
            return default
        if digits.isdecimal() and len(digits) < 19 and lowest <= int(digits) <= highest:
            return int(digits)
        one.error = f"Give a whole number from {lowest:,} to {highest:,}."
        return default

    def choice(
        self, name: str, label: str, options: Mapping[str, str], default: str, kind: str = "select", **looks: Any
    ) -> str:
        one = self._field(name, label, kind, default, looks | {"options": options})
        if one.typed in options:
            return one.typed
        one.error = f"“{one.typed}” is not a choice for this corpus. Pick another."
        one.options = {**options, one.typed: one.typed}
        return default

    def flag(self, name: str, label: str, default: bool = False, **looks: Any) -> bool:
        return self._field(name, label, "flag", str(int(default)), looks).typed != "0"

    def confidence(self) -> float:
        one = self._field("confidence", "Confidence", "segments", str(CONFIDENCE), {})
        one.help = "How sure each bound is. The higher it is, the more evidence a row needs."
        try:
            chosen = require_confidence(float(one.typed))
        except (ValueError, CollocError):
            chosen, one.error = CONFIDENCE, "A confidence is from 0.5 up to, but not, 1. For 99%, write 0.99."
        options = {str(level): f"{100 * level:.10g}%" for level in sorted({*_CONFIDENCES, chosen})}
        one.typed = one.typed if one.error else str(chosen)
        one.options = options | ({one.typed: one.typed} if one.error else {})
        return chosen

    def _field(self, name: str, label: str, kind: str, default: str, looks: dict[str, Any]) -> Field:
        # A checkbox follows a hidden 0 of the same name.
        typed = (self.given.getlist(name) or [default])[-1]
        self.fields[name] = one = Field(name, label, kind, typed, default, **looks)
        if "\0" in typed:
            one.error = "This has a NUL character in it. Type it again."
        return one


def as_plain_number(typed: str) -> str:
    """Without the space around it, or what parts its thousands."""
    typed = typed.strip().replace("−", "-")
    return typed.replace(found[1], "") if (found := _IN_THOUSANDS.fullmatch(typed)) else typed
