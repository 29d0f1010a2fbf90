"""A data frame as a parameter of SQL. It is lent to the connection, and the parameter becomes its name."""

from collections.abc import Iterator, Mapping
from contextlib import ExitStack, contextmanager
from itertools import pairwise
from typing import Any

import duckdb

from ...database.engine import Engine
from ...database.lexer import tokens_of
from ...errors import CollocError

_IS_TAKEN = """
    SELECT count(*) FROM (SELECT table_name FROM duckdb_tables() UNION SELECT view_name FROM duckdb_views())
    WHERE lower(table_name) = lower($name)
"""


@contextmanager
def frames_lent(
    engine: Engine, text: str, parameters: Mapping[str, Any], variables: list[str]
) -> Iterator[tuple[str, dict[str, Any]]]:
    """The text and its parameters as DuckDB can take them. `FROM $frame`, `FROM frame` and a macro's `$frame` work."""
    frames = {name: value for name, value in parameters.items() if _is_frame(value)}
    values = {name: value for name, value in parameters.items() if name not in frames}
    tokens = tokens_of(text) if frames else []
    bound = [
        (word, sign, name) for (word, sign), name in zip(pairwise(tokens), tokens[2:], strict=False) if sign.text == "$"
    ]
    with ExitStack() as stack:
        for name, frame in frames.items():
            is_bound = any(token.text == name for *_, token in bound) or name in variables
            is_taken = engine.value(_IS_TAKEN, name=name)
            if is_taken and not is_bound:
                raise CollocError(f"The database has its own {name}. Write ${name} for the data frame, or rename it.")
            lent_as = f"colloc_given_{name}" if is_taken else name
            # A relation belongs to its own connection, and a stream could be read only once.
            is_query = isinstance(frame, duckdb.DuckDBPyRelation)
            stack.enter_context(engine.lent(lent_as, frame.to_arrow_table() if is_query else frame))
            values |= {name: lent_as} if is_bound else {}
        for word, sign, name_token in reversed(bound):
            if name_token.text in frames and word.text.upper() in ("FROM", "JOIN"):
                text = f"{text[: sign.start]}query_table(${name_token.text}){text[name_token.end :]}"
        yield text, values


def _is_frame(value: Any) -> bool:
    return hasattr(type(value), "columns")
