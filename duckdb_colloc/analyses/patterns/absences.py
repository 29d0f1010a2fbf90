"""Finds a value that a query asks for and the corpus lacks, such as a tag from another tag set."""

import re
from collections.abc import Iterator

from ...database.engine import quoted
from ..core.source import Source
from ..core.statement import Values
from .attributes import Route, searched
from .conditions import Conditions
from .plan import FIRST, LAST
from .shapes import tokens_in
from .simple import EITHER_TAG
from .tree import Comparison, Condition, Logic, Match, Query, Regions, Union

_NEAREST = """
    SELECT value FROM (SELECT {column}::VARCHAR AS value, {weight} AS weight FROM {relation} GROUP BY ALL)
    WHERE jaro_winkler_similarity(lower(value), lower($typed)) >= $least
    ORDER BY jaro_winkler_similarity(lower(value), lower($typed)) DESC, weight DESC, value LIMIT $most
"""
_TAG_SETS = ("pos", "xpos")
_LEAST_LIKENESS = 0.85
_NEAREST_WORDS, _NEAREST_TAGS = 3, 5


def absent_value(source: Source, text: str, query: Query, of_words: bool) -> str:
    source, values = source.with_every_token(), Values()
    conditions = Conditions(source, text, values, gives_hints=False)

    def is_met(comparison: Comparison, route: Route) -> bool:
        test = conditions.on_columns(comparison, lambda _: route)
        return bool(
            source.column(f"SELECT 1 FROM {_relation(source, route)} WHERE {test} LIMIT 1", **values.named_in(test))
        )

    for comparison, labels in _wanted(query):
        routes = conditions.attributes.routes(comparison.attribute, comparison.place, labels)
        column, typed = routes[0].last_column, re.sub(r"\\(.)", r"\1", comparison.expression)
        if (column in ("word", "form")) != of_words or any(is_met(comparison, route) for route in routes):
            continue
        lack = f"The corpus has no {'tag' if comparison.attribute == EITHER_TAG else column} {typed}."
        for other in _TAG_SETS:
            if (
                column in _TAG_SETS
                and other in conditions.attributes.annotations
                and is_met(comparison, Route(None, other))
            ):
                return f"{lack} It has that as {other}."
        nearest = [value for route in routes for value in _nearest(source, route, typed)]
        return lack + f" The nearest that it has: {', '.join(dict.fromkeys(nearest))}." * bool(nearest)
    return ""


def _nearest(source: Source, route: Route, typed: str) -> list[str]:
    """Of a small set such as the tags, some are shown however unlike they are."""
    is_open = route.last_column in ("word", "form", "lemma")
    weight = "sum(freq)" if route.lookups and route.lookups[-1].key == "word_id" else "count(*)"
    query = _NEAREST.format(column=quoted(route.last_column), weight=weight, relation=_relation(source, route))
    least, most = (_LEAST_LIKENESS, _NEAREST_WORDS) if is_open else (0, _NEAREST_TAGS)
    return source.column(query, typed=typed.replace(".*", ""), least=least, most=most)


def _relation(source: Source, route: Route) -> str:
    return route.lookups[-1].relation if route.lookups else searched(source)


def _wanted(query: Query) -> Iterator[tuple[Comparison, list[str]]]:
    """The comparisons that are not negated, each with the labels that it may name."""
    match query:
        case Match(pattern, constraint):
            tokens = tokens_in(pattern)
            labels = [FIRST, LAST, *(label for token in tokens for label in token.labels)]
            for condition in [*(token.condition for token in tokens), constraint]:
                yield from ((comparison, labels) for comparison in _affirmed(condition))
        case Union(choices):
            yield from (wanted for choice in choices for wanted in _wanted(choice))
        case Regions():
            return
        case _:
            yield from _wanted(query.hits)


def _affirmed(condition: Condition) -> list[Comparison]:
    if isinstance(condition, Logic) and condition.operator != "NOT":
        return [comparison for operand in condition.operands for comparison in _affirmed(operand)]
    return [condition] if isinstance(condition, Comparison) else []
