"""Writes a condition as SQL. What the query holds is bound, never written."""

import re
from collections.abc import Callable, Collection
from functools import cached_property

from ...database.engine import quoted
from ...errors import CollocError
from ...output.terminal import hint
from ..core.source import Source
from ..core.statement import Values
from . import regexes
from .attributes import Attributes, Route
from .shapes import tests_in
from .tree import Agreement, Comparison, Condition, Logic, fault
from .vocabulary import Vocabulary

# The SQL for a column of the token that has a label, or for None, of the one that is being tested.
Naming = Callable[[str | None, str], str]


def unqualified(label: str | None, column: str) -> str:
    return (
        column if re.fullmatch(r"word_id|doc_id|position|word|form|lemma|x?pos|head|deprel", column) else quoted(column)
    )


class Conditions:
    def __init__(self, source: Source, query: str, values: Values, gives_hints: bool) -> None:
        self._source, self._query, self._values, self._gives_hints = source, query, values, gives_hints
        self.attributes = Attributes(source, query)
        self.vocabulary = Vocabulary(source, values)
        self._expressions: dict[str, str] = {}

    def sql(self, condition: Condition, naming: Naming = unqualified, labels: Collection[str] = ()) -> str:
        """NULL, for a token that lacks the attribute, stands for false."""
        if self.is_on_words(condition, labels):
            # DuckDB would try a regular expression on every token, and not once for each word.
            return f"{naming(None, 'word_id')} IN ({self.words(condition)})"
        if isinstance(condition, Logic):
            return _joined(condition.operator, [self.sql(operand, naming, labels) for operand in condition.operands])
        if isinstance(condition, Agreement):
            return self._agreement(condition, naming, labels)
        routes = self.attributes.routes(condition.attribute, condition.place, labels)
        return _joined("OR", [self._along(route, condition, naming) for route in routes])

    def is_on_words(self, condition: Condition, labels: Collection[str] = ()) -> bool:
        """Whether it chooses some entries of the vocabulary."""
        if isinstance(condition, Logic):
            chooses = bool(condition.operands) and condition.operator != "NOT"
            return chooses and all(self.is_on_words(operand, labels) for operand in condition.operands)
        is_spelling = isinstance(condition, Comparison) and condition.attribute.lower() in ("word", "form")
        return is_spelling and self.attributes.on_ids

    def words(self, condition: Condition) -> str:
        """A query for the ids that a condition on words chooses."""
        tests = [test for test in tests_in(condition) if isinstance(test, Comparison)]
        each = [None if "d" in test.flags else regexes.openings(self._expression(test)) for test in tests]
        openings = None if None in each else [opening for some in each for opening in some or ()]
        return self.vocabulary.ids_where(self.on_columns(condition, self._spelling), openings)

    def on_columns(self, condition: Condition, route_of: Callable[[Comparison], Route]) -> str:
        """For a relation that has the columns where the routes end."""
        if isinstance(condition, Logic):
            return _joined(condition.operator, [self.on_columns(operand, route_of) for operand in condition.operands])
        if isinstance(condition, Agreement):
            raise fault(self._query, condition.place, 'A tag needs a "quoted" value.')
        route = route_of(condition)
        return self._test(unqualified(None, route.last_column), route, condition)

    def _spelling(self, comparison: Comparison) -> Route:
        return self.attributes.routes(comparison.attribute, comparison.place)[0]

    def _along(self, route: Route, comparison: Comparison, naming: Naming) -> str:
        columns = [naming(route.label, route.column), *(unqualified(None, lookup.column) for lookup in route.lookups)]
        test = self._test(columns.pop(), route, comparison)
        for lookup in reversed(route.lookups):
            if lookup.key == "word_id":
                keys = self.words(Comparison(lookup.column, comparison.expression, comparison.flags, comparison.place))
            else:
                keys = f"SELECT {lookup.key} FROM {lookup.relation} WHERE {test}"
            test = f"{columns.pop()} IN ({keys})"
        return test

    def _test(self, column: str, route: Route, comparison: Comparison) -> str:
        column += "::VARCHAR" * (not route.is_text)
        expression, is_folded = self._expression(comparison), self._is_folded(route)
        ignores_case = "c" in comparison.flags or is_folded
        if re.fullmatch(r"[0-9A-Za-z]+", expression) and not (ignores_case or comparison.flags):
            return f"{column} = {self._values.bind(expression)}"
        # RE2 does not take İ for a capital, nor I for that of ı.
        is_of_words = route.last_column in ("word", "form", "lemma")
        if ignores_case and is_of_words and re.search("[iIıİ]", expression) and self._has_dotless_i:
            column, expression = f"fold_case({column})", expression.replace("I", "ı")
        value = self._values.bind(expression.replace("İ", "i") if ignores_case else expression)
        if ignores_case and re.search(r"[iIİ]", expression) and is_of_words:
            column = f"replace({column}, 'İ', 'i')"
        if "d" in comparison.flags:
            column, value = f"strip_accents({column})", f"strip_accents({value})"
        return f"regexp_full_match({column}, {value}, '{'i' * ignores_case}s')"

    @cached_property
    def _has_dotless_i(self) -> bool:
        return bool(self._source.engine.value("SELECT _has_dotless_i()"))

    def _is_folded(self, route: Route) -> bool:
        return route.last_column == "word" and self._source.sample.folds_case

    def _expression(self, comparison: Comparison) -> str:
        if (typed := comparison.expression) not in self._expressions:
            self._expressions[typed] = regexes.for_re2(self._source.engine, self._query, comparison)
            if self._gives_hints and (surprise := regexes.surprise(typed)):
                hint(surprise)
        return self._expressions[typed]

    def _agreement(self, agreement: Agreement, naming: Naming, labels: Collection[str]) -> str:
        left = self.attributes.routes(agreement.attributes[0], agreement.place, labels)[0]
        try:
            right = self.attributes.routes(agreement.attributes[1], agreement.place, labels)[0]
        except CollocError as error:
            advice = ' A value needs "quotes".' * ("." not in agreement.attributes[1])
            raise CollocError(str(error).replace(" See character", f"{advice} See character", 1)) from None
        are_words = left.last_column == right.last_column == "word" and self.attributes.on_ids
        if are_words and not (agreement.flags.strip("l") or self._is_folded(left)):
            # Their ids will do.
            left, right = (route._replace(lookups=route.lookups[:-1]) for route in (left, right))
        sides = [_value(route, naming) for route in (left, right)]
        for flag, folding in (("c", "fold_case"), ("d", "strip_accents")):
            sides = [f"{folding}({side})" for side in sides] if flag in agreement.flags else sides
        return " = ".join(sides)


def _value(route: Route, naming: Naming) -> str:
    value = naming(route.label, route.column)
    for relation, key, column in route.lookups:
        pairs = f"SELECT {key} AS lookup_key, {unqualified(None, column)} AS lookup_value FROM {relation}"
        value = f"(SELECT min(lookup_value) FROM ({pairs}) WHERE lookup_key = {value})"
    return value + "::VARCHAR" * (not route.is_text)


def _joined(operator: str, operands: list[str]) -> str:
    if operator == "NOT":
        return f"(({operands[0]}) IS NOT TRUE)"
    if len(operands) < 2:
        return operands[0] if operands else "TRUE"
    return f"({f' {operator} '.join(operands)})"
