"""Checks the SQL expressions that users give as --where and --unit."""

import json
import re
import unicodedata
from collections.abc import Iterator
from typing import Any

import duckdb

from ..errors import CollocError
from .engine import Engine
from .lexer import closing_bracket, tokens_of

# These two match the names of operations in DuckDB's syntax tree.
_ORDERING = re.compile(
    r"compare_(less|greater|between|not_between).*|order_(default|ascending|descending)"
    r"|least|greatest|decade|period|median|quantile.*|(arg_?|list_)?(min|max)(_by|_null)?|.*_(sort|grade_up|median)"
)
_UNLIKE_ITS_TEXT = re.compile(r"compare_.*|operator_is_.*|(try_)?strptime|len|length|count")
_TEXT_TYPES = {"varchar", "text", "string", "char", "bpchar", "nvarchar", "blob", "json", "variant"}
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
        examples = {"--where": "genre = 'news'", "--group": "year // 10", "--over": "year", "--colour": "genre"}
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


def require_ordered(engine: Engine, expression: str, is_time: bool = False) -> None:
    """Refuse to order dates or numbers as text, however they are wrapped. An expression that `is_time` is ordered."""
    if not (unread := unread_columns(engine, with_strays=not is_time)):
        return
    tree = _parsed(engine, f"SELECT ({expression}\n)")
    nodes = list(_nodes(tree))
    # An alias or a lambda's parameter is another name for the column.
    for node in reversed(nodes):
        if problem := next(_problems(node, unread), None):
            lambdas = (one["expression"] for one in node.get("arguments", ()) if "lhs" in one["expression"])
            names = [node.get("alias", ""), *(name for one in lambdas for name in _names(one["lhs"]))]
            unread = dict.fromkeys(map(str.lower, filter(None, names)), problem) | unread
    ordered = [list(node.values()) for node in nodes if any(map(_ORDERING.fullmatch, _operations(node)))]
    for problem in _problems(tree if is_time else ordered, unread):
        raise CollocError(f"That would compare text. {problem}")


def _problems(tree: Any, unread: dict[str, str]) -> Iterator[str]:
    """Those of the columns whose text may reach a value."""
    if isinstance(tree, dict):
        types = {node.get("type_name", "").lower() for node in _nodes(tree.get("type_expr"))}
        if (types and not types & _TEXT_TYPES) or any(map(_UNLIKE_ITS_TEXT.fullmatch, _operations(tree))):
            return
        yield from (unread[name] for name in map(str.lower, _names(tree)) if name in unread)
    for branch in _branches(tree):
        yield from _problems(branch, unread)


def _names(node: dict[str, Any]) -> list[str]:
    """In `date.trim()`, the column is parsed as the function's schema."""
    return [*node.get("column_names", ())[-1:], *filter(None, [node.get("schema")])]


def _operations(node: dict[str, Any]) -> list[str]:
    return [str(node.get(key)).lower() for key in ("type", "comparison_type", "function_name")]


def _nodes(tree: Any) -> Iterator[dict[str, Any]]:
    if isinstance(tree, dict):
        yield tree
    for branch in _branches(tree):
        yield from _nodes(branch)


def _branches(tree: Any) -> list[Any]:
    return list(tree.values()) if isinstance(tree, dict) else tree if isinstance(tree, list) else []


def _parsed(engine: Engine, query: str) -> Any:
    return json.loads(engine.value("SELECT json_serialize_sql($query::VARCHAR)", query=query))


def require_condition(engine: Engine, expression: str, table: str) -> None:
    """DuckDB takes any number but 0 for true, so `1789`, or `year = 1789 OR 1793`, would hold of every row."""
    tree = _parsed(engine, f"SELECT {expression} FROM {table}")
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
