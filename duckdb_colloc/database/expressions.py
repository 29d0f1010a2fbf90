"""Checks the SQL expressions that users give as --where and --unit."""

import json
import unicodedata
from collections.abc import Iterator
from itertools import pairwise
from typing import Any

import duckdb

from ..errors import CollocError
from .engine import Engine
from .lexer import closing_bracket, tokens_of

_ORDERING = {"<", "<=", ">", ">=", "between"}
_PROBLEMS = "SELECT lower(column_name), problem FROM _text_columns WHERE problem IS NOT NULL AND (is_local OR $any)"


def one_expression(text: str, option: str) -> str:
    """The text in brackets, once it is known to be one expression, which cannot close them."""
    text = unicodedata.normalize("NFC", str(text))
    # The line break ends any comment.
    bracketed = f"({text}\n)" if "--" in text else f"({text})"
    try:
        duckdb.extract_statements(f"SELECT CASE WHEN {text}\nTHEN 1 END")
        tokens = tokens_of(bracketed)
        is_one = closing_bracket(tokens, 0) == len(tokens) - 1 and all(token.text != ";" for token in tokens)
        is_one = is_one and bool(duckdb.extract_statements(f"SELECT {bracketed}"))
    except duckdb.Error:
        is_one = False
    if not is_one:
        examples = {"--where": "genre = 'news'", "--group": "year // 10", "--over": "year"}
        example = examples.get(option, "lower(lemma)")
        raise CollocError(f'{option} takes one SQL expression, such as "{example}". {text!r} is not one.')
    return bracketed


def names_in(expression: str) -> set[str]:
    return {token.text.lower().strip('"') for token in tokens_of(expression)}


def unread_columns(engine: Engine, with_strays: bool = False) -> dict[str, str]:
    """Why each column of dates or numbers that has no order as it is written is text, by its name in lower case.

    `with_strays` adds those that sort and trend rightly, but for a word among them.
    """
    return dict(engine.rows(_PROBLEMS, any=with_strays))


def require_ordered(engine: Engine, expression: str) -> None:
    """Refuse to compare dates or numbers as text. A cast, or a function of the column, is the user's own affair."""
    words = [token.text.lower() for token in tokens_of(f"({expression}\n)")]
    if not _ORDERING.intersection(words):
        return
    unread = unread_columns(engine, with_strays=True)
    words = [word for word, following in pairwise([*words, ""]) if "." not in (word, following) and word != "not"]
    for before, word, after in zip(words, words[1:], words[2:], strict=False):
        name = word.strip('"').replace('""', '"')
        if name in unread and after not in ("::", "(", "[") and {before, after} & _ORDERING:
            raise CollocError(f"That would compare text. {unread[name]}")


def require_condition(engine: Engine, expression: str, table: str) -> None:
    """DuckDB takes any number but 0 for true, so `1789`, or `year = 1789 OR 1793`, would hold of every row."""
    tree = json.loads(
        engine.value("SELECT json_serialize_sql($query::VARCHAR)", query=f"SELECT {expression} FROM {table}")
    )
    node = tree["statements"][0]["node"]
    node["select_list"] = list(_operands(node["select_list"][0]))
    query = engine.value("SELECT json_deserialize_sql($tree::JSON)", tree=json.dumps(tree))
    for operand, kind, *_ in engine.rows(f"DESCRIBE {query}"):
        if kind != "BOOLEAN":
            raise CollocError(
                f'--where takes a condition, such as "year = 1789" or "year IN (1789, 1793)". {operand} is not one.'
            )


def _operands(node: dict[str, Any]) -> Iterator[dict[str, Any]]:
    if node["type"] in ("CONJUNCTION_AND", "CONJUNCTION_OR", "OPERATOR_NOT"):
        for child in node["children"]:
            yield from _operands(child)
    else:
        yield node
