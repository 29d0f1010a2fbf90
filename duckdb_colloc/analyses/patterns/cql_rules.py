"""What each rule of cql.lark means."""

import re
from dataclasses import replace
from typing import Any

import lark

from . import tree
from .shapes import all_of
from .tree import ALWAYS, ANY_TOKEN, DOCUMENT, LONGEST_HIT, SENTENCE, TARGET, Condition, Pattern, Query, Regions, fault

_with_place = lark.v_args(inline=True, meta=True)


@lark.v_args(inline=True)
class Builder(lark.Transformer[lark.Token, Query]):
    """Brackets may hold a pattern or a whole query, and only their surroundings tell which is allowed."""

    def __init__(self, text: str) -> None:
        super().__init__()
        self._text = text
        self._labels: set[str] = set()

    def query(self, hits: Pattern | Query, expansion: tuple[Regions, tuple[str, ...]] | None) -> Query:
        return tree.Expansion(_as_query(hits), *expansion) if expansion else _as_query(hits)

    def expansion(self, side: str | None, kind: Any) -> tuple[Regions, tuple[str, ...]]:
        return self.named_regions(kind), (str(side),) if side else ("left", "right")

    def within(self, given: Pattern | Query, negation: str | None, bounds: Pattern | Query) -> Query:
        hits = _as_query(given)
        others = bounds.regions if isinstance(bounds, tree.Tag) else _as_query(bounds)
        if negation or not isinstance(hits, tree.Match):
            return tree.Nesting(hits, "within", others, bool(negation))
        base = others
        while isinstance(base, tree.Nesting):
            base = base.hits
        if isinstance(base, Regions) and hits.scope != SENTENCE:
            hits = replace(hits, scope=SENTENCE if base.kind == SENTENCE else DOCUMENT)
        return (
            hits if others in (Regions(SENTENCE), Regions(DOCUMENT)) else replace(hits, within=(*hits.within, others))
        )

    def within_tokens(self, given: Pattern | Query, number: Any) -> Query:
        if not (isinstance(hits := _as_query(given), tree.Match) and 0 < int(number) <= LONGEST_HIT):
            raise fault(
                self._text, number.start_pos, f"`within` limits a pattern to between 1 and {LONGEST_HIT} tokens."
            )
        return replace(hits, scope=hits.scope or DOCUMENT, longest=min(int(number), hits.longest))

    def containing(self, hits: Pattern | Query, negation: str | None, others: Pattern | Query) -> Query:
        outer = hits.regions if isinstance(hits, tree.Tag) else _as_query(hits)
        return tree.Nesting(outer, "containing", _as_query(others), bool(negation))

    def meet(self, hits: Pattern | Query, negation: str | None, others: Pattern | Query, window: Any) -> Query:
        return tree.Meet(_as_query(hits), _as_query(others), window or (1, 1), bool(negation))

    def window(self, left: Any, right: Any) -> tuple[int, int]:
        if not -LONGEST_HIT <= int(left) <= int(right) <= LONGEST_HIT:
            advice = f"A window is two offsets, the smaller first, from -{LONGEST_HIT} to {LONGEST_HIT}."
            raise fault(self._text, left.start_pos, advice)
        return int(left), int(right)

    def union(self, *choices: Pattern | Query) -> Query:
        return tree.Union(tuple(map(_as_query, choices)))

    def constrained(self, pattern: Pattern | Query, constraint: Condition) -> Query:
        return tree.Match(self._as_pattern(pattern), constraint)

    def either(self, *choices: Pattern | Query) -> Pattern:
        return tree.Either(tuple(map(self._as_pattern, choices)))

    def series(self, *parts: Pattern | Query) -> Pattern:
        return tree.Series(tuple(map(self._as_pattern, parts)))

    def repeat(self, pattern: Pattern | Query, quantifier: Any) -> Pattern:
        return tree.repeated(self._as_pattern(pattern), quantifier, self._text, quantifier.start_pos)

    @_with_place
    def token(self, place: Any, *parts: Any) -> Pattern:
        *marks, test = parts
        labels = tuple(TARGET if mark[0] == "@" else mark[:-1].strip() for mark in marks)
        self._labels.update(labels)
        return tree.Token(test or ALWAYS, labels, self._text[place.start_pos : place.end_pos])

    def named_regions(self, kind: Any, condition: Condition | None = None) -> Regions:
        return Regions(kind.lower(), condition or ALWAYS, kind.start_pos)

    whole_regions = named_regions

    @_with_place
    def opening(self, place: Any, kind: Any, condition: Condition | None) -> Pattern:
        return tree.Tag(self.named_regions(kind, condition), False, self._text[place.start_pos : place.end_pos])

    def closing(self, kind: Any) -> Pattern:
        return tree.Tag(self.named_regions(kind), True, f"</{kind}>")

    def own_value(self, operator: str | None, value: Any, flags: Any) -> Condition:
        """In <u_who="Ann">, the tag's name says which attribute is meant."""
        return self._compared("", operator or "=", value, flags, value.start_pos)

    def bare_word(self, value: Any, flags: Any) -> Condition:
        return self._compared("word", "=", value, flags, value.start_pos)

    def comparison(self, name: Any, operator: str, value: str, flags: Any) -> Condition:
        return self._compared(str(name), operator, value, flags, name.start_pos)

    def agreement(self, left: Any, operator: str, right: Any, flags: Any) -> Condition:
        equal = tree.Agreement((str(left), str(right)), self._flags(flags), left.start_pos)
        return self._unequal(equal, left, right) if operator.startswith("!") else equal

    def any_of(self, *operands: Condition) -> Condition:
        return tree.Logic("OR", operands)

    def all_of(self, *operands: Condition) -> Condition:
        return all_of(list(operands))

    def negation(self, operand: Condition) -> Condition:
        return tree.Logic("NOT", (operand,))

    def _compared(self, attribute: str, operator: str, value: str, given: Any, place: int) -> Condition:
        # A doubled quotation mark stands for one, as in CQP. The regular expression reads the backslashes.
        expression, flags = re.sub(rf"(?s)(\\.)|({value[0]})\2", r"\1\2", value[1:-1]), self._flags(given)
        if "l" in flags or operator.endswith("=="):
            expression = re.escape(re.sub(r"""\\(["'\\])""", r"\1", expression))
        equal = tree.Comparison(attribute, expression, flags.replace("l", ""), place)
        return self._unequal(equal, attribute) if operator.startswith("!") else equal

    def _unequal(self, equal: tree.Comparison | tree.Agreement, *attributes: str) -> Condition:
        """As in CQP, a label that is not set is neither equal nor unequal to anything."""
        labels = [name.partition(".")[0] for name in attributes if "." in name]
        words = [f"{label}.word" for label in labels if label in self._labels]
        are_set = [tree.Agreement((word, word), "", equal.place) for word in words]
        return all_of([*are_set, self.negation(equal)]) if are_set else self.negation(equal)

    def _flags(self, flags: Any) -> str:
        if flags is not None and (others := flags[1:].strip("cdl")):
            raise fault(self._text, flags.start_pos, f"The flags are %c, %d and %l. There is no %{others[0]}.")
        return "".join(sorted(set((flags or "")[1:])))

    def _as_pattern(self, part: Pattern | Query) -> Pattern:
        if isinstance(part, Regions):
            closing = tree.Tag(replace(part, condition=ALWAYS), True, f"</{part.kind}>")
            return tree.Series((tree.Tag(part, False, f"<{part.kind}>"), tree.Repeat(ANY_TOKEN, 1, None), closing))
        if isinstance(part, Pattern):
            return part
        found = re.search(r"\b(within|containing|meet|union)\b|::|&\s*\w+\.", self._text)
        problem = "This query language does not have `within`, `containing`, `meet`, `union` or `::` inside a pattern."
        raise fault(self._text, found.start() if found else 0, problem)


def _as_query(part: Pattern | Query) -> Query:
    return tree.Match(part) if isinstance(part, Pattern) else part
