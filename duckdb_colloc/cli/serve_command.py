"""The command that opens the explorer."""

import os
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from functools import partial
from importlib.util import find_spec
from pathlib import Path
from typing import Any

import click

from ..errors import CollocError
from . import options as shared

# A page sits out a short write, and says so only of a long one.
_LEAST_WAIT = 2


@click.command()
@click.argument("inputs", metavar="[DB | INPUT...]", nargs=-1)
@click.option(
    "--port", type=click.IntRange(0, 65535), metavar="N", help="0 for any free one.  [default: 8642, if it is free]"
)
@click.option("--no-browser", is_flag=True, help="Only print the address.")
@click.option(
    "--corpora",
    type=click.Path(exists=True, file_okay=False, path_type=Path),
    metavar="FOLDER",
    help="List this folder's corpora, and make or change them in the browser.",
)
@shared.reading
@shared.resources
def serve(inputs: tuple[str, ...], port: int | None, no_browser: bool, corpora: Path | None, **options: Any) -> None:
    """Explore a corpus file, text files or the demo's text in the browser."""
    require_explorer()
    from ..api.corpus import connect
    from ..explorer.asking.holding import HeldCorpus
    from ..explorer.asking.library import Library
    from ..explorer.web import server

    reading = shared.take(options, *shared.READING)
    if corpora and (inputs or any(reading.values())):
        raise CollocError("--corpora takes no corpus, text or way of reading. Those are chosen in the browser.")
    options["wait"] = max(options["wait"], _LEAST_WAIT)
    opener = partial(connect, **options)
    # A port that is taken should be known before a long ingest.
    with server.listening(port) as listener, ExitStack() as cleanup:
        if corpora:
            library = Library(options, corpora)
        else:
            path, title = cleanup.enter_context(_corpus_file(inputs, reading, options))
            home = str(_folder_of(inputs) / "duckdb-colloc") if title else None
            library = Library(options, None, HeldCorpus(path, partial(opener, path, True), title, home))
        server.serve(library, listener, opens_browser=not no_browser)


def require_explorer() -> None:
    if not (find_spec("flask") and find_spec("waitress")):
        raise CollocError('The explorer needs Flask and waitress. Run `pip install "duckdb-colloc[explorer]"`.')


def _folder_of(inputs: Sequence[str]) -> Path:
    """The highest folder that they name or lie in. For none, the current one."""
    paths = [Path(os.path.abspath(os.path.expanduser(given))) for given in inputs or [os.curdir]]
    folders = [next(one for one in (path, *path.parents) if one.is_dir()) for path in paths]
    return min(folders, key=lambda folder: (len(folder.parts), folder))


@contextmanager
def _corpus_file(
    inputs: Sequence[str], reading: dict[str, Any], options: dict[str, Any]
) -> Iterator[tuple[str, str | None]]:
    """Its path and, if it is a temporary one, what it was made of."""
    from ..api.corpus import connect
    from ..api.demo import _sections
    from ..database.failures import plain_errors
    from ..output.scratch import scratch_folder
    from .session import is_one_corpus

    is_corpus = is_one_corpus(inputs)
    if (is_corpus or not inputs) and (given := [name for name, value in reading.items() if value]):
        raise CollocError(f"--{given[0].replace('_', '-')} is for text files. Name some, or leave it out.")
    if is_corpus:
        yield inputs[0], None
        return
    names = [Path(name).absolute().name for name in inputs] or ["The Python reference"]
    with plain_errors(), scratch_folder(options["spill_folder"]) as folder:
        click.echo("Reading the text into a temporary corpus. To keep one, use `ingest`.", err=True)
        path = Path(folder, "corpus.duckdb")
        with connect(path, **options) as corpus:
            corpus.ingest(*inputs, texts=None if inputs else _sections(), **reading)
        yield str(path), names[0] + f" and {len(names) - 1:,} more" * (len(names) > 1)


COMMANDS = (serve,)
