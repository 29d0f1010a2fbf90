"""Messages and progress: on stderr, or to whoever listens to the thread that does the work."""

import re
import shutil
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Protocol

from ..door import worded

_INVISIBLE = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")
_QUIET_SECONDS = 0.5


class Listener(Protocol):
    def hint(self, message: str) -> None: ...

    def progress(self, label: str) -> None:
        """Called ten times a second while a query runs. An exception stops the query."""


listener: ContextVar[Listener | None] = ContextVar("listener", default=None)
_is_quiet = ContextVar("is_quiet", default=False)


def escaped(text: str) -> str:
    """Text that cannot move the cursor, change colours or reorder the line."""
    return _INVISIBLE.sub(lambda match: match[0].encode("unicode_escape").decode(), text)


def cell_width(text: str) -> int:
    """Of escaped text, in which each ASCII character fills one cell."""
    if text.isascii():
        return len(text)
    from wcwidth import wcswidth

    return int(wcswidth(text)) if escaped(text) == text else cell_width(escaped(text))


def cut_to(text: str, width: int) -> str:
    """With an ellipsis, if it is wider."""
    if cell_width(text) <= width:
        return text
    text = text[: 4 * width]
    while cell_width(text) >= width:
        text = text[:-1]
    return f"{text.rstrip()}…"


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def hint(message: str) -> None:
    import logging

    if _is_quiet.get():
        return
    if listening := listener.get():
        listening.hint(message)
        return
    progress.clear()
    logging.getLogger("duckdb_colloc").warning("%s", escaped(worded(message)))


@contextmanager
def without_hints() -> Iterator[None]:
    """For a trial of what will be done again."""
    token = _is_quiet.set(True)
    try:
        yield
    finally:
        _is_quiet.reset(token)


class _Progress:
    """One line that rewrites itself, on a terminal only, once work has gone on for a moment."""

    def __init__(self) -> None:
        self._next_draw: float | None = None
        # It is rubbed out with spaces, as an older Windows console knows no escape codes.
        self._drawn = 0

    def show(self, label: str) -> None:
        if listening := listener.get():
            listening.progress(label)
            return
        now = time.monotonic()
        if self._next_draw is None:
            self._next_draw = now + _QUIET_SECONDS
        if now >= self._next_draw and sys.stderr.isatty():
            line = escaped(label)[: shutil.get_terminal_size().columns - 1]
            print(f"\r{' ' * self._drawn}\r{line}", end="", file=sys.stderr, flush=True)
            self._next_draw, self._drawn = now + 0.1, cell_width(line)

    def clear(self) -> None:
        if self._drawn:
            print(f"\r{' ' * self._drawn}\r", end="", file=sys.stderr, flush=True)
        self._next_draw, self._drawn = None, 0


progress = _Progress()
