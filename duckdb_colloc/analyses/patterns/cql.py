"""Reads the Corpus Query Language of CQP and Sketch Engine."""

import re
from functools import cache
from typing import Any

from lark import Lark, Token, Transformer, Tree, UnexpectedInput, v_args
from lark.exceptions import VisitError

from ...errors import CollocError
from .tree import ANY_TOKEN, Comparison, Condition, Either, Logic, Pattern, Repeat, Series, fault

MOST_REPETITIONS = 100
_DEEPEST = 20

_GRAMMAR = r"""
    query: either ("within" _SENTENCE)? ";"?
    ?either: series ("|" series)*
    ?series: repeat+
    ?repeat: unit QUANTIFIER?
    ?unit: "[" any_of "]" | any_token | bare_word | "(" either ")"
    any_token: "[" "]"
    bare_word: STRING [FLAGS]

    ?any_of: all_of ("|" all_of)*
    ?all_of: test ("&" test)*
    ?test: comparison | negation | "(" any_of ")"
    negation: "!" test
    comparison: NAME OPERATOR STRING [FLAGS]

    OPERATOR: /!?=(?!=)/
    FLAGS: /%\w+/
    QUANTIFIER: /[?*+]|\{\s*([0-9]+\s*(,\s*[0-9]*\s*)?|,\s*[0-9]+\s*)\}/
    STRING: /"(\\.|""|[^"\\])*"|'(\\.|''|[^'\\])*'/s
    NAME: /[^\W\d]\w*/
    _SENTENCE: /s\b|<s\s*\/?>/
    %ignore /\s+/
"""
# By the text that the parser stops at.
_LACKING = {
    r"!?\s*containing\b": "`containing`",
    r"(MU\s*\(\s*)?(meet|union)\b": "`meet` and `union`",
    r"(cut|expand|sort|show)\b": "CQP's commands `cut`, `expand` and `sort`",
    r"(not\s+)?(contains|matches)\b": "`contains` and `matches`",
    r"!\s*within\b": "`!within`",
    r"::|&\s*(\w+\.|f\()": "global constraints",
    r"\w+\s*:|\.\w": "labels",
    r":": "lookahead",
    r"@": "the target marker @",
    r"</?[^\W\d]": "structure tags such as <s> (to choose documents, use --where)",
    r"!?==|[<>]=?": "comparisons other than = and !=",
    r"\$|RE\s*\(": "word lists",
    r"~": "the thesaurus operator ~",
    r"#": "token numbers",
    r"/\w+\s*\[": "macros",
    r"\((?<=\w\()": "functions",
}
_EXPECTED = {"STRING": 'a "quoted" value', "NAME": "an attribute", "OPERATOR": "= or !="}
_EXPECTED |= {"LSQB": "[", "RSQB": "]", "RPAR": ")"}


def parse(query: str) -> Pattern:
    try:
        tree = _parser().parse(query)
    except UnexpectedInput as error:
        raise _explained(query, error) from None
    level = [tree]
    for _ in range(_DEEPEST):
        level = [child for node in level for child in node.children if isinstance(child, Tree)]
    if level:
        raise CollocError(f"A query may nest {_DEEPEST} levels deep. Use fewer brackets.")
    try:
        return _Builder(query).transform(tree)
    except VisitError as error:
        raise error.orig_exc from None


@cache
def _parser() -> Lark:
    return Lark(_GRAMMAR, start="query", parser="lalr")


def _explained(query: str, error: UnexpectedInput) -> CollocError:
    token = getattr(error, "token", None)
    place = len(query) if token is not None and token.type == "$END" else error.pos_in_stream or 0
    if re.search(r"within\s*$", query[:place]):
        return fault(query, place, "`within` takes only s here. To choose documents, use --where.")
    for pattern, feature in _LACKING.items():
        if re.compile(pattern).match(query, place):
            return fault(query, place, f"This query language does not have {feature}.")
    if query[place : place + 1] in ("“", "”", "„"):
        return fault(query, place, 'A value needs straight "quotes".')
    accepted = getattr(error, "accepts", None) or getattr(error, "allowed", ())
    if query[place : place + 1] in ('"', "'") and (token is None or token.type != "STRING"):
        return fault(query, place, "This quotation mark is never closed.")
    if query[place : place + 1] == "{" and "QUANTIFIER" in accepted:
        return fault(query, place, "A repetition is written {2}, {0,3} or {2,}.")
    wanted = [text for name, text in _EXPECTED.items() if name in accepted]
    return fault(query, place, f"The query needs {' or '.join(wanted) or 'to end'} here.")


@v_args(inline=True)
class _Builder(Transformer[Token, Pattern]):
    def __init__(self, text: str) -> None:
        super().__init__()
        self._text = text

    def query(self, pattern: Pattern) -> Pattern:
        return pattern

    def either(self, *choices: Pattern) -> Pattern:
        return Either(choices)

    def series(self, *parts: Pattern) -> Pattern:
        return Series(parts)

    def repeat(self, pattern: Pattern, quantifier: Any) -> Pattern:
        bounds = {"?": "0,1", "*": "0,", "+": "1,"}.get(quantifier) or "".join(quantifier[1:-1].split())
        lower, upper = bounds.split(",")[0], bounds.split(",")[-1]
        least, most = int(lower or 0), int(upper) if upper else None
        if max(least, most or 0) > MOST_REPETITIONS:
            raise fault(self._text, quantifier.start_pos, f"A repetition may count up to {MOST_REPETITIONS}.")
        if most is not None and most < least:
            raise fault(self._text, quantifier.start_pos, "A repetition has its smaller number first.")
        return Repeat(pattern, least, most)

    def any_token(self) -> Condition:
        return ANY_TOKEN

    def bare_word(self, value: Any, flags: Any) -> Condition:
        return Comparison("word", _unquoted(value), self._ignores_case(flags), value.start_pos)

    def any_of(self, *operands: Condition) -> Condition:
        return Logic("OR", operands)

    def all_of(self, *operands: Condition) -> Condition:
        return Logic("AND", operands)

    def negation(self, operand: Condition) -> Condition:
        return Logic("NOT", (operand,))

    def comparison(self, name: Any, operator: str, value: str, flags: Any) -> Condition:
        equal = Comparison(str(name), _unquoted(value), self._ignores_case(flags), name.start_pos)
        return equal if operator == "=" else self.negation(equal)

    def _ignores_case(self, flags: Any) -> bool:
        if flags is not None and (others := flags[1:].replace("c", "")):
            raise fault(self._text, flags.start_pos, f"This query language does not have the flag %{others[0]}.")
        return flags is not None


def _unquoted(value: str) -> str:
    """A doubled quotation mark stands for one, as in CQP. The regular expression reads the backslashes."""
    return re.sub(rf"(?s)(\\.)|({value[0]})\2", r"\1\2", value[1:-1])
