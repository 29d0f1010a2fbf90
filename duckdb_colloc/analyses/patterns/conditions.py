"""Writes a condition on a token as SQL. What the query holds is bound, never written."""

import re
import unicodedata

from ...database.engine import quoted
from ...errors import CollocError
from ..core.source import Source
from ..core.statement import Values
from .simple import EITHER_TAG
from .tree import Comparison, Condition, Logic, fault

# RE2's own classes know only ASCII.
_CLASSES = {r"\w": r"\pL\pM\pN_", r"\d": r"\p{Nd}"}
_PIECE = re.compile(r"(?s)\\.|\[\^?\]?(?:\[:\w+:\]|\\.|[^\]\\])*\]|.")
_LACKING = {r"\(\?<?[=!]": "lookaround", r"\\[1-9]": "back-references"}


class Conditions:
    def __init__(self, source: Source, query: str, values: Values) -> None:
        self._source, self._query, self._values = source, query, values
        stored = source.annotations()
        columns = ["word", *["form"] * (source.sample.unit != "word"), *stored]
        self._columns = {name.lower(): name for name in columns}
        # A test that ignores case needs no folding.
        folded = "(SELECT word_id, word, word AS form FROM _words)"
        self._vocabulary = folded if source.sample.folds_case else "_words"
        self._numbers = {name for name, kind in stored.items() if kind != "VARCHAR"}

    def sql(self, condition: Condition, on_ids: bool = False) -> str:
        """NULL, for a token that lacks the attribute, stands for false."""
        if on_ids and _is_on_words(condition):
            # DuckDB would try a regular expression on every token, and not once for each word.
            return f"word_id IN (SELECT word_id FROM {self._vocabulary} WHERE {self.sql(condition)})"
        if not isinstance(condition, Logic):
            tests = [self._test(column, condition) for column in self._columns_of(condition)]
            return tests[0] if len(tests) == 1 else f"({' OR '.join(tests)})"
        operands = [self.sql(operand, on_ids) for operand in condition.operands]
        if condition.operator == "NOT":
            return f"(({operands[0]}) IS NOT TRUE)"
        return f"({f' {condition.operator} '.join(operands)})" if operands else "TRUE"

    def _columns_of(self, comparison: Comparison) -> list[str]:
        name = comparison.attribute.lower()
        meant = {EITHER_TAG: ["pos", "xpos"], "tag": ["tag", "xpos", "pos"], "form": ["form", "word"]}.get(name, [name])
        if columns := [self._columns[column] for column in meant if column in self._columns]:
            return columns if name == EITHER_TAG else columns[:1]
        known = ", ".join([*self._columns.values(), *["tag"] * bool({"pos", "xpos"} & self._columns.keys())])
        missing = "tags" if name == EITHER_TAG else f"attribute {comparison.attribute}"
        advice = " Ingest it with --annotate." * (name in (EITHER_TAG, "tag", "pos", "lemma", "deprel"))
        advice += r" For an underscore, write \_." * (name == EITHER_TAG)
        raise fault(self._query, comparison.place, f"This corpus has no {missing}. It has {known}.{advice}")

    def _test(self, column: str, comparison: Comparison) -> str:
        attribute = quoted(column) + "::VARCHAR" * (column in self._numbers)
        ignores_case = comparison.ignores_case or (column == "word" and self._source.sample.folds_case)
        if comparison.expression.isascii() and comparison.expression.isalnum() and not ignores_case:
            return f"{attribute} = {self._values.bind(comparison.expression)}"
        expression = self._values.bind(self._checked(comparison))
        return f"regexp_full_match({attribute}, {expression}, '{'i' * ignores_case}s')"

    def _checked(self, comparison: Comparison) -> str:
        """The expression for RE2, in the spelling that was typed and in the one that ingest gives raw text."""
        typed = _for_re2(unicodedata.normalize("NFC", comparison.expression))
        try:
            check = "SELECT regexp_full_match('', $typed), _respelled($written)"
            [(_, respelled)] = self._source.engine.rows(check, typed=typed, written=comparison.expression)
        except CollocError as error:
            lacking = next((name for sign, name in _LACKING.items() if re.search(sign, typed)), None)
            advice = " For any ending, write .*" * comparison.expression.startswith("*")
            problem = f"is not valid ({str(error).partition(':')[0]})." if not lacking else f"cannot have {lacking}."
            raise fault(self._query, comparison.place, f"This regular expression {problem}{advice}") from error
        return typed if _for_re2(respelled) == typed else f"(?:{typed})|(?:{_for_re2(respelled)})"


def _is_on_words(condition: Condition) -> bool:
    if isinstance(condition, Logic):
        return bool(condition.operands) and all(map(_is_on_words, condition.operands))
    return condition.attribute.lower() in ("word", "form")


def _for_re2(expression: str) -> str:
    return "".join(map(_piece_for_re2, _PIECE.findall(expression)))


def _piece_for_re2(piece: str) -> str:
    if piece.startswith("[") and len(piece) > 1:
        return re.sub(r"(?s)\\.", lambda escape: _CLASSES.get(escape[0], escape[0]), piece)
    if piece.lower() in _CLASSES:
        return f"[{'^' * piece.isupper()}{_CLASSES[piece.lower()]}]"
    return "['’]" if piece[-1] in "'’" else piece
