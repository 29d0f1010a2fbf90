"""Turns the errors of DuckDB and of the system into CollocError, with the cause and the remedy."""

import errno
import os
import re
from collections.abc import Iterator
from contextlib import contextmanager

import duckdb

from ..errors import CollocError
from .interruption import plain_interrupts

# Windows has its own words for a full disk, and none for a quota.
_NO_ROOM = [os.strerror(errno.ENOSPC), os.strerror(errno.EFBIG)]
_NO_ROOM += ["There is not enough space on the disk" if os.name == "nt" else os.strerror(errno.EDQUOT)]
_DAMAGE = re.compile(r"Could not read (?:enough|all) bytes|Corrupt database file|not a valid DuckDB database file")
_RECURSION = re.compile(r'recursively expand table macro "?(\w+)')
_DEPENDENT = re.compile(r'"([^"\n]+)" depends on')
_EXTENSION = re.compile(
    r"install the required extension '(\w+)|exists in the (\w+) extension|first using \"INSTALL (\w+)"
)
# POSIX's wording, and Windows'. There the system's own sentence is in the user's language, and may be all there is.
_LOCK = re.compile(r"Conflicting lock is held|File is already open in|being used by another process")
_HOLDER = re.compile(r"(?:lock is held|already open) in\s+(.*?PID \d+\)?(?: by user [^\s.]+)?)")
_FILE_NAME = re.compile(r'file "([^"]+)"')


@contextmanager
def plain_errors() -> Iterator[None]:
    try:
        with plain_interrupts():
            yield
    except duckdb.Error as error:
        raise CollocError(_explained(error)) from error
    except OSError as error:
        if error.strerror in _NO_ROOM:
            raise CollocError(no_room(error.filename or "a file", error.strerror)) from error
        place = error.filename or "A file could not be read or written"
        raise CollocError(f"{place}: {error.strerror or error}.") from error


def was_committed(error: BaseException | None) -> bool:
    """A large commit also moves DuckDB's log into the file, and reports it as an error if only that part fails."""
    return isinstance(error, duckdb.Error) and "COMMIT succeeded" in str(error)


def lack_of_room(message: str) -> str | None:
    return next((cause for cause in _NO_ROOM if cause in message), None)


def lock_on(file: object, error: duckdb.Error) -> str | None:
    """The message, if another process has the file."""
    if not (isinstance(error, duckdb.IOException) and _LOCK.search(str(error))):
        return None
    holder = found[1] if (found := _HOLDER.search(str(error))) else "another program"
    return f"{file} is locked by {holder}. Close it there, or wait for it to finish."


def _explained(error: duckdb.Error) -> str:
    message = re.split(r"\n\s*(?:LINE \d+:|Candidate (?:functions|macros):|Did you mean .pg_)", str(error))[0]
    file = named[1] if (named := _FILE_NAME.search(message)) else "the corpus file"
    if was_committed(error):
        reason = lack_of_room(message) or "the file could not be written"
        return (
            f"The change is saved, but part of it is in the .wal file beside the database ({reason}). "
            "Keep the two together, free some space, and open it again for writing."
        )
    if locked := lock_on(file, error):
        return locked
    if needed := _EXTENSION.search(message):
        name = needed[needed.lastindex or 0]
        return (
            f"That needs DuckDB's extension {name}, and nothing is downloaded unasked. "
            f"To download and use it, run the SQL `INSTALL {name}; LOAD {name}` first."
        )
    if isinstance(error, duckdb.OutOfMemoryException):
        if "max_temp_directory_size" in message:
            return no_room("to the spill folder", "it is full")
        return "DuckDB ran out of memory. Raise --memory-limit, or lower --threads."
    if isinstance(error, duckdb.OperationalError | duckdb.FatalException):
        if cause := lack_of_room(message):
            return no_room(file, cause)
        if _DAMAGE.search(message):
            return f"Part of {file} is missing or damaged, as after a copy that was cut short. Copy it again."
    if isinstance(error, duckdb.DependencyException) and (users := _DEPENDENT.findall(message)):
        return f"{', '.join(dict.fromkeys(users))} would lose what it depends on. Drop or change that first."
    if isinstance(error, duckdb.BinderException) and (macro := _RECURSION.search(message)):
        return (
            f"DuckDB cannot run {macro[1]} on a view that calls {macro[1]}. "
            "Pass the view through a CTE: WITH mine AS (FROM the_view)."
        )
    return " ".join(message.removeprefix("Invalid Input Error: ").split())


def no_room(place: str, cause: str) -> str:
    return f"There is no room on the disk to write {place} ({cause}). Free some space, or use another disk."
