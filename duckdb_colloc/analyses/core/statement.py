"""SQL with its values kept apart, and the same SQL with the values written in, for the stock shell."""

import math
import re
from itertools import pairwise
from typing import Any

from ...output.terminal import escaped


class Values(dict[str, Any]):
    """The parameters of a query that is written in parts."""

    def bind(self, value: Any) -> str:
        known = (name for name, bound in self.items() if type(bound) is type(value) and bound == value)
        name = next(known, f"value_{len(self) + 1}")
        self[name] = value
        return f"${name}"

    def named_in(self, query: str) -> dict[str, Any]:
        return {name: self[name] for name, _, _ in _parameters(query) if name in self}


def with_clause(ctes: dict[str, str]) -> str:
    """Each key is a CTE's name and its AS. Bodies are not indented, as that would change a text of several lines."""
    return "WITH " + ",\n".join(f"{head} (\n{body}\n)" for head, body in ctes.items()) + "\n" if ctes else ""


def with_literals(query: str, parameters: dict[str, Any]) -> str:
    for name, start, end in reversed(_parameters(query)):
        query = query[:start] + _literal(parameters[name]) + query[end:]
    return query


def _parameters(query: str) -> list[tuple[str, int, int]]:
    from ...database.lexer import tokens_of

    pairs = pairwise(tokens_of(query))
    return [(name.text, sign.start, name.end) for sign, name in pairs if sign.text == "$"]


def _literal(value: Any) -> str:
    if isinstance(value, str):
        # What could move a terminal's cursor is written as its number.
        pieces = (sign if escaped(sign) == sign else f"' || chr({ord(sign)}) || '" for sign in value.replace("'", "''"))
        text = f"'{''.join(pieces)}'"
        return text if escaped(value) == value else f"({text})"
    if isinstance(value, list | tuple):
        return f"[{', '.join(map(_literal, value))}]"
    if isinstance(value, float):
        return f"{value!r}::DOUBLE" if math.isfinite(value) and value >= 0 else f"'{value!r}'::DOUBLE"
    return "NULL" if value is None else re.sub(r"^-.*", r"(\g<0>)", str(value).upper())
