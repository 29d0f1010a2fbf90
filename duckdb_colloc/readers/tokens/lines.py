"""Blocks of lines with tabs between their fields, for the formats that have a token to a line."""

from collections.abc import Iterable, Iterator

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from ...arrays import Numbers, strings_in, to_numpy
from ...text.coded import Coded
from ..inputs.decoding import long_line
from ..limits import LONGEST_TOKEN_LINE

BLOCK_CHARACTERS = 4_000_000
_MOST_BLOCK_LINES = 250_000


class Lines:
    """Methods take `rows`: places of lines in this block, in ascending order."""

    def __init__(self, text: str, first_number: int, is_last: bool) -> None:
        """Every line of `text` has its line break."""
        self.first_number, self.is_last = first_number, is_last
        self._data = np.frombuffer(text.encode() + b" " * 8, dtype=np.uint8)
        # A field ends at a tab or a line break, which are the bytes 9 and 10.
        self._field_ends = np.flatnonzero(self._data - np.uint8(9) < 2)
        last_fields = np.flatnonzero(self._data.take(self._field_ends) == ord("\n"))
        self.widths = np.diff(last_fields, prepend=-1)
        self._first_fields = last_fields + 1 - self.widths
        self._ends = self._field_ends.take(last_fields)
        self._starts = np.concatenate([[0], self._ends + 1])[:-1]
        self.first_bytes = self._data.take(self._starts)

    def __len__(self) -> int:
        return len(self._starts)

    def trim_ends(self) -> None:
        """Drop tabs and spaces from the ends of the lines."""
        last_bytes = self._data.take(self._ends - 1)
        rows = np.flatnonzero((last_bytes == ord("\t")) | (last_bytes == ord(" ")))
        if not len(rows):
            return
        lengths = to_numpy(pc.binary_length(pc.ascii_rtrim(self.texts(rows), "\t ")))
        self._ends[rows] = self._starts[rows] + lengths
        self.widths[rows] = np.searchsorted(self._field_ends, self._ends[rows]) + 1 - self._first_fields[rows]

    def texts(self, rows: Numbers) -> pa.Array:
        starts = self._starts.take(rows)
        return strings_in(self._data, starts, self._ends.take(rows) - starts)

    def text(self, row: int) -> str:
        return self._data[self._starts[row] : self._ends[row]].tobytes().decode()

    def field(self, rows: Numbers, place: int, to_the_end: bool = False) -> Coded:
        """Each of the rows must have a field at that place."""
        fields, ends = self._first_fields.take(rows) + place, self._ends.take(rows)
        starts = self._field_ends.take(fields - 1) + 1 if place else self._starts.take(rows)
        if not to_the_end:
            ends = np.minimum(ends, self._field_ends.take(fields))
        return Coded.from_bytes(self._data, starts, ends - starts)


def blocks_of_lines(pieces: Iterable[str], origin: str) -> Iterator[Lines]:
    """A block ends at a blank line where one is near. The last block may be empty."""
    waiting: list[str] = []
    number, size, breaks, unfinished = 1, 0, 0, 0
    for piece in pieces:
        waiting.append(piece)
        first_break, last_break = piece.find("\n"), piece.rfind("\n")
        if unfinished + (len(piece) if first_break < 0 else first_break) > LONGEST_TOKEN_LINE:
            raise long_line(origin, number + breaks, LONGEST_TOKEN_LINE)
        unfinished = unfinished + len(piece) if last_break < 0 else len(piece) - last_break - 1
        size, breaks = size + len(piece), breaks + piece.count("\n")
        if last_break >= 0 and (size >= BLOCK_CHARACTERS or breaks >= _MOST_BLOCK_LINES):
            cut = piece.rfind("\n\n") + 2 if "\n\n" in piece else last_break + 1
            waiting[-1], rest = piece[:cut], piece[cut:]
            yield Lines("".join(waiting), number, is_last=False)
            waiting, number, size, breaks = [rest], number + breaks - rest.count("\n"), len(rest), rest.count("\n")
    yield Lines("".join([*waiting, "\n" if unfinished else ""]), number, is_last=True)
