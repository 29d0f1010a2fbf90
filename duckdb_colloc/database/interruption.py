"""Lets a command learn how far a change has got, so that it can tell the truth when it is stopped."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar


class Watcher:
    def committing(self) -> None:
        """Called at the last moment when a transaction can be undone. An exception undoes it."""

    def wrote(self) -> None:
        """Called, in another thread, when a statement of the user's that writes has run to its end."""


_NOBODY = Watcher()
watcher: ContextVar[Watcher] = ContextVar("watcher", default=_NOBODY)


@contextmanager
def plain_interrupts() -> Iterator[None]:
    """DuckDB answers Ctrl-C in the main thread with a RuntimeError, which callers would take for a fault."""
    try:
        yield
    except RuntimeError as error:
        if str(error) != "Query interrupted":
            raise
        raise KeyboardInterrupt from None
