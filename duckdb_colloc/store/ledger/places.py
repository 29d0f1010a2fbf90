"""Where a file is, in a form that may be passed on with the corpus.

A *place* is a trail, a colon and a digest of the file's real path. The trail has a mark of one byte for each folder on
the way. That is too little to read a name from, and enough to find the file again on the disk that has it.
"""

import os
import re
from collections import defaultdict
from collections.abc import Iterable
from contextlib import suppress
from functools import cache, lru_cache
from hashlib import sha256
from string import ascii_uppercase

from ...readers.inputs.files import printable

_MARK = 2

Folder = tuple[str, ...]


def digest_of_path(path: str) -> str:
    return sha256(printable(path).encode()).hexdigest()[:32]


def place_of(real_path: str) -> str:
    return f"{_trail(real_path.rpartition(os.sep)[0])}:{digest_of_path(real_path)}"


def parts_of(path: str) -> Folder:
    return tuple(re.split(r"[/\\]" if os.name == "nt" else "/", path))


class Finder:
    """Follows trails. The way to each of the `near` paths is known, even through a folder that may not be listed."""

    def __init__(self, near: Iterable[str]) -> None:
        self._known: dict[Folder, set[str]] = defaultdict(set, {(): {f"{drive}:" for drive in ascii_uppercase}})
        for parts in map(parts_of, near):
            for depth, name in enumerate(parts):
                self._known[parts[:depth]].add(name)
        self._names, self._folders, self._files = cache(self._list), cache(self._follow), cache(self._at_the_end)

    def find(self, place: str) -> str | None:
        """The real path, if there still is a file. A table's place ends in a slash and its name."""
        trail, _, digest = place.partition("/")[0].partition(":")
        return self._files(trail).get(digest)

    def _at_the_end(self, trail: str) -> dict[str, str]:
        paths = (os.sep.join((*folder, name)) for folder in self._folders(trail) for name in _listing(folder))
        return {digest_of_path(path): path for path in paths}

    def _follow(self, trail: str) -> list[Folder]:
        if not trail:
            return [()]
        before, mark = trail[:-_MARK], trail[-_MARK:]
        return [(*folder, name) for folder in self._folders(before) for name in self._names(folder).get(mark, ())]

    def _list(self, folder: Folder) -> dict[str, list[str]]:
        by_mark = defaultdict(list)
        for name in {*self._known[folder], *_listing(folder)}:
            by_mark[digest_of_path(name)[:_MARK]].append(name)
        return by_mark


def _listing(folder: Folder) -> list[str]:
    with suppress(OSError):
        return os.listdir(os.sep.join((*folder, ""))) if folder else []
    return []


@lru_cache(64)
def _trail(folder: str) -> str:
    return "".join(digest_of_path(name)[:_MARK] for name in parts_of(folder))
