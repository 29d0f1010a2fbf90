"""Cuts a file's text into documents, at the lines that --split-on matches."""

import re
from collections import deque
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import chain, groupby
from typing import NamedTuple

from ...errors import CollocError
from ..inputs.decoding import split_lines
from ..items import TURN, Mark, Open, Piece

_LONGEST_HEADING = 200


@dataclass
class Section:
    """Its pieces must be read before the next section is asked for."""

    # 0 for what comes before the first heading.
    number: int
    metadata: dict[str, str]
    first_line: int
    pieces: Iterator[Piece]


def heading_pattern(given: str) -> re.Pattern[str]:
    if not isinstance(given, str):
        raise CollocError("split_on must be a string. Write a flag inside it, as in '(?i)^chapter'.")
    try:
        return re.compile(given)
    except (re.error, OverflowError, RecursionError) as error:
        raise CollocError(f"--split-on is not a regular expression ({error}). Try one like '^CHAPTER .*'.") from error


class _Line(NamedTuple):
    heading: re.Match[str] | None
    number: int
    text: str
    # The spans that are open before it, and the line with its own marks and its line break.
    opened: tuple[Open, ...]
    pieces: list[Piece]


def sections(pieces: Iterable[Piece], split_on: str, origin: str) -> Iterator[Section]:
    """Only those that have text. A span that goes on past a heading starts again under it."""
    number = 0
    lines = _under_headings(_marked_lines(pieces, origin), heading_pattern(split_on))
    for heading, group in groupby(lines, key=lambda line: line.heading):
        if first := next((line for line in group if line.text.strip()), None):
            metadata = {}
            if heading:
                number += 1
                metadata = {"heading": heading.string[:_LONGEST_HEADING], **heading.groupdict("")}
            rest = (piece for line in group for piece in line.pieces)  # noqa: B031
            own = chain(first.opened, first.pieces, rest)
            yield Section(number, {"section": str(number), **metadata}, first.number, own)


def _under_headings(lines: Iterable[tuple[str, list[Piece]]], pattern: re.Pattern[str]) -> Iterator[_Line]:
    heading = None
    opened: tuple[Open, ...] = ()
    for number, (line, pieces) in enumerate(lines, 1):
        found = pattern.search(line.strip()) or pattern.search(line)
        heading = found or heading
        # No text is lost that the pattern does not describe.
        if not found or found[0].strip() != line.strip():
            yield _Line(heading, number, line, opened, pieces)
        for mark in pieces[1::2]:
            opened = opened if isinstance(mark, str) else _after(mark, opened)


def _after(mark: Mark, opened: tuple[Open, ...]) -> tuple[Open, ...]:
    alike = [place for place, other in enumerate(opened) if other.kind == mark.kind]
    if alike and (mark.kind == TURN or not isinstance(mark, Open)):
        opened = opened[: alike[-1]] + opened[alike[-1] + 1 :]
    return (*opened, mark) if isinstance(mark, Open) else opened


def _marked_lines(pieces: Iterable[Piece], origin: str) -> Iterator[tuple[str, list[Piece]]]:
    """Each line, and the same as strings and marks in turn."""
    marks: deque[tuple[int, Mark]] = deque()

    def texts() -> Iterator[str]:
        before = 0
        for piece in pieces:
            if isinstance(piece, str):
                before += len(piece)
                yield piece
            else:
                marks.append((before, piece))

    start = 0
    for line in split_lines(texts(), origin):
        own: list[Piece] = []
        done = 0
        while marks and marks[0][0] <= start + len(line):
            offset, mark = marks.popleft()
            own += line[done : offset - start], mark
            done = offset - start
        yield line, [*own, f"{line[done:]}\n"]
        start += len(line) + 1
