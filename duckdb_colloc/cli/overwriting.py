"""What -o may not take the place of."""

import os
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from ..analyses.coding.sheets import holds_judgments
from ..api.corpus import Corpus
from ..database.recognition import is_database
from ..errors import CollocError
from ..output.results import Results, digest_of, is_saved_work
from ..readers.inputs.files import find_files, printable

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
    if is_database(output) or any(os.path.isfile(path) and output.samefile(path) for path in paths):
        raise _lost(output, "is a corpus or an input")
    if is_saved_work(output):
        raise _lost(output, "is saved work")
    if holds_judgments(output, is_edited=results.has_name(output) and not results.is_as_written(output)):
        raise _lost(output, "has codes or other changes of yours")


def require_not_ingested(output: Path, corpus: Corpus) -> None:
    """An input is known by its content or, as it may have been edited since, by its name."""
    if output.is_file() and output.stat().st_size:
        name = "" if Results().is_as_written(output) else printable(output.resolve().name)
        if len(corpus.sql(_INGESTED, digest=digest_of(output), name=name)):
            raise _lost(output, "is an input of the corpus")


def _lost(output: Path, why: str) -> CollocError:
    return CollocError(f"{output} {why}, and would be lost. Write to another file.")
