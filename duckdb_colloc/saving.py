"""Writes a file whole or not at all."""

import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory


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
        with TemporaryDirectory(prefix=".colloc-", dir=target.parent) as folder:
            yield (draft := Path(folder, target.name))
            if target.exists():
                shutil.copymode(target, draft)
            draft.replace(target)
    except OSError as error:
        error.filename = os.fspath(path)
        raise
