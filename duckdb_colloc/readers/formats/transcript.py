"""Plain transcripts and plays, where a line starts with the name of whoever speaks: `ANN: well` or `HAMLET. Seems`."""

import unicodedata
from collections import Counter
from collections.abc import Iterator

import regex

from ...errors import CollocError
from ..inputs.files import File
from ..items import TURN, Close, Item, Open, Options, Piece, Registry
from ..prose.documents import read_extracted
from ..prose.whole import whole_text

_TIME = r"[\[(]?(?P<time>\d{1,2}:\d\d(?::\d\d)?(?:[.,]\d+)?)[\])]?"
_NOTE = r"[\[(](?P<note>[^\])]{1,80})[\])]"
_WORD = r"[\pL\pN#][\pL\pM\pN'’._#/&-]{0,29}"
_WITH_COLON = regex.compile(
    rf"\s*(?:{_TIME}\s+(?:[-–]\s+)?|\d{{1,5}}[.)]?\s+)?(?P<name>{_WORD}(?:,? +(?:{_WORD}|&)){{0,5}}?)"
    rf"(?:\s*{_TIME}|\s*{_NOTE})?\s*(?::(?![/\d])|：)\s*"
)
_CAPITALS = r"\p{Lu}[\p{Lu}\pM'’-]+"
_WITH_POINT = regex.compile(
    rf"\s*(?P<name>(?:(?:MRS?|MS|DR|ST)\. )?(?:\d )?{_CAPITALS}(?: (?:{_CAPITALS}|and|\d)){{0,4}})"
    rf"(?:\s*{_NOTE})?\.(?:\s+|$)"
)
_HEADING = regex.compile(r"\s*(?:ACT|SCENE|Act|Scene) +(?:[IVXL]+|\d+)(?:[.:,]|\s*$)")
_DIRECTION = regex.compile(r"\s*\[[^\[\]]*\]\s*$")
_PARTICLES = {"and", "of", "the", "de", "la", "van", "von", "der"}


def read(file: File, options: Options, documents: Registry) -> Iterator[Item]:
    lines = unicodedata.normalize("NFC", whole_text(file, options.encoding)).split("\n")
    labels = max(_labels(lines, _WITH_COLON), _labels(lines, _WITH_POINT), key=len)
    if not labels and any(map(str.strip, lines)):
        raise CollocError(f"{file.label} names no speaker. Start each turn as in `ANN: well`, or give --format text.")
    return read_extracted(file, _pieces(lines, labels), options, documents)


def _labels(lines: list[str], pattern: regex.Pattern[str]) -> dict[int, regex.Match[str]]:
    """By line. Within a turn, a line may happen to start like a label, so one in an unusual style must recur."""
    found = {
        row: label for row, line in enumerate(lines) if not _HEADING.match(line) and (label := pattern.match(line))
    }
    found = {row: label for row, label in found.items() if _may_be_name(label["name"])}
    uses, styles = Counter(label["name"] for label in found.values()), Counter(map(_style, found.values()))
    return {
        row: label
        for row, label in found.items()
        if _style(label) == "capitals"
        or 4 * styles[_style(label)] > len(found)
        or uses[label["name"]] > 1
        or (_style(label) == "capitalised" and not (row and lines[row - 1].strip()))
    }


def _may_be_name(name: str) -> bool:
    first, *others = words = name.split()
    is_numbered = len(others) == 1 and others[0].isdigit()
    is_phrase = others and (first.islower() or words[-1].islower() or any(map(str.islower, {*others} - _PARTICLES)))
    return bool(is_numbered or not is_phrase or (len(others) == 1 and not first.islower() and len(others[0]) == 1))


def _style(label: regex.Match[str]) -> str:
    return "lower case" if label["name"].islower() else "capitals" if label["name"].isupper() else "capitalised"


def _pieces(lines: list[str], labels: dict[int, regex.Match[str]]) -> Iterator[Piece]:
    turn = None
    for row, line in enumerate(lines):
        if label := labels.get(row):
            details = {key: value or "" for key, value in label.groupdict().items()}
            turn = Open(TURN, {"speaker": " ".join(details.pop("name").split()), **details})
            yield from (turn, f"{line[label.end() :]}\n")
        elif _HEADING.match(line):
            turn = None
            yield from (Close(TURN), Open("head"), line, Close("head"), "\n\n")
        elif _DIRECTION.match(line):
            yield from (Close(TURN), Open("stage"), line, Close("stage"), turn or "\n\n")
        else:
            yield f"{line}\n"
