"""Reads the Corpus Query Language of CQP and Sketch Engine."""

import re
from functools import cache
from pathlib import Path

from lark import Lark, Tree, UnexpectedInput
from lark.exceptions import VisitError

from ...errors import CollocError
from .cql_rules import Builder
from .tree import Query, fault

_DEEPEST = 21

# By the text that the parser stops at.
_LACKING = {
    r"(cut|sort|show|count|group)\b": "CQP's commands `cut`, `sort` and `count`. Use --limit, --sort and `frequency`",
    r"(not\s+)?(contains|matches)\b": "`contains` and `matches`",
    r":|(?<=\[):": "lookahead",
    r"(?<=@)[0-9]": "a second target such as @1",
    r"->": "implication",
    r"<<|(?<=<)<": "CQP's <<regions>>. Write <ne/>",
    r"(?<=\w)\s*[<>]=?\s*[\"'\d]": "comparisons other than = and !=. To choose documents, use --where",
    r"\$|RE\s*\(|(?<=RE)\(": "word lists",
    r"~": "the thesaurus operator ~",
    r"#": "token numbers",
    r"/\w+\s*\[": "macros",
    r"\((?<=\w\()": "functions",
    r"(?<=\d\s)[^\W\d]\w*\s*;?\s*$": "a number of structures after `within`",
}
_EXPECTED = {"STRING": 'a "quoted" value', "NAME": "an attribute", "OPERATOR": "= or !=", "NUMBER": "a number"}
_EXPECTED |= {"LSQB": "[", "RSQB": "]", "RPAR": ")", "MORETHAN": ">"}


def parse(query: str) -> Query:
    try:
        tree = _parser().parse(query)
    except UnexpectedInput as error:
        raise _explained(query, error) from None
    level = [tree]
    for _ in range(_DEEPEST):
        level = [child for node in level for child in node.children if isinstance(child, Tree)]
    if level:
        raise CollocError(f"A query may nest {_DEEPEST - 1} levels deep. Use fewer brackets.")
    try:
        return Builder(query).transform(tree)
    except VisitError as error:
        raise error.orig_exc from None


@cache
def _parser() -> Lark:
    grammar = Path(__file__).with_suffix(".lark").read_text(encoding="utf-8")
    return Lark(grammar, start="query", parser="lalr", propagate_positions=True)


def _explained(query: str, error: UnexpectedInput) -> CollocError:
    token = getattr(error, "token", None)
    place = len(query) if token is not None and token.type == "$END" else error.pos_in_stream or 0
    for pattern, feature in _LACKING.items():
        if re.compile(pattern).match(query, place) or re.compile(pattern).match(query, len(query[:place].rstrip())):
            return fault(query, place, f"This query language does not have {feature}.")
    if re.search(r"(within|\bto)\s*$", query[:place]):
        return fault(query, place, "The query needs a structure here, such as s, p or text.")
    if query[place : place + 1] in ("“", "”", "„"):
        return fault(query, place, 'A value needs straight "quotes".')
    accepted = getattr(error, "accepts", None) or getattr(error, "allowed", ())
    if query[place : place + 1] in ('"', "'") and (token is None or token.type != "STRING"):
        return fault(query, place, "This quotation mark is never closed.")
    if query[place : place + 1] == "{" and "QUANTIFIER" in accepted:
        return fault(query, place, "A repetition is written {2}, {0,3} or {2,}.")
    if query.startswith(("...", "…"), place):
        return fault(query, place, "A gap of up to three tokens is written []{0,3}.")
    # Where a value is due, another attribute is the rare case.
    wanted = [
        text for name, text in _EXPECTED.items() if name in accepted and (name != "NAME" or "STRING" not in accepted)
    ]
    return fault(query, place, f"The query needs {' or '.join(wanted) or 'to end'} here.")
