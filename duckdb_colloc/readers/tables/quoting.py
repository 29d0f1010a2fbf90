"""Whether the quotes in a TSV file are text. Nothing says so but the file as a whole."""

import re
from collections.abc import Iterable
from enum import Enum, auto

from .. import limits

_INSIDE = r'[^"]*+(?:""[^"]*+)*+'
QUOTED_CELL = re.compile(f'"{_INSIDE}"')
_OPENS, _GOES_ON, _CLOSES = (re.compile(form).fullmatch for form in (f'"(?!$){_INSIDE}', _INSIDE, f'{_INSIDE}"'))
_QUOTED_NAME = re.compile(r'"[^"\t]*"(\t|$)')


class Quoting(Enum):
    # Many TSV files have no quoting, and a bare " in them would swallow the rows that follow.
    NONE = auto()
    WITHIN_LINES = auto()
    FULL = auto()


class _Evidence:
    def __init__(self) -> None:
        self.widths: set[int] = set()
        self.has_quoted_names = False
        self.has_open_quote = self.has_backslash = self.has_inner_quote = self.has_partly_quoted = False

    def take(self, line: str, tabs: int) -> None:
        self.widths.add(tabs)
        if '"' in line:
            for cell in line.split("\t"):
                if '"' in cell and not (QUOTED_CELL.fullmatch(cell) and '\\"' not in cell[:-1]):
                    self.has_open_quote |= cell[0] == '"' and cell.count('"') % 2 == 1
                    self.has_backslash |= '\\"' in cell[:-1]
                    self.has_inner_quote |= cell[0] != '"'
                    self.has_partly_quoted |= not QUOTED_CELL.fullmatch(cell)


def quoting_of(lines: Iterable[str]) -> Quoting:
    """A cell runs past its line only if the lines are no table otherwise, or if there is one column."""
    seen, has_tabs = _Evidence(), False
    is_one_column, is_open, has_long_cell = True, False, False
    for line in filter(str.strip, lines):
        tabs = line.count("\t")
        if tabs >= limits.MOST_CELLS_IN_A_ROW:
            break
        if is_one_column and (is_open or tabs or '"' in line):
            is_whole = bool((_CLOSES if is_open else QUOTED_CELL.fullmatch)(line))
            is_one_column = is_whole or bool((_GOES_ON if is_open else _OPENS)(line))
            has_long_cell |= is_open or bool(tabs)
            is_open = not is_whole
        if tabs and not has_tabs and not is_one_column:
            # What came before was a title.
            seen, has_tabs = _Evidence(), True
        if not seen.widths and _QUOTED_NAME.match(line):
            seen.has_quoted_names = True
        seen.take(line, tabs)
        if (len(seen.widths) > 1 and seen.has_open_quote) or (has_tabs and seen.has_quoted_names):
            return Quoting.FULL
    if (
        seen.has_quoted_names
        or (is_one_column and has_long_cell and not is_open)
        or (seen.has_backslash and not seen.has_inner_quote)
    ):
        return Quoting.FULL
    return Quoting.NONE if seen.has_partly_quoted else Quoting.WITHIN_LINES
