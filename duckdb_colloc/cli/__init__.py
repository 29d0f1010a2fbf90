"""The duckdb-colloc command. Heavy imports wait until a command runs, so that --help answers at once."""

import atexit
import gc
import os
import signal
import sys
from typing import NoReturn

import click

from ..errors import CollocError
from ..output.terminal import escaped, progress
from . import (
    analyses,
    corpus_commands,
    database_commands,
    model_commands,
    phrase_commands,
    query_commands,
    serve_command,
)


@click.group(context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100, "show_default": True})
@click.version_option(package_name="duckdb-colloc")
def commands() -> None:
    """Collocations and keywords ranked by confidence bounds, as SQL on DuckDB. Start with `demo`."""


for _module in (
    corpus_commands,
    serve_command,
    analyses,
    phrase_commands,
    model_commands,
    query_commands,
    database_commands,
):
    for _command in _module.COMMANDS:
        # Click would cut it to one line of the list.
        _command.short_help = (_command.help or "").partition("\n")[0]
        commands.add_command(_command)


class _Stopped(BaseException):
    """A signal, raised so that the corpus closes and takes its spill folder with it."""


def main() -> None:
    for name in ("SIGTERM", "SIGHUP"):
        # Under nohup, a hangup stays ignored.
        if hasattr(signal, name) and signal.getsignal(getattr(signal, name)) == signal.SIG_DFL:
            signal.signal(getattr(signal, name), _stop)
    try:
        commands.main(prog_name="duckdb-colloc", standalone_mode=False)
    except click.exceptions.NoArgsIsHelpError as error:
        click.echo(error.format_message())
    except click.UsageError as error:
        command = error.ctx.command_path if error.ctx else "duckdb-colloc"
        _fail(f"{' '.join(error.format_message().split())} See `{command} --help`.", 2)
    except CollocError as error:
        _fail(str(error), 1)
    except click.Abort:
        _fail("Interrupted. Unfinished changes were undone.", 130)
    except _Stopped as stop:
        _fail("Stopped. Unfinished changes were undone.", 128 + stop.args[0])
    except OSError as error:
        # Python would try again, as it exits, to write what is left.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        if not isinstance(error, BrokenPipeError):
            _fail(f"{error.filename or 'The output could not be written'}: {error.strerror}.", 1)
    # Python would spend a tenth of a second collecting SciPy and Arrow as it exits.
    atexit.register(gc.freeze)


def _stop(number: int, _frame: object) -> NoReturn:
    raise _Stopped(number)


def _fail(message: str, status: int) -> NoReturn:
    progress.clear()
    click.echo(escaped(message), err=True)
    sys.exit(status)
