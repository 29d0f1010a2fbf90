"""Carries the marks among the pieces of a text over to its tokens, however the text is cut."""

import unicodedata
from collections import deque
from collections.abc import Iterable, Iterator, Sequence

import numpy as np

from ...arrays import Numbers
from ...text.alignment import ink
from ..items import Chunk, Mark, Piece

# More than NFC ever composes into one character.
_TAIL = 8


class MarkQueue:
    """A mark's place is the number of characters before it, in NFC and without white space."""

    def __init__(self) -> None:
        self._waiting: deque[tuple[int, Mark]] = deque()
        self._taken = 0

    def texts(self, pieces: Iterable[Piece]) -> Iterator[str]:
        """The pieces without their marks, which wait here."""
        before, tail = 0, ""
        for piece in pieces:
            if isinstance(piece, str):
                composed = unicodedata.normalize("NFC", tail + piece)
                before, tail = before + ink(composed) - ink(tail), composed[-_TAIL:]
                yield piece
            else:
                self._waiting.append((before, piece))

    def take(self, sizes: Sequence[int] | Numbers, is_last: bool = False) -> list[tuple[int, Mark]]:
        """The marks among the next tokens, given the `ink` of each. A mark inside a token comes after it."""
        if not self._waiting:
            self._taken += int(sum(sizes))
            return []
        bounds = self._taken + np.concatenate([[0], np.cumsum(sizes)])
        self._taken, due = int(bounds[-1]), []
        while self._waiting and (is_last or self._waiting[0][0] < self._taken):
            due.append(self._waiting.popleft())
        places = np.searchsorted(bounds[:-1], [before for before, _ in due]).tolist()
        return [(place, mark) for place, (_, mark) in zip(places, due, strict=True)]


def pieces_of(chunk: Chunk) -> Iterator[Piece]:
    done = 0
    for offset, mark in chunk.marks:
        yield from (chunk.text[done:offset].decode(), mark)
        done = offset
    yield chunk.text[done:].decode()


def set_apart(kind: str, pieces: Iterable[Piece]) -> Iterator[Piece]:
    """With a blank line at each mark of that kind."""
    for piece in pieces:
        if not isinstance(piece, str) and piece.kind == kind:
            yield "\n\n"
        yield piece
