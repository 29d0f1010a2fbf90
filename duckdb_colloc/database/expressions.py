"""Checks the SQL expressions that users give as --where and --unit."""

import duckdb

from ..errors import CollocError
from .lexer import closing_bracket, tokens_of


def one_expression(text: str, option: str) -> str:
    """The text in brackets, once it is known to be one expression, which cannot close them."""
    # The line break ends any comment.
    bracketed = f"({text}\n)" if "--" in str(text) else f"({text})"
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
