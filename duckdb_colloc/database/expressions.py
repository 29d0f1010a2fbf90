"""Checks the SQL expressions that users give as --where and --unit."""

from ..errors import CollocError


def one_expression(text: str, option: str) -> str:
    """The text in brackets, once it is known to be one expression, which cannot close them."""
    import sqlglot
    from sqlglot import exp

    try:
        parsed = sqlglot.parse(text, dialect="duckdb")
        is_one = len(parsed) == 1 and isinstance(parsed[0], exp.Condition | exp.Subquery)
        is_one = is_one and sqlglot.tokenize(text, dialect="duckdb")[-1].token_type != sqlglot.TokenType.SEMICOLON
    except sqlglot.errors.SqlglotError:
        is_one = False
    if not is_one:
        example = "genre = 'news'" if option == "--where" else "lower(lemma)"
        raise CollocError(f'{option} takes one SQL expression, such as "{example}". {text!r} is not one.')
    # The line break ends any comment.
    return f"({text}\n)"
