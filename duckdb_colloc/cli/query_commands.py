"""Commands that run SQL."""

from typing import Any

import click

from ..database import catalog
from ..errors import require_known
from . import options as shared

_parameters = click.option("-p", "--parameter", "parameters", multiple=True, metavar="NAME=VALUE", help="Repeatable.")


@click.command()
@shared.database
@click.argument("query")
@_parameters
@shared.analysis
def sql(database: str, query: str, parameters: tuple[str, ...], **options: Any) -> None:
    """Run SQL on a corpus file, or on `:memory:`."""
    from ..analyses.saved_queries import only_reads
    from .session import show

    values = _parsed(parameters)
    show(database, options, lambda subset: subset.sql(query, **values), only_reads(query))


@click.command()
@shared.database
@click.argument("query", metavar="NAME | FILE.sql")
@_parameters
@click.option("--by", metavar="MEASURE", help="The measure to rank by: short for -p by=MEASURE.")
@shared.analysis
def run(database: str, query: str, parameters: tuple[str, ...], by: str | None, **options: Any) -> None:
    """Run a saved query. `queries` lists them."""
    from ..analyses.saved_queries import only_reads, query_text
    from .session import show

    values, text = _parsed(parameters) | ({"by": by} if by else {}), query_text(query)
    show(database, options, lambda subset: subset.run(query, **values), only_reads(text))


@click.command()
@click.argument("name", required=False)
@shared.output
def queries(name: str | None, **options: Any) -> None:
    """List the saved queries, or print one to read or copy."""
    files = {file.name: file for file in catalog.folder("queries")}
    if name:
        click.echo(files[require_known("saved query", name, files)].text, nl=False)
        return
    import pyarrow as pa

    from ..analyses.saved_queries import variable_names
    from ..arrays import strings
    from .session import destination

    listing = {
        "name": strings(files),
        "description": strings(file.header.splitlines()[0] for file in files.values()),
        "parameters": strings(", ".join(variable_names(file.text)) for file in files.values()),
    }
    destination(options).write(pa.table(listing))


def _parsed(parameters: tuple[str, ...]) -> dict[str, str]:
    for parameter in parameters:
        if "=" not in parameter:
            raise click.UsageError(f"-p takes NAME=VALUE, as in -p confidence=0.999, not {parameter!r}.")
    return dict(parameter.split("=", 1) for parameter in parameters)


COMMANDS = (sql, run, queries)
