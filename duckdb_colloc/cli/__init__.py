"""The duckdb-colloc command. Heavy imports wait until a command runs, so that --help answers at once."""

import atexit
import errno
import gc
import os
import sys
from typing import Any

from .. import door
from ..errors import CollocError
from ..output.terminal import escaped, progress
from .stopping import watching


def main() -> None:
    with door.running(["duckdb-colloc", *sys.argv[1:]]), watching() as stop:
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

    # Windows would write to a pipe in its code page, which lacks most letters.
    sys.stdout.reconfigure(encoding="utf-8")  # type: ignore[union-attr]
    try:
        # There Click would also take the query co* for a pattern of files. The readers expand their own patterns.
        commands.main(prog_name="duckdb-colloc", standalone_mode=False, windows_expand_args=False)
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
        is_closed_on_windows = sys.platform == "win32" and error.errno == errno.EINVAL and not error.filename
        if not (isinstance(error, BrokenPipeError) or is_closed_on_windows):
            return f"{error.filename or 'The output could not be written'}: {error.strerror}.", 1
    return "", 0


def __getattr__(name: str) -> Any:
    """The commands are imported late, so that Ctrl-C is answered from the start."""
    if name != "commands":
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    from .group import commands

    return commands
