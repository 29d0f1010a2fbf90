"""Stops a command at a signal, unless its change is being saved, and says which it was."""

import atexit
import signal
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager

from ..database.interruption import Watcher, watcher

_SIGNALS = [getattr(signal, name) for name in ("SIGINT", "SIGTERM", "SIGHUP", "SIGBREAK") if hasattr(signal, name)]


class _Stopped(BaseException):
    """A signal, raised so that the corpus closes and takes its spill folder with it."""


class Stop(Watcher):
    """Libraries turn what a signal raises into errors of their own, so `received` is what counts."""

    def __init__(self) -> None:
        self.received: int | None = None
        self.ends_with_commit = self.is_too_late = self._has_written = False

    @property
    def message(self) -> str:
        verb = "Interrupted" if self.received == signal.SIGINT else "Stopped"
        if self._has_written:
            return f"{verb}. What the SQL had committed by then is saved, and any other change is not."
        return f"{verb}. Unfinished changes were undone."

    def committing(self) -> None:
        if self.received:
            raise _Stopped
        self.is_too_late = self.ends_with_commit

    def wrote(self) -> None:
        self._has_written = not self.ends_with_commit

    def handle(self, number: int, _frame: object) -> None:
        if not self.is_too_late:
            self.received = number
            raise KeyboardInterrupt if number == signal.SIGINT else _Stopped


@contextmanager
def watching() -> Iterator[Stop]:
    stop = Stop()
    with ExitStack() as restore:
        restore.callback(watcher.reset, watcher.set(stop))
        for number in _SIGNALS:
            # Under nohup, a hangup stays ignored.
            if signal.getsignal(number) in (signal.SIG_DFL, signal.default_int_handler):
                restore.callback(signal.signal, number, signal.signal(number, stop.handle))
                # While Python exits, the status is settled.
                atexit.register(signal.signal, number, signal.SIG_IGN)
        yield stop


def finish_once_saving() -> None:
    """For a command that is one change: when its commit has begun, it runs to its end and succeeds."""
    if isinstance(stop := watcher.get(), Stop):
        stop.ends_with_commit = True
