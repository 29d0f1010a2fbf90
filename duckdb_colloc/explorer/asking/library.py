"""The corpora that an explorer shows: one, or those of a folder."""

import os
import threading
from collections.abc import Callable
from contextlib import AbstractContextManager
from functools import partial
from pathlib import Path
from typing import Any

from ...api.corpus import Corpus, connect, for_one_change
from ...errors import CollocError
from .holding import HeldCorpus
from .jobs import Job

EXTENSION = ".duckdb"


class Library:
    """An address names a corpus of the folder by its file's stem, and the only one by nothing."""

    def __init__(self, resources: dict[str, Any], folder: Path | None, only: HeldCorpus | None = None) -> None:
        """`resources` has arguments for `connect`."""
        self.opener: Callable[..., Corpus] = partial(connect, **resources)
        self.changer: Callable[..., AbstractContextManager[Corpus]] = partial(for_one_change, **resources)
        self.folder, self._given = folder and folder.resolve(), str(folder)
        self._held, self._lock = {"": only} if only else {}, threading.Lock()

    def files(self) -> dict[str, Path]:
        found = self.folder.glob(f"[!.]*{EXTENSION}") if self.folder else ()
        return {path.stem: path for path in sorted(found, key=lambda path: path.name.casefold()) if path.is_file()}

    def named(self, name: str) -> HeldCorpus:
        with self._lock:
            if not self.folder:
                return self._held[""]
            if not (path := self.files().get(name)):
                raise CollocError(f"The folder has no corpus “{name}”. It may have been moved or renamed.")
            held = HeldCorpus(str(path), partial(self.opener, path, True), given=os.path.join(self._given, path.name))
            return self._held.setdefault(name, held)

    def job(self, name: str) -> Job | None:
        editions = [held.edition for held in list(self._held.values()) if held.edition]
        return next(filter(None, (edition.jobs.named(name) for edition in editions)), None)

    def close(self) -> None:
        for held in list(self._held.values()):
            held.close()
