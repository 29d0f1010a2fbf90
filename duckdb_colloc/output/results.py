"""Tells the files that commands wrote from the user's own, by a hidden list in each folder that they wrote to."""

import hashlib
import os
import re
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

# Each line has a SHA-256 digest, two spaces and a file's name.
_LIST = ".colloc-results"
_IN_SAVED_WORK = re.compile(r"\.work[/\\](?:subcorpora|searches|codings)[/\\][^/\\]+$")
_TABLE = re.compile(r"(?i)\.(?:csv|tsv|xlsx|parquet)$")


class _Listed(NamedTuple):
    names: set[str]
    digests: set[str]


class Results:
    """It reads the list of each folder once."""

    def __init__(self) -> None:
        self._lists: dict[str, _Listed] = {}

    def __contains__(self, path: str) -> bool:
        """A table is still a result when someone has added to it."""
        return (self.has_name(path) and bool(_TABLE.search(path))) or self.is_as_written(path)

    def has_name(self, path: str | Path) -> bool:
        return os.path.basename(path) in self._beside(path).names

    def is_as_written(self, path: str | Path) -> bool:
        """Under any name."""
        digests = self._beside(path).digests
        return bool(digests) and digest_of(path) in digests

    def add(self, path: str | Path) -> None:
        """The result is whole by now, so a list that cannot be written is no failure."""
        if not (digest := digest_of(path)) or (self.has_name(path) and digest in self._beside(path).digests):
            return
        # Other commands may be adding to it at once, and other users may have put a link there.
        with suppress(OSError):
            if not (listed := Path(path).with_name(_LIST)).is_symlink():
                with listed.open("ab") as file:
                    file.write(os.fsencode(f"{digest}  {os.path.basename(path)}\n"))

    def _beside(self, path: str | Path) -> _Listed:
        if (folder := os.path.dirname(path)) not in self._lists:
            lines = []
            with suppress(OSError):
                lines = list(map(os.fsdecode, Path(folder, _LIST).read_bytes().splitlines()))
            self._lists[folder] = _Listed({line[66:] for line in lines}, {line[:64] for line in lines})
        return self._lists[folder]


def is_saved_work(path: str | Path) -> bool:
    return bool(_IN_SAVED_WORK.search(os.path.abspath(path)))


def digest_of(path: str | Path) -> str | None:
    """None for a pipe, or what cannot be read."""
    if os.path.isfile(path):
        with suppress(OSError), open(path, "rb") as file:
            return hashlib.file_digest(file, "sha256").hexdigest()
    return None
