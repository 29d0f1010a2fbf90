"""What -o may not take the place of."""

import os
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from ..analyses.coding.sheets import holds_codes, other_headings
from ..api.corpus import Corpus
from ..database.recognition import identity, is_database
from ..errors import CollocError
from ..output.results import Results, digest_of, is_saved_work
from ..readers.formats import FORMATS, format_of
from ..readers.inputs.files import File, find_files, printable
from ..readers.items import Options

_INGESTED = "SELECT 1 FROM history WHERE digest = $digest OR parse_filename(input) = $name LIMIT 1"


def require_apart(output: Path, inputs: Iterable[str]) -> None:
    """An input of the command may be a folder or a glob. One that is missing is reported when it is read."""
    if not output.is_file():
        return
    paths, results = list[str](), Results()
    for given in inputs:
        with suppress(CollocError):
            files = find_files(given)
            paths += [file.path for file in files if len(files) == 1 or not results.is_as_written(file.path)]
    if is_database(output) or any(os.path.isfile(path) and identity(output) == identity(path) for path in paths):
        raise _lost(output, "is a corpus or an input")
    if is_saved_work(output):
        raise _lost(output, "is saved work")
    if (results.has_name(output) and not results.is_as_written(output)) or holds_codes(output):
        raise _lost(output, "has codes or other changes of yours")


def require_no_other_columns(output: Path, columns: Iterable[str]) -> None:
    """A result that was moved is in no list, so only its columns tell that someone has added to it."""
    is_table = output.is_file() and FORMATS[format_of(File(str(output), ""), Options())].is_table
    if is_table and not Results().is_as_written(output) and (others := other_headings(output, columns)):
        raise _lost(output, f"has a column {others[0]!r} that this result lacks")


def require_not_ingested(output: Path, corpus: Corpus) -> None:
    """An input is known by its content or, as it may have been edited since, by its name."""
    if output.is_file() and output.stat().st_size:
        name = "" if Results().is_as_written(output) else printable(output.resolve().name)
        if len(corpus.sql(_INGESTED, digest=digest_of(output), name=name)):
            raise _lost(output, "is an input of the corpus")


def _lost(output: Path, why: str) -> CollocError:
    return CollocError(f"{output} {why}, and would be lost. Write to another file.")
