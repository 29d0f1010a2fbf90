"""Writes a simple query in CQL, so that what only CQL can say may be added to it."""

from ...errors import CollocError
from ..coding.hits import names_a_file
from ..core.source import Source
from .reading import is_cql, parsed
from .simple import EITHER_TAG
from .tree import ALWAYS, Comparison, Condition, Either, Logic, Match, Pattern, Repeat, Series, Token


def as_cql(source: Source, query: str) -> str:
    if is_cql(query) or not query.strip():
        return query
    if names_a_file(query) or not isinstance(tree := parsed(source, query), Match):
        raise CollocError("No token can be added to this query. Clear it first.")
    return _pattern(tree.pattern, [name for name in ("pos", "xpos") if name in source.annotations()] or ["pos"])


def _pattern(pattern: Pattern, tag_sets: list[str]) -> str:
    match pattern:
        case Series(parts):
            return " ".join(_pattern(part, tag_sets) for part in parts)
        case Either(choices):
            return f"({' | '.join(_pattern(choice, tag_sets) for choice in choices)})"
        case Repeat(repeated, least, most):
            return f"{_pattern(repeated, tag_sets)}{{{least},{'' if most is None else most}}}"
        case Token(Comparison("word") as word, labels):
            return "@" * bool(labels) + _value(word)
        case Token(condition, labels):
            return "@" * bool(labels) + ("[]" if condition == ALWAYS else f"[{_condition(condition, tag_sets)}]")
    raise TypeError(f"No simple query has {pattern}.")


def _condition(condition: Condition, tag_sets: list[str]) -> str:
    match condition:
        case Comparison(attribute):
            tests = [f"{name}={_value(condition)}" for name in (tag_sets if attribute == EITHER_TAG else [attribute])]
            return f"({' | '.join(tests)})" if tests[1:] else tests[0]
        # The & binds more tightly, and a simple query has no alternatives inside one.
        case Logic(operator, operands):
            sign = " & " if operator == "AND" else " | "
            return sign.join(_condition(operand, tag_sets) for operand in operands) or 'word=".*"'
    raise TypeError(f"No simple query has {condition}.")


def _value(comparison: Comparison) -> str:
    return '"' + comparison.expression.replace('"', r"\"") + f'"%{comparison.flags}'
