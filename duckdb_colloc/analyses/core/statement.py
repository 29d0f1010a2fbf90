"""SQL with its values kept apart, and the same SQL with the values written in, for the stock shell."""

import math
import re
from collections.abc import Mapping
from itertools import pairwise
from typing import TYPE_CHECKING, Any

from ...output.terminal import escaped

if TYPE_CHECKING:
    import pyarrow as pa

_LONGEST_ON_ONE_LINE = 100


class Values(dict[str, Any]):
    """The parameters of a query that is written in parts."""

    def bind(self, value: Any) -> str:
        known = (name for name, bound in self.items() if type(bound) is type(value) and bound == value)
        name = next(known, f"value_{len(self) + 1}")
        self[name] = value
        return f"${name}"

    def named_in(self, query: str) -> dict[str, Any]:
        return named_in(query, self)


def named_in(query: str, parameters: Mapping[str, Any]) -> dict[str, Any]:
    return {name: parameters[name] for name, _, _ in _parameters(query) if name in parameters}


def identifier(name: str) -> str:
    """A name, in quotes if it needs them."""
    import duckdb

    from ...database.engine import quoted

    is_plain = re.fullmatch("[a-z][a-z0-9_]*", name) and duckdb.tokenize(name)[0][1] == duckdb.token_type.identifier
    return name if is_plain else quoted(name)


def with_clause(ctes: Mapping[str, str]) -> str:
    """Each key is a CTE's name and its AS. Bodies are not indented, as that would change a text of several lines."""
    return "WITH " + ",\n".join(f"{head} {_bracketed(body)}" for head, body in ctes.items()) + "\n" if ctes else ""


def with_ctes(ctes: Mapping[str, str], query: str) -> str:
    """The query with these before any CTEs of its own."""
    if not (ctes and (opening := re.match(r"(?i)\s*WITH(\s+RECURSIVE)?\s+", query))):
        return with_clause(ctes) + query.lstrip()
    return f"WITH{opening[1] or ''}{with_clause(ctes)[len('WITH') : -1]},\n{query[opening.end() :]}"


def with_literals(query: str, parameters: Mapping[str, Any]) -> str:
    for name, start, end in reversed(_parameters(query)):
        query = query[:start] + _literal(parameters[name]) + query[end:]
    return query


def as_query(table: "pa.Table") -> str:
    """One line that gives a table's rows."""
    from ...database.opening import connect_to

    with connect_to(None, read_only=False) as connection:
        kinds = connection.from_arrow(table.slice(0, 0)).types
    return "SELECT " + ", ".join(
        f"unnest({_literal(column.to_pylist())}::{kind}[]) AS {identifier(name)}"
        for name, column, kind in zip(table.column_names, table.columns, kinds, strict=True)
    )


def indented(query: str) -> str:
    """Each line by the depth of its brackets. What is inside a token is left as it is."""
    from ...database.lexer import tokens_of

    pieces, depth, end = [], 0, 0
    for token in tokens_of(query):
        depth -= token.text == ")"
        pieces += [re.sub(r"\n\s*$", "\n" + "    " * depth, query[end : token.start]), token.text]
        depth, end = depth + (token.text == "("), token.end
    return "".join(pieces)


def _bracketed(body: str) -> str:
    is_short = len(body) <= _LONGEST_ON_ONE_LINE and not re.search(r"\n|--", body)
    return f"({body})" if is_short else f"(\n{body}\n)"


def _parameters(query: str) -> list[tuple[str, int, int]]:
    from ...database.lexer import tokens_of

    pairs = pairwise(tokens_of(query) if "$" in query else ())
    return [(name.text, sign.start, name.end) for sign, name in pairs if sign.text == "$"]


def _literal(value: Any) -> str:
    if isinstance(value, list | tuple):
        return f"[{', '.join(map(_literal, value))}]"
    if isinstance(value, float) and not re.fullmatch(r"-?[0-9.]{1,10}", repr(value)):
        # A DECIMAL of more digits might round otherwise, or overflow.
        return f"{value!r}::DOUBLE" if math.isfinite(value) and value >= 0 else f"'{value!r}'::DOUBLE"
    if value is None or isinstance(value, int | float):
        return "NULL" if value is None else re.sub(r"^-.*", r"(\g<0>)", str(value).upper())
    text = str(value).replace("'", "''")
    if escaped(text) == text:
        return f"'{text}'"
    # What could move a terminal's cursor is written as its number.
    pieces = (sign if escaped(sign) == sign else f"' || chr({ord(sign)}) || '" for sign in text)
    return f"('{''.join(pieces)}')"
