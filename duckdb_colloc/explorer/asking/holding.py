"""Has a corpus file open only while it is read, so that other processes can write to it in between."""

import threading
import time
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, ExitStack, contextmanager
from typing import NamedTuple

from ...analyses.core.work import Work
from ...api.corpus import Corpus
from ...database.opening import Locked
from ...database.recognition import state_of
from .facts import Facts, facts_of
from .jobs import Jobs

_IDLE_SECONDS = 2
# After so long it lets go at the first chance, and stays away until a writer that waits has tried again.
_TURN_SECONDS, _PAUSE_SECONDS = 4, 0.15


class Edition(NamedTuple):
    """One state of the file, with all that was learnt of it."""

    stamp: object
    facts: Facts
    jobs: Jobs


class HeldCorpus:
    """Commands name it as it was `given`, as they may be passed on. A temporary one is `made_of` some text, and its
    work is kept as if it were at `home`."""

    def __init__(
        self,
        path: str,
        opener: Callable[[], AbstractContextManager[Corpus]],
        made_of: str | None = None,
        home: str | None = None,
        given: str | None = None,
    ) -> None:
        self.path, self._opener, self._made_of, self._given = path, opener, made_of, given or path
        self.work = Work.beside(home or path, is_confined=True)
        self.edition: Edition | None = None
        self._changed, self._closing = threading.Condition(), ExitStack()
        self._corpus: Corpus | None = None
        self._stamp: object = None
        # It keeps the converted copy of an older file from one opening to the next.
        self._copies: object = None
        self._readers, self._is_given_up = 0, False
        self._opened_at = self._away_until = 0.0
        self._timer: threading.Timer | None = None

    @contextmanager
    def reading(self) -> Iterator[Edition]:
        """The file stays as it is meanwhile, and until each job that was asked has ended."""
        with self._lent() as corpus:
            with self._changed:
                if not self.edition or self.edition.stamp != self._stamp:
                    facts = facts_of(corpus, self._given, self.work, self._made_of, self._lent)
                    self.edition = Edition(self._stamp, facts, Jobs(self._lent, self._stamps))
                edition = self.edition
            yield edition

    @contextmanager
    def given_up(self) -> Iterator[None]:
        """For this process to write."""
        try:
            self.close()
            yield
        finally:
            self._is_given_up = False

    def close(self) -> None:
        with self._changed:
            self._is_given_up = True
        if self.edition:
            self.edition.jobs.cancel_all()
        with self._changed:
            self._changed.wait_for(lambda: not self._readers)
            self._let_go()
            self._copies = None

    @contextmanager
    def _lent(self) -> Iterator[Corpus]:
        with self._changed:
            if self._is_given_up:
                raise Locked(f"{self.path} is being changed.")
            # A lock does not keep another file from being moved into its place.
            while not self._corpus or not (self._readers or self._stamp == state_of(self.path)):
                self._open()
            corpus, self._readers = self._corpus, self._readers + 1
        try:
            yield corpus
        finally:
            with self._changed:
                self._readers -= 1
                self._changed.notify_all()
                self._plan_to_let_go()

    def _stamps(self, names: list[str]) -> object:
        files = [self.work.path("coding", name, ".csv") for name in names if name in self.work.names("coding")]
        files += [self.work.path("dictionary", name) for name in names if name in self.work.names("dictionary")]
        return tuple(state_of(str(file)) for file in files)

    def _open(self) -> None:
        self._let_go()
        time.sleep(max(self._away_until - time.monotonic(), 0))
        self._stamp = state_of(self.path)
        self._corpus, self._opened_at = self._closing.enter_context(self._opener()), time.monotonic()
        self._corpus._work, self._copies = self.work, set(self._corpus._copies)

    def _plan_to_let_go(self) -> None:
        if self._timer:
            self._timer.cancel()
        if not self._readers and time.monotonic() - self._opened_at > _TURN_SECONDS:
            self._let_go()
            self._away_until = time.monotonic() + _PAUSE_SECONDS
        elif not self._readers:
            self._timer = threading.Timer(_IDLE_SECONDS, self._let_go)
            self._timer.daemon = True
            self._timer.start()

    def _let_go(self) -> None:
        with self._changed:
            if not self._readers:
                self._corpus = None
                self._closing.close()
