"""Commands for a DuckDB database that is no corpus."""

from pathlib import Path

import click

from ..output.terminal import counted, escaped
from . import options as shared
from .stopping import finish_once_saving


@click.command()
@shared.database
def install(database: str) -> None:
    """Store the macros in a DuckDB database of your own, for every client.

    Nothing of yours is replaced. Run it again after an upgrade, and `uninstall` to undo it.
    """
    from ..database import installation

    finish_once_saving()
    macros = counted(installation.install(Path(database).expanduser()), "macro")
    click.echo(escaped(f"Stored {macros} in {database}. Start with tokenize('your_table')."), err=True)


@click.command()
@shared.database
def uninstall(database: str) -> None:
    """Drop the macros that `install` stored, and nothing else."""
    from ..database import installation

    finish_once_saving()
    macros = counted(installation.uninstall(Path(database).expanduser()), "macro")
    click.echo(escaped(f"Dropped {macros} from {database}."), err=True)


COMMANDS = (install, uninstall)
