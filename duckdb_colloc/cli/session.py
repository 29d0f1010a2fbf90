"""Opens the corpus that a command names, and shows the command's result."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import click
import pyarrow as pa

from ..analyses.coding.hits import file_and_part, names_a_file
from ..api.corpus import Corpus, connect, for_one_change
from ..api.subset import Subset
from ..database.failures import plain_errors
from ..database.recognition import is_database
from ..errors import CollocError
from ..output.scratch import scratch_folder
from .options import READING, RESOURCES, SUBSETTING, take
from .output import Destination
from .overwriting import require_not_ingested
from .stopping import finish_once_saving

_NAMING_FILES = ("metadata", "stop_words", "gold", "sheet", "dictionary")


@contextmanager
def open_corpus(database: str, options: dict[str, Any], read_only: bool = True) -> Iterator[Corpus]:
    """The corpus must exist already, and the command's -o must not be one of its inputs."""
    if database != ":memory:" and not Path(database).expanduser().exists():
        raise CollocError(f"{database} does not exist. Check the path, or make a corpus with `ingest`.")
    resources, reads = take(options, *RESOURCES), read_only and database != ":memory:"
    with connect(database, True, **resources) if reads else for_one_change(database, **resources) as corpus:
        if (output := click.get_current_context().params.get("output")) not in (None, "-"):
            require_not_ingested(Path(str(output)).expanduser(), corpus)
        if corpus._was_upgraded:
            # Whatever the command writes is saved with the upgrade, at its end.
            finish_once_saving()
        yield corpus


def is_one_corpus(inputs: Sequence[str]) -> bool:
    return len(inputs) == 1 and (inputs[0].lower().endswith((".duckdb", ".db")) or is_database(inputs[0]))


@contextmanager
def corpus_or_texts(inputs: Sequence[str], options: dict[str, Any]) -> Iterator[Subset]:
    reading = take(options, *READING)
    if is_one_corpus(inputs):
        if given := [name for name, value in reading.items() if value]:
            raise CollocError(f"--{given[0].replace('_', '-')} is for text files, not a corpus. For output, use --to.")
        with open_corpus(inputs[0], options) as corpus:
            yield corpus
        return
    with (
        plain_errors(),
        scratch_folder(options["spill_folder"]) as folder,
        connect(Path(folder, "corpus.duckdb"), **take(options, *RESOURCES)) as corpus,
    ):
        corpus._is_for_one_question = True
        corpus.sql("SET fsync_mode = 'NONE'")
        corpus.ingest(*inputs, **reading)
        # Any condition makes an analysis count the tokens. Counts without text have none, and are stored.
        yield corpus.subset("TRUE") if len(corpus.sql("FROM _tokens LIMIT 1")) else corpus


def destination(
    options: dict[str, Any], inputs: Sequence[str] = (), corpus: Sequence[str] | None = None
) -> Destination:
    return Destination(options.pop("to"), options.pop("output"), [*inputs, *files_among(options)], corpus)


def files_among(options: dict[str, Any]) -> list[str]:
    queries = [options.get("query"), options.get("search"), *options.get("queries", ())]
    named = [file_and_part(str(query))[0] for query in queries if names_a_file(query)]
    return [*named, *(options[name] for name in _NAMING_FILES if isinstance(options.get(name), str))]


def show(
    database: str,
    options: dict[str, Any],
    read: Callable[[Subset], pa.Table],
    read_only: bool = True,
) -> None:
    """Takes the shared options out of `options`, so `read` finds the command's own there."""
    place = destination(options, [database])
    with open_corpus(database, options, read_only) as corpus:
        table = read(corpus.subset(**take(options, *SUBSETTING)))
    place.write(table)
