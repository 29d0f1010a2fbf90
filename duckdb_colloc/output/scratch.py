"""Temporary folders, and what a killed process leaves of them and of DuckDB's spill files."""

import os
import re
import shutil
import sys
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

_PREFIX = ".colloc-scratch-"
_SPILL_FILE = re.compile(r"duckdb_temp_(\d{1,9})_\d+_.+")


@contextmanager
def scratch_folder(parent: str | os.PathLike[str] | None, at: Path | None = None) -> Iterator[str]:
    """It is locked for as long as it is in use, so the next one in `parent` can tell that it was abandoned.

    `at` is a `scratch_path` for it, in place of a new name.
    """
    sweep(parent or tempfile.gettempdir())
    # On Windows, a virus scanner may still have a file open, and that must not fail what is already saved.
    temporary = tempfile.TemporaryDirectory(prefix=_PREFIX, dir=parent, ignore_cleanup_errors=True)
    with ExitStack() as lock, temporary as folder:
        with suppress(OSError):
            lock.enter_context(_locked(folder))
        if at:
            os.rename(folder, at)
        try:
            yield str(at or folder)
        finally:
            if at:
                os.rename(at, folder)


def scratch_path(parent: Path, name: str) -> Path:
    return parent / f"{_PREFIX}{name}"


def is_scratch(path: str) -> bool:
    return _PREFIX in path


def sweep(folder: str | os.PathLike[str]) -> bool:
    """Delete what processes that have ended left there. Returns whether there was any."""
    found = False
    with suppress(OSError):
        for name in os.listdir(folder):
            with suppress(OSError):
                # DuckDB goes by the same rule, but only when it next spills.
                if (spilled := _SPILL_FILE.fullmatch(name)) and _has_ended(int(spilled[1])):
                    Path(folder, name).unlink()
                    found = True
                # An empty one may be about to be locked.
                elif name.startswith(_PREFIX) and os.listdir(path := Path(folder, name)):
                    with _locked(path):
                        shutil.rmtree(path)
                    found = True
    return found


@contextmanager
def _locked(folder: str | Path) -> Iterator[None]:
    # On Windows this fails, so nothing is swept there.
    descriptor = os.open(folder, os.O_RDONLY)
    try:
        import fcntl

        fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
        yield
    finally:
        os.close(descriptor)


def _has_ended(process: int) -> bool:
    # On Windows, signal 0 is Ctrl-C.
    if sys.platform != "win32":
        try:
            os.kill(process, 0)
        except ProcessLookupError:
            return True
    return False
