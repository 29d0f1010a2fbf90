"""Writes the reference pages from the headers in sql/ and queries/, and from the commands' own help."""

import re
from pathlib import Path

import click

from duckdb_colloc.cli.group import TASKS, commands
from duckdb_colloc.database import catalog, manual
from duckdb_colloc.database.definitions import parse

NOTICE = "<!-- Written by docs/generate.py. -->"
STATUSES = """Bad input exits with 1, bad usage with 2, Ctrl-C with 130, and SIGTERM with 143. Once `ingest`, `remove`,
`install` or `uninstall` has begun to save its change, a signal no longer stops it, and it exits with 0."""


def entry(title: str, file: catalog.SqlFile) -> str:
    header = re.sub(r"[<*]", r"\\\g<0>", manual.explanation(file))
    return f"**`{title}`**  \n{header}" + (f"  \nExample: `{example}`" if (example := manual.example(file)) else "")


def signature(file: catalog.SqlFile) -> str:
    definition = parse(file)
    parameters = " ".join(definition.signature.split()).replace(" DOUBLE", "")
    return file.name if definition.kind == "VIEW" else f"{file.name}({parameters})"


def sql_reference() -> str:
    parts = [
        NOTICE,
        "# SQL reference",
        "A relation is passed by its name, in quotes. In the shell, `FROM help` gives this list in short. See also "
        "[Using SQL](sql.md).",
    ]
    for title, files in manual.by_task().items():
        parts += [f"## {title}", *(entry(signature(file), file) for file in files)]
    parts += ["## Saved queries", *(entry(file.name, file) for file in catalog.folder("queries"))]
    return "\n\n".join(parts) + "\n"


def command_reference() -> str:
    root = click.Context(commands, info_name="duckdb-colloc", terminal_width=110, **commands.context_settings)
    tasks = [f"| {task} | {', '.join(f'[{name}](#{name})' for name in names)} |" for task, names in TASKS.items()]
    parts = [NOTICE, "# Commands", "\n".join(["| Task | Commands |", "|---|---|", *tasks]), STATUSES]
    for name, command in commands.commands.items():
        parts += [f"## {name}", f"```\n{command.get_help(click.Context(command, root, name))}\n```"]
    return "\n\n".join(parts) + "\n"


PAGES = {"sql-reference.md": sql_reference, "commands.md": command_reference}

if __name__ == "__main__":
    for name, page in PAGES.items():
        Path(__file__).with_name(name).write_text(page(), encoding="utf-8")
