"""Answers questions in the background, and remembers the answers. Each state of a corpus has its own."""

import logging
import secrets
import threading
import time
from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager, ExitStack

from ...api.corpus import Corpus
from ...errors import CollocError
from ...output.terminal import listener
from .kept_hits import Shelf
from .questions import Answer, Question

_MOST_BYTES, _MOST_ANSWERS = 256_000_000, 1000
# A page that is open asks for progress several times a second.
_ABANDONED_SECONDS = 20
# A failure is kept until its page has shown it, and no longer: memory or disk may be free next time.
_FAILURE_SECONDS = 5


class _Cancelled(BaseException):
    """Raised where the engine reports progress, which makes it interrupt the query."""


class Job:
    def __init__(self, work: Callable[[], Answer]) -> None:
        self.name = secrets.token_hex(8)
        self.label = "Working"
        self.hints: list[str] = []
        self.answer: Answer | None = None
        self.failure: str | None = None
        self.is_cancelled = self._is_unwinding = False
        self.wanted_at = time.monotonic()
        self.done = threading.Event()
        threading.Thread(target=self._run, args=(work,), daemon=True).start()

    @property
    def is_spent(self) -> bool:
        is_stale = self.failure is not None and time.monotonic() - self.wanted_at > _FAILURE_SECONDS
        return self.answer is None and (self.is_cancelled or is_stale)

    def cancel(self) -> None:
        if not self.done.is_set():
            self.is_cancelled = True

    def hint(self, message: str) -> None:
        self.hints.append(message)

    def progress(self, label: str) -> None:
        self.label = label
        if time.monotonic() - self.wanted_at > _ABANDONED_SECONDS:
            self.cancel()
        # The statements that clean up must run to their end.
        if self.is_cancelled and not self._is_unwinding:
            self._is_unwinding = True
            raise _Cancelled

    def _run(self, work: Callable[[], Answer]) -> None:
        listener.set(self)
        failure = None
        try:
            self.answer = work()
        except _Cancelled:
            failure = "This was cancelled. Reload the page to run it again."
        except CollocError as error:
            failure = str(error)
        except Exception:
            logging.getLogger("duckdb_colloc").exception("An analysis failed.")
            failure = "Something went wrong in the explorer. The terminal that runs it has the details."
        self.failure = failure
        self.done.set()


def wait_for(jobs: Sequence[Job], seconds: float) -> None:
    """Until all are done, or the time is up. Meanwhile none counts as abandoned."""
    deadline = time.monotonic() + seconds
    while True:
        for job in jobs:
            job.wanted_at = time.monotonic()
        running = next((job for job in jobs if not job.done.is_set()), None)
        if running is None or time.monotonic() >= deadline:
            return
        running.done.wait(min(deadline - time.monotonic(), 1))


class Jobs:
    """Each job has a thread and a connection of its own, so that a slow one holds up no other."""

    def __init__(
        self, borrow: Callable[[], AbstractContextManager[Corpus]], stamps: Callable[[list[str]], object]
    ) -> None:
        """`stamps` tells the states of some codings or dictionaries apart."""
        self._borrow, self._stamps, self._shelf, self._lock = borrow, stamps, Shelf(), threading.Lock()
        # The one that was asked for longest ago comes first.
        self._jobs: dict[tuple[Question, object], Job] = {}

    def ask(self, question: Question) -> Job:
        key = (question, self._stamps(question.saved_work))
        with self._lock:
            job = self._jobs.pop(key, None)
            if job is None or job.is_spent:
                self._forget_the_oldest()
                job = self._started(question)
            self._jobs[key] = job
            return job

    def named(self, name: str) -> Job | None:
        with self._lock:
            return next((job for job in self._jobs.values() if job.name == name), None)

    def cancel_all(self) -> None:
        with self._lock:
            for job in self._jobs.values():
                job.cancel()

    def _started(self, question: Question) -> Job:
        # Borrowed while the asker still has it, so that it cannot change before the job begins.
        loan = ExitStack()
        corpus = loan.enter_context(self._borrow())

        def answer() -> Answer:
            with loan:
                return question.answered_by(corpus, self._shelf)

        return Job(answer)

    def _forget_the_oldest(self) -> None:
        size = 0
        for age, (key, job) in enumerate(reversed(list(self._jobs.items()))):
            size += job.answer.table.get_total_buffer_size() if job.answer else 0
            if job.done.is_set() and (size > _MOST_BYTES or age >= _MOST_ANSWERS):
                del self._jobs[key]
