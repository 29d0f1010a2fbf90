"""The rules of sql/private/text/, for use with no corpus at hand."""

from functools import cache
from typing import Any

import duckdb

from ..database import catalog
from ..database.opening import connect_to

_MACROS = ("respell", "token_pattern", "split_tokens", "sentence_patterns")


@cache
def database() -> duckdb.DuckDBPyConnection:
    """Take a cursor, as threads share it."""
    connection = connect_to(None, read_only=False).execute("SET threads = 1")
    return connection.execute("".join(catalog.named(name).text for name in _MACROS))


def token_pattern() -> str:
    return str(_value("SELECT token_pattern()"))


@cache
def sentence_patterns() -> dict[str, str]:
    return dict(_value("SELECT sentence_patterns()"))


def _value(query: str) -> Any:
    with database().cursor() as cursor:
        return cursor.execute(query).fetchall()[0][0]
