"""What a user keeps of a corpus: plain files in a folder beside it, each written whole."""

import json
import os
import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Literal

from ...database.failures import plain_errors
from ...errors import CollocError, unknown_name
from ...output.saving import writing_text

Kind = Literal["subcorpus", "view", "coding", "dictionary"]

SAVED = "saved:"
# The first views that could be saved were searches.
_FOLDERS = {"subcorpus": "subcorpora", "view": "searches", "coding": "codings", "dictionary": "dictionaries"}
_LONGEST_NAME = 60
_LONGEST_WAIT = 30
# What Windows refuses, and the sign that picks a code of a sheet.
_UNFIT = re.compile(r'(?i)[\x00-\x1f\x7f\ud800-\udfff/\\:*?"<>|#]|^[. ]|[. ]$|^(con|prn|aux|nul|com\d|lpt\d)(\.|$)')


@dataclass(frozen=True)
class Work:
    """A corpus in memory has no `folder`. The explorer's `is_confined` to it, as its queries come from a browser."""

    folder: Path | None
    is_confined: bool = False

    @classmethod
    def beside(cls, corpus: str | os.PathLike[str] | None, is_confined: bool = False) -> "Work":
        """For a link to a corpus it is beside the link, whose folder may be writable."""
        return cls(Path(f"{os.path.abspath(os.path.expanduser(corpus))}.work") if corpus else None, is_confined)

    @property
    def corpus(self) -> Path | None:
        return self.folder.with_suffix("") if self.folder else None

    @contextmanager
    def changing(self) -> Iterator[None]:
        """One change at a time, among all threads and processes."""
        from filelock import FileLock, Timeout

        with plain_errors():
            try:
                with FileLock(self._required_folder / ".lock", timeout=_LONGEST_WAIT):
                    yield
            except Timeout as error:
                raise CollocError(f"Another explorer is changing {self.folder}. Try again, or stop it.") from error

    def names(self, kind: Kind) -> list[str]:
        files = (self.folder / _FOLDERS[kind]).glob("[!.]*.json") if self.folder else ()
        return sorted((file.stem for file in files), key=str.casefold)

    def path(self, kind: Kind, name: str, extension: str = ".json") -> Path:
        return self._required_folder / _FOLDERS[kind] / f"{require_name(name)}{extension}"

    def read(self, kind: Kind, name: str) -> dict[str, Any]:
        if name not in (names := self.names(kind)):
            nothing = CollocError(f"There is no saved {kind} {name!r}, nor any other. Save one in the explorer.")
            raise unknown_name(f"saved {kind}", name, names) if names else nothing
        try:
            return {**json.loads(self.path(kind, name).read_text(encoding="utf-8-sig"))}
        except (OSError, TypeError, ValueError) as error:
            raise CollocError(f"{self.path(kind, name)} is no JSON object ({error}). Mend it, or delete it.") from error

    def write(self, kind: Kind, name: str, content: dict[str, Any]) -> None:
        self.path(kind, name).parent.mkdir(parents=True, exist_ok=True)
        with writing_text(self.path(kind, name)) as file:
            file.write(json.dumps(content, ensure_ascii=False, indent=2) + "\n")

    def condition(self, where: str) -> str:
        """What `saved:NAME` stands for. Any other condition is itself."""
        if not (isinstance(where, str) and where.startswith(SAVED)):
            return where
        name = where.removeprefix(SAVED).strip()
        if not isinstance(condition := self.read("subcorpus", name).get("where"), str):
            raise CollocError(f'{self.path("subcorpus", name)} has no "where". Give it an SQL condition there.')
        return condition

    def sheet(self, given: str) -> str:
        """The file of the coding that has this name, or else the path itself."""
        if given in self.names("coding") or self.is_confined or not os.path.splitext(given)[1]:
            self.read("coding", given)
            return str(self.path("coding", given, ".csv"))
        return os.path.expanduser(given)

    @property
    def _required_folder(self) -> Path:
        if not self.folder:
            raise CollocError("A corpus in memory has no folder for saved work. Connect to a file.")
        return self.folder


def require_name(name: str) -> str:
    """Such a name is that of one file on any system, and leads to no other folder."""
    if not name or len(name) > _LONGEST_NAME or _UNFIT.search(name):
        raise CollocError(
            f'{name[:80]!r} cannot be a name. Give 1 to {_LONGEST_NAME} characters, with none of / \\ : * ? " < > | # '
            "and no dot at either end."
        )
    return name
