"""Writes a file whole or not at all."""

import bz2
import gzip
import io
import lzma
import os
import shutil
from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext
from functools import partial
from pathlib import Path
from typing import IO, Any, TextIO

import pyarrow as pa

from ..errors import CollocError
from .scratch import scratch_folder

_PACKERS: dict[str, Callable[[IO[bytes]], Any]] = {
    ".gz": partial(gzip.open, mode="wb", compresslevel=6),
    ".bz2": partial(bz2.open, mode="wb"),
    ".xz": partial(lzma.open, mode="wb"),
    ".zst": partial(pa.CompressedOutputStream, compression="zstd"),
}


def is_packed(path: Path) -> bool:
    return path.suffix.lower() in _PACKERS


@contextmanager
def writing_text(path: Path) -> Iterator[TextIO]:
    """UTF-8, compressed if the name ends so."""
    pack = _PACKERS.get(path.suffix.lower(), nullcontext)
    with (
        replacing(path) as draft,
        draft.open("wb") as file,
        pack(file) as packed,
        io.TextIOWrapper(packed, encoding="utf-8", newline="") as text,
    ):
        yield text


@contextmanager
def replacing(path: str | os.PathLike[str]) -> Iterator[Path]:
    """Yields where to write. That takes the place of `path` only if all goes well."""
    if os.path.exists(path) and not os.path.isfile(path):
        # A device or a pipe has no earlier content to lose.
        yield Path(path)
        return
    target = Path(os.path.realpath(path))
    try:
        if target.exists() and not os.access(target, os.W_OK):
            raise PermissionError(13, os.strerror(13))
        with scratch_folder(target.parent) as folder:
            yield (draft := Path(folder, target.name))
            if target.exists():
                shutil.copymode(target, draft)
            try:
                draft.replace(target)
            except PermissionError as error:
                # Windows replaces no file that is open, as a result often is in Excel or Word.
                raise CollocError(
                    f"{path} cannot be replaced. If another program has it open, close it there. Or use another name."
                ) from error
    except OSError as error:
        error.filename = os.fspath(path)
        raise
