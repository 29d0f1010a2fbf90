"""Finds the files that a path, folder or glob stands for, and says which may not be opened."""

import glob
import os
import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import IO

from ...database.recognition import held_databases
from ...errors import CollocError
from ...output.results import Results, is_saved_work
from ...output.terminal import counted, hint

COMPRESSIONS = (".gz", ".bz2", ".xz", ".zst")
_SHORT_FOR = {".tgz": ".tar.gz", ".tbz2": ".tar.bz2", ".txz": ".tar.xz"}
# The names of what systems and programs leave in folders. Python's and Java's expressions agree on it.
CLUTTER = r"^(\.|~\$|(_SUCCESS|_metadata|_common_metadata|__MACOSX|Thumbs\.db|[Dd]esktop\.ini)$)"
_DATABASE_PAGE = 4096
_SMALL_FILE = 64 * _DATABASE_PAGE


@dataclass(frozen=True)
class File:
    path: str
    name: str
    # Gets the first piece of the text, and may refuse it. A stream cannot be opened once more for a look.
    check_opening: Callable[[str], None] | None = None
    # Set for a file in an archive, whose path is then only for show.
    open_member: Callable[[], IO[bytes]] | None = None
    # What XML may include, by absolute path: a part to put in its place, or None for a text that is read by itself.
    parts: Mapping[str, "File | None"] = field(default_factory=dict, compare=False)
    # The XML of the corpora that include it, without their texts, from the outermost in.
    corpus_headers: tuple[bytes, ...] = ()

    @property
    def is_on_disk(self) -> bool:
        return self.path != "-" and not self.open_member

    @property
    def label(self) -> str:
        return "standard input" if self.path == "-" else self.path

    @cached_property
    def compression(self) -> str:
        suffix = os.path.splitext(self._spelled_out)[1]
        return suffix if suffix in COMPRESSIONS else ""

    @cached_property
    def extension(self) -> str:
        return os.path.splitext(self._spelled_out.removesuffix(self.compression))[1]

    @cached_property
    def _spelled_out(self) -> str:
        stem, suffix = os.path.splitext(self.path.lower())
        return stem + _SHORT_FOR.get(suffix, suffix)


def find_inputs(paths: Iterable[str]) -> list[File]:
    """The files to read as text. Saved work is never among them, and a result of ours only if there is nothing else."""
    files = [file for path in paths for file in find_files(path) if not is_saved_work(file.path)]
    results = Results()
    ours = {file.path: file for file in files if file.path in results}
    if not ours or not (others := [file for file in files if file.path not in ours]):
        return files
    hint(f"Passed over {counted(len(ours), 'file')} that -o wrote, such as {min(ours)}. To read one, give it alone.")
    return others


def find_files(given: str) -> list[File]:
    if given == "-":
        return [File("-", "stdin")]
    path = os.path.expanduser(given)
    if os.path.isdir(path):
        root, paths = path, list(_walk(path, set()))
    elif os.path.exists(path):
        root, paths = os.path.dirname(path), [path]
    elif matches := sorted(glob.glob(path, recursive=True)):
        root = os.path.dirname(re.split(r"[*?[]", path)[0])
        nested = (_walk(match, set()) if os.path.isdir(match) else [match] for match in matches)
        paths = list(dict.fromkeys(found for group in nested for found in group))
    elif " " in given and os.sep not in given and not os.path.splitext(given)[1][1:].isalnum():
        raise CollocError(f"There is no file {given[:60]!r}. Check the path. In Python, pass strings as texts=.")
    else:
        raise CollocError(f"{given} does not exist. Check the path.")
    if not paths:
        raise CollocError(f"{given} has no files in it. Name a folder that has.")
    return [File(found, printable(found.removeprefix(root).lstrip(os.sep).replace(os.sep, "/"))) for found in paths]


def require_among(named: Iterable[str], paths: Iterable[str]) -> None:
    """A file whose name was mistyped would be read in the encoding of the others."""
    if unknown := {*named} - {""}:
        unknown -= {own for path in paths for file in find_files(path) for own in (file.name, file.path)}
    if unknown:
        raise CollocError(f"--encoding names {min(unknown)!r}, which is none of the files. Check its path.")


def require_not_held(file: File) -> None:
    """Call this before opening a file. database/recognition.py says why."""
    status = os.stat(file.path)
    # Asking costs more than reading a small file, and a database is a whole number of pages.
    if status.st_size < _SMALL_FILE and status.st_size % _DATABASE_PAGE:
        return
    if (status.st_dev, status.st_ino) in held_databases():
        raise CollocError(f"{file.label} is a DuckDB database that is open here, not a file to read. Leave it out.")


def is_clutter(name: str) -> bool:
    return bool(re.match(CLUTTER, name))


def printable(path: str) -> str:
    """File names need not be UTF-8, and stored text must be."""
    return os.fsencode(path).decode(errors="backslashreplace")


def _walk(folder: str, visited: set[str]) -> Iterator[str]:
    real = os.path.realpath(folder)
    if real in visited:
        return
    visited.add(real)
    for entry in sorted(os.scandir(folder), key=lambda entry: entry.name):
        if is_clutter(entry.name):
            continue
        if entry.is_dir():
            yield from _walk(entry.path, visited)
        else:
            yield entry.path
