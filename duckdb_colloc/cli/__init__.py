"""The duckdb-colloc command. Heavy imports wait until a command runs, so that --help answers at once."""

import atexit
import gc
import os
import sys
from typing import Any

from ..errors import CollocError
from ..output.terminal import escaped, progress
from .stopping import watching


def main() -> None:
    with watching() as stop:
        try:
            message, status = _run()
            stop.is_too_late = True
        except BaseException:
            stop.is_too_late = True
            if not stop.received:
                raise
            message, status = "", 1
        if status and stop.received:
            message, status = stop.message, 128 + stop.received
        if status:
            progress.clear()
            print(escaped(message), file=sys.stderr)
    # Python would spend a tenth of a second collecting SciPy and Arrow as it exits.
    atexit.register(gc.freeze)
    if status:
        sys.exit(status)


def _run() -> tuple[str, int]:
    """What went wrong, and the status."""
    import click

    from .group import commands

    try:
        commands.main(prog_name="duckdb-colloc", standalone_mode=False)
    except click.exceptions.NoArgsIsHelpError as error:
        click.echo(error.format_message())
    except click.UsageError as error:
        command = error.ctx.command_path if error.ctx else "duckdb-colloc"
        return f"{' '.join(error.format_message().split())} See `{command} --help`.", 2
    except CollocError as error:
        return str(error), 1
    except click.Abort:
        return "Interrupted.", 130
    except OSError as error:
        # Python would try again, as it exits, to write what is left.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        if not isinstance(error, BrokenPipeError):
            return f"{error.filename or 'The output could not be written'}: {error.strerror}.", 1
    return "", 0


def __getattr__(name: str) -> Any:
    """The commands are imported late, so that Ctrl-C is answered from the start."""
    if name != "commands":
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    from .group import commands

    return commands
