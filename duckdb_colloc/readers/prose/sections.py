"""Cuts a file's text into documents, at the lines that --split-on matches."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import chain, groupby

from ...errors import CollocError
from ..inputs.decoding import split_lines

_LONGEST_HEADING = 200


@dataclass
class Section:
    """Its pieces must be read before the next section is asked for."""

    # 0 for what comes before the first heading.
    number: int
    metadata: dict[str, str]
    first_line: int
    pieces: Iterator[str]


def heading_pattern(given: str) -> re.Pattern[str]:
    if not isinstance(given, str):
        raise CollocError("split_on must be a string. Write a flag inside it, as in '(?i)^chapter'.")
    try:
        return re.compile(given)
    except (re.error, OverflowError, RecursionError) as error:
        raise CollocError(f"--split-on is not a regular expression ({error}). Try one like '^CHAPTER .*'.") from error


def sections(pieces: Iterable[str], split_on: str, origin: str) -> Iterator[Section]:
    """Only those that have text."""
    number = 0
    lines = _under_headings(split_lines(pieces, origin), heading_pattern(split_on))
    for heading, group in groupby(lines, key=lambda entry: entry[0]):
        if first := next((entry for entry in group if entry[2].strip()), None):
            metadata = {}
            if heading:
                number += 1
                metadata = {"heading": heading.string[:_LONGEST_HEADING], **heading.groupdict("")}
            texts = (f"{text}\n" for _, _, text in chain([first], group))  # noqa: B031
            yield Section(number, {"section": str(number), **metadata}, first[1], texts)


def _under_headings(lines: Iterable[str], pattern: re.Pattern[str]) -> Iterator[tuple[re.Match[str] | None, int, str]]:
    heading = None
    for number, line in enumerate(lines, 1):
        found = pattern.search(line.strip()) or pattern.search(line)
        heading = found or heading
        # No text is lost that the pattern does not describe.
        if not found or found[0].strip() != line.strip():
            yield heading, number, line
