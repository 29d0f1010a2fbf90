"""Copies of the files that were dropped, in a temporary folder until they are ingested or discarded."""

import os
import posixpath
import re
import shutil
import tempfile
import threading
from collections.abc import Callable, Collection, Hashable
from contextlib import ExitStack, suppress
from pathlib import Path
from typing import IO, Any, TypeVar

from ...database.failures import plain_errors
from ...errors import CollocError
from ...output.scratch import scratch_folder
from ...output.terminal import without_hints
from ...readers.inputs.archives import is_archive, unpacked
from ...readers.inputs.decoding import DAMAGE
from ...readers.inputs.files import File, is_clutter

MOST_BYTES, MOST_FILES = 1_000_000_000, 20_000
LIMIT = f"{MOST_BYTES / 1e9:g} GB in {MOST_FILES:,} files"
TOO_MUCH = f"That is over the limit of {LIMIT}. Add it in parts, or use the command `ingest`, which has no limit."
_DEEPEST, _CHUNK_BYTES = 30, 1 << 20

Finding = TypeVar("Finding")


class Upload:
    """`corpus` names the one that they are for. It is empty for a new one."""

    def __init__(self, corpus: str, is_left_over: bool = False) -> None:
        self.corpus, self._cleanup, self._lock = corpus, ExitStack(), threading.Lock()
        # These files were skipped by an earlier ingest, and have the names that they would have got in it.
        self.is_left_over = is_left_over
        self.folder = Path(self._cleanup.enter_context(scratch_folder(None)))
        # By each file's path inside the folder.
        self.sizes: dict[str, int] = {}
        self.findings: dict[Hashable, Any] = {}

    def add(self, name: str, content: IO[bytes]) -> None:
        """What `ingest` passes over in a folder, such as .DS_Store, is not kept."""
        if any(map(is_clutter, parts := _parts_of(name))):
            return
        size, path = content.seek(0, os.SEEK_END), self.folder.joinpath(*parts)
        with self._lock, plain_errors():
            sizes = self.sizes | {name: size}
            if len(sizes) > MOST_FILES or sum(sizes.values()) > MOST_BYTES:
                raise CollocError(TOO_MUCH)
            if path.exists():
                raise CollocError(f"“{name}” is here already. To put another in its place, take it out first.")
            path.parent.mkdir(parents=True, exist_ok=True)
            content.seek(0)
            try:
                with path.open("xb") as copy:
                    shutil.copyfileobj(content, copy)
            except OSError:
                path.unlink(missing_ok=True)
                raise
            self.sizes = sizes
            if is_archive(File(name, "")):
                # One that is broken, or too large to list, is left to `ingest`.
                with suppress(CollocError, *DAMAGE), without_hints():
                    self._unpack(name)

    def found(self, key: Hashable, find: Callable[[], Finding]) -> Finding:
        """What is found out about a file is kept, as the plan is drawn anew after each choice."""
        findings: dict[Hashable, Finding] = self.findings
        if key not in findings:
            findings[key] = find()
        return findings[key]

    def part(self, names: dict[str, str], corpus: str) -> "Upload":
        """Moves some files, under new names, to an upload of their own."""
        rest = Upload(corpus, is_left_over=True)
        for old, new in names.items():
            (rest.folder / new).parent.mkdir(parents=True, exist_ok=True)
            (self.folder / old).rename(rest.folder / new)
            rest.sizes[new] = self.sizes[old]
        return rest

    def take_out(self, name: str) -> None:
        with self._lock:
            if name in self.sizes:
                self.sizes = {other: size for other, size in self.sizes.items() if other != name}
                (self.folder / name).unlink()
                self.findings = {}

    def close(self) -> None:
        self._cleanup.close()
        self.findings = {}

    def _unpack(self, archive: str) -> None:
        """Into a folder of the archive's name, unless it holds one folder."""
        file, others = File(str(self.folder / archive), ""), {**self.sizes}
        del others[archive]
        sizes, room = dict[str, int](), MOST_BYTES - sum(others.values())
        with tempfile.TemporaryDirectory(dir=self.folder, prefix=".") as scratch:
            for member in unpacked(file):
                assert member.open_member
                (path := Path(scratch, *_parts_of(member.name))).parent.mkdir(parents=True, exist_ok=True)
                with member.open_member() as content, path.open("xb") as copy:
                    while room >= 0 and (chunk := content.read(_CHUNK_BYTES)):
                        room -= copy.write(chunk)
                    sizes[member.name] = copy.tell()
                if room < 0 or len(others) + len(sizes) > MOST_FILES:
                    return
            parent, _, stem = re.sub(r"(?i)\.(zip|tar(\.\w+)?|\w+)$", "", archive).rpartition("/")
            inner = common_folder(sizes)
            if not inner or (self.folder / (target := posixpath.join(parent, inner))).exists():
                target = posixpath.join(parent, f"{stem}/")
            if not sizes or (self.folder / target).exists():
                return
            shutil.move(Path(scratch, inner), self.folder / target)
        self.sizes = others | {target + name.removeprefix(inner): size for name, size in sizes.items()}
        os.unlink(file.path)


def _parts_of(name: str) -> list[str]:
    """Those of a path that stays inside its folder. On Windows, a part may start with a drive."""
    parts = name.split("/")
    is_inside = not {"", ".", ".."} & {*parts} and all(part == Path(part).name for part in parts)
    if not is_inside or "\\" in name or "\0" in name or len(parts) > _DEEPEST:
        raise CollocError(f"“{name[:200]}” cannot be the name of a file here. Rename it.")
    return parts


def common_folder(names: Collection[str]) -> str:
    """With its slash, if all are in one."""
    tops = {"".join(name.partition("/")[:2]) for name in names}
    return top if len(tops) == 1 and (top := tops.pop()).endswith("/") else ""
