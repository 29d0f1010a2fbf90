"""The rules of sql/private/text/, for use with no corpus at hand."""

import re
from functools import cache
from typing import Any

import duckdb

from ..database import catalog
from ..database.opening import connect_to

_MACROS = ("respell", "unspaced_letters", "token_pattern", "split_tokens", "sentence_patterns")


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


@cache
def unspaced_letters() -> str:
    return str(_value("SELECT unspaced_letters()"))


def for_python(pattern: str) -> str:
    """One of RE2's, for the `regex` module."""
    # RE2's word boundary knows only ASCII.
    boundary = "(?:(?<=[A-Za-z0-9_])(?![A-Za-z0-9_])|(?<![A-Za-z0-9_])(?=[A-Za-z0-9_]))"
    return re.sub(r"\\x\{(\w+)\}", lambda code: rf"\U{code[1]:0>8}", pattern).replace(r"\b", boundary)


def _value(query: str) -> Any:
    with database().cursor() as cursor:
        return cursor.execute(query).fetchall()[0][0]
