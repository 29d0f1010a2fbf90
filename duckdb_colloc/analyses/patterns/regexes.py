"""A query's regular expressions, as RE2 needs them."""

import re
import unicodedata
from typing import NamedTuple

from ...database.engine import Engine
from ...errors import CollocError
from .tree import Comparison, fault

# RE2's own classes know only ASCII.
_CLASSES = {
    r"\w": r"\pL\pM\pN_",
    r"\d": r"\p{Nd}",
    "[:word:]": r"\pL\pM\pN_",
    "[:alnum:]": r"\pL\pM\pN",
    "[:alpha:]": r"\pL\pM",
    "[:upper:]": r"\p{Lu}",
    "[:lower:]": r"\p{Ll}",
    "[:digit:]": r"\p{Nd}",
    "[:punct:]": r"\pP[:punct:]",
    "[:space:]": r"\pZ[:space:]",
    "[:blank:]": r"\p{Zs}\t",
    "[:graph:]": r"\pL\pM\pN\pP\pS\p{Cf}",
    "[:print:]": r"\pL\pM\pN\pP\pS\p{Cf}\p{Zs}",
    "[:cntrl:]": r"\p{Cc}",
    "[:^alpha:]": r"\pN\pP\pS\pZ\pC",
    "[:^alnum:]": r"\pP\pS\pZ\pC",
    "[:^upper:]": r"\P{Lu}",
    "[:^lower:]": r"\P{Ll}",
    "[:^digit:]": r"\P{Nd}",
}
_PIECE = re.compile(r"(?s)\\.|\[\^?\]?(?:\[:\^?\w+:\]|\\.|[^\]\\])*\]|.")
_PLAIN = re.compile(r"(?s)[^.^$*+?{}\[\]\\|()]|\\[^0-9A-Za-z]")
_LACKING = {r"\(\?<?[=!]": "lookaround", r"\\[1-9]": "back-references"}


class Opening(NamedTuple):
    """How a match begins, and whether that is all of it."""

    text: str
    is_whole: bool


def for_re2(engine: Engine, query: str, comparison: Comparison) -> str:
    """The expression in the spelling that was typed, and in the one that ingest gives raw text."""
    typed = _translated(unicodedata.normalize("NFC", comparison.expression))
    if "\\.*" in typed or not all(map(_PLAIN.fullmatch, _PIECE.findall(typed.replace(".*", "")))):
        _require_valid(engine, query, comparison, typed)
    if comparison.expression.isascii():
        return typed
    from ...text.strings import respelled

    stored = _translated(respelled(comparison.expression))
    return typed if stored == typed else f"(?:{typed})|(?:{stored})"


def _require_valid(engine: Engine, query: str, comparison: Comparison, typed: str) -> None:
    try:
        engine.rows("SELECT regexp_full_match('', $typed)", typed=typed)
    except CollocError as error:
        if lacking := next((name for sign, name in _LACKING.items() if re.search(sign, typed)), None):
            raise fault(query, comparison.place, f"This regular expression cannot have {lacking}.") from error
        advice = "For any beginning, write .* in place of *." if re.match(r"\*\w", typed) else "%l takes it literally."
        problem = f"This regular expression is not valid ({str(error).partition(':')[0]}). {advice}"
        raise fault(query, comparison.place, problem) from error


def openings(expression: str) -> list[Opening] | None:
    """Every match of an expression for RE2 has one of these. None if it may begin in any way."""
    if "\\Q" in expression:
        return None
    choices, depth = [list[str]()], 0
    for piece in _PIECE.findall(expression):
        depth += {"(": 1, ")": -1}.get(piece, 0)
        if piece == "|" and not depth:
            choices.append([])
        else:
            choices[-1].append(piece)
    found = [_opening(pieces) for pieces in choices]
    return found if all(opening.text for opening in found) else None


def surprise(expression: str) -> str | None:
    """Says so if a value is unlikely to mean what it seems to."""
    pieces = _PIECE.findall(expression)
    if "$" in pieces and (pieces[0] != "^" or pieces[-1] != "$"):
        meant = "".join(r"\$" if piece == "$" else piece for piece in pieces)
        return f'In "{expression}", $ is the end of the value. For the sign, write "{meant}".'
    if re.fullmatch(r"([^\W\d]+\*?\|)*[^\W\d]+\*(\|[^\W\d]+\*?)*", expression):
        meant = expression.replace("*", ".*")
        return f'In "{expression}", * repeats the letter before it. For any ending, write "{meant}".'
    if expression == ".":
        return r'"." is any one character. For a full stop, write "\.".'
    return None


def _opening(pieces: list[str]) -> Opening:
    plain = next((place for place, piece in enumerate(pieces) if not _PLAIN.fullmatch(piece)), len(pieces))
    # A quantifier may take back the last character, even from beyond a group of flags.
    certain = plain - (pieces[plain : plain + 1] in (["?"], ["*"], ["{"]) or pieces[plain : plain + 2] == ["(", "?"])
    return Opening("".join(piece[-1] for piece in pieces[: max(certain, 0)]), plain == len(pieces))


def _translated(expression: str) -> str:
    return "".join(map(_piece_for_re2, _PIECE.findall(expression)))


def _piece_for_re2(piece: str) -> str:
    if piece.startswith("[") and len(piece) > 1:
        return "[" + re.sub(r"(?s)\\.|\[:\^?\w+:\]", lambda name: _CLASSES.get(name[0], name[0]), piece[1:])
    if piece.lower() in _CLASSES:
        return f"[{'^' * piece.isupper()}{_CLASSES[piece.lower()]}]"
    return "['’]" if piece[-1] in "'’" else piece
