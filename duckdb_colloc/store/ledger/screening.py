"""Reads every file to its end before anything is stored, so that a bad one can be left out whole."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from itertools import count
from typing import Any

import pyarrow as pa

from ...errors import CollocError
from ...output.terminal import hint, progress
from ...readers.inputs.files import File, printable
from ...readers.items import Chunk, Item, MissingExtra, Registry, Unfinished
from ...readers.markup.includes import files_in
from ...readers.prose.splitting import check_chunk
from ...readers.reading import read_file
from ..staging.spool import Spool
from .plan import Step


@dataclass
class _Announcement:
    """A call to the registry, kept for later."""

    method: str
    arguments: tuple[Any, ...]


class Screening:
    """A registry for the readers. It keeps what each file yields on disk, as one part of a spool."""

    def __init__(self, folder: str | None, first_doc_id: int) -> None:
        self._spool: Spool[Item | _Announcement] = Spool(folder)
        self.next_id = first_doc_id
        self._numbers, self._part = count(), 0
        self._parts_of_step: dict[int, list[tuple[str, int]]] = {}

    def screen(self, step: Step) -> None:
        """Fills in the step's `left_out`. If nothing of it is good, its action says so."""
        first_id, parts = self.next_id, []
        try:
            for file in files_in(step.content):
                progress.show(f"Reading {file.label}")
                if self._is_good(file, step):
                    parts.append((file.label, self._part))
        except MissingExtra:
            raise
        except CollocError as error:
            self.next_id, parts, step.left_out = first_id, [], [(step.label, str(error))]
        if step.left_out and not parts:
            step.action = "left out"
        self._parts_of_step[id(step)] = parts

    def replay(self, step: Step, documents: Registry | None) -> Iterator[tuple[str, Iterator[Item]]]:
        """The label and the items of each good file. Without a registry, its documents are there already."""
        return ((label, self._replay(part, documents)) for label, part in self._parts_of_step[id(step)])

    def add(self, name: str, metadata: Mapping[str, str] | None = None) -> int:
        return self._announce(1, "add", name, metadata).start

    def add_rows(self, names: list[str], metadata: pa.Table, is_typed: bool) -> range:
        return self._announce(len(names), "add_rows", names, metadata, is_typed)

    def close(self) -> None:
        self._spool.close()

    def _replay(self, part: int, documents: Registry | None) -> Iterator[Item]:
        for entry in self._spool.read(part):
            if not isinstance(entry, _Announcement):
                yield entry
            elif documents:
                getattr(documents, entry.method)(*entry.arguments)

    def _announce(self, documents: int, method: str, *arguments: Any) -> range:
        self._spool.append(_Announcement(method, arguments), self._part)
        self.next_id += documents
        return range(self.next_id - documents, self.next_id)

    def _is_good(self, file: File, step: Step) -> bool:
        first_id, self._part = self.next_id, next(self._numbers)
        try:
            for item in read_file(file, step.options, self):
                if isinstance(item, Chunk):
                    check_chunk(item)
                self._spool.append(item.finish() if isinstance(item, Unfinished) else item, self._part)
        except MissingExtra:
            raise
        except CollocError as error:
            self.next_id = first_id
            step.left_out.append((printable(file.label), str(error)))
            return False
        return True


def screen_all(steps: list[Step], screening: Screening) -> None:
    for step in steps:
        if step.action in ("added", "replaced"):
            screening.screen(step)
            if step.left_out and step.entry:
                # An archive that is not all there must not pass for unchanged next time.
                step.entry.digest = ""
    problems = [problem for step in steps for _, problem in step.left_out]
    if steps and all(step.action == "left out" for step in steps):
        raise CollocError(f"No file can be read. {problems[0]}")
    for problem in problems:
        hint(f"Left out: {problem}")
