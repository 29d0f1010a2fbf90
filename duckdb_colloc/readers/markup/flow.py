"""Gathers running text as a page lays it out, with the marks of its spans."""

import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from itertools import groupby

from ..items import Close, Mark, Open, Piece
from ..prose.chunks import in_pieces
from .parsing import PARAGRAPH

is_number = re.compile(r"[-+−]?\d").match


class Flow:
    def __init__(self) -> None:
        self._pieces: list[Piece] = []
        self._is_raised = self._ends_in_digit = self._ends_word = False

    def add(self, text: str, is_raised: bool = False) -> None:
        """A raised number is a note's mark or a power, and no part of the words beside it. Raised letters are: 1st."""
        if not text:
            return
        if self._is_raised and self._ends_in_digit and not is_raised:
            self.keep_apart()
        if (is_raised and not self._is_raised and is_number(text)) or (self._ends_word and text[0].isalnum()):
            self._pieces.append(" ")
        self._pieces.append(text)
        self._is_raised, self._ends_in_digit, self._ends_word = is_raised, text[-1].isdecimal(), False

    def keep_apart(self) -> None:
        """For something that parts two words, but puts no space before a comma."""
        self._ends_word = True

    def end_block(self) -> None:
        self.add(PARAGRAPH)

    def mark(self, mark: Mark) -> None:
        self._pieces.append(mark)

    @contextmanager
    def span(self, kind: str | None) -> Iterator[None]:
        self._pieces += [Open(kind)] if kind else []
        yield
        self._pieces += [Close(kind)] if kind else []

    def pieces(self) -> Iterator[Piece]:
        return in_even_pieces(self._pieces)


def in_even_pieces(pieces: Iterable[Piece]) -> Iterator[Piece]:
    """Short strings are joined, and long ones are cut."""
    for is_text, run in groupby(pieces, key=lambda piece: isinstance(piece, str)):
        own = list(run)
        yield from in_pieces("".join(map(str, own))) if is_text else own
