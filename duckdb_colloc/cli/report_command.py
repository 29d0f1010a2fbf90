"""The command that runs a study again."""

from contextlib import closing
from functools import partial
from pathlib import Path
from typing import Any

import click

from ..errors import CollocError
from ..output.results import Results
from ..output.terminal import counted, escaped, hint
from . import options as shared
from .serve_command import require_explorer


@click.command()
@shared.database
@click.argument("folder", type=click.Path(file_okay=False, path_type=Path))
@shared.resources
def report(database: str, folder: Path, **options: Any) -> None:
    """Run the views that the explorer saved, and write a report of them.

    FOLDER gets their tables and figures, index.html with the methods paragraph, and the script commands.sh.
    """
    require_explorer()
    from ..api.corpus import connect
    from ..explorer.asking.holding import HeldCorpus
    from ..explorer.asking.library import Library
    from ..explorer.web.app import make_app
    from ..explorer.web.corpora import Workshop
    from ..explorer.web.report import PAGE, report_of

    held = HeldCorpus(database, partial(connect, database, True, **options))
    with closing(Workshop(Library(options, None, held))) as shop, make_app(shop, token="").app_context():
        made = report_of(held)
    _write(made.files, folder := folder.expanduser())
    click.echo(escaped(f"Wrote a report of {counted(len(made.sections), 'view')}. Open {folder / PAGE}"), err=True)
    if failures := [f"The view {one.name!r} failed. {one.problem}" for one in made.sections if one.problem]:
        raise CollocError(" ".join(failures))


def _write(files: dict[str, bytes], folder: Path) -> None:
    """Only what a command wrote, and nobody has changed since, is replaced."""
    from ..database.failures import plain_errors
    from ..output.saving import replacing

    contents, results = {folder / name: content for name, content in files.items()}, Results()
    with plain_errors():
        for path, content in contents.items():
            if path.exists() and not results.is_as_written(path) and path.read_bytes() != content:
                raise CollocError(
                    f"{path} is not as a report left it, and would be lost. Move it, or name another folder."
                )
        for path, content in contents.items():
            path.parent.mkdir(parents=True, exist_ok=True)
            with replacing(path) as draft:
                draft.write_bytes(content)
            results.add(path)
        for path in sorted({*folder.glob("tables/[!.]*"), *folder.glob("figures/[!.]*")} - contents.keys()):
            hint(f"{path} is no part of this report. It was left as it was.")


COMMANDS = (report,)
