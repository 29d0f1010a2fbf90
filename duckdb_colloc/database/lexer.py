"""SQL text as DuckDB's tokenizer cuts it."""

from itertools import pairwise
from typing import NamedTuple

import duckdb

_DEPTH_CHANGES = {"(": 1, "[": 1, "{": 1, ")": -1, "]": -1, "}": -1}


class Token(NamedTuple):
    text: str
    start: int
    end: int


def tokens_of(sql: str) -> list[Token]:
    """Without the comments."""
    encoded, tokens, start = sql.encode(errors="replace"), [], 0
    # DuckDB gives where each token starts, in bytes. None of them is inside a character.
    for (first, kind), (following, _) in pairwise([(0, None), *duckdb.tokenize(sql), (len(encoded), None)]):
        stretch = encoded[first:following].decode()
        if kind not in (None, duckdb.token_type.comment):
            tokens.append(Token(stretch.rstrip(), start, start + len(stretch.rstrip())))
        start += len(stretch)
    return tokens


def closing_bracket(tokens: list[Token], place: int) -> int:
    """Where the bracket at `place` closes: `place` itself for any other token, and past the end if it never does."""
    depth = 0
    for later in range(place, len(tokens)):
        depth += _DEPTH_CHANGES.get(tokens[later].text, 0)
        if depth <= 0:
            return later
    return len(tokens)
