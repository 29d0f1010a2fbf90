"""The options that commands share, each defined once."""

from collections.abc import Callable
from typing import Any, TypeVar

import click

from ..readers.formats import FORMATS

Function = TypeVar("Function", bound=Callable[..., Any])


def _together(*options: Callable[[Any], Any]) -> Callable[[Function], Function]:
    def decorate(function: Function) -> Function:
        for option in reversed(options):
            function = option(function)
        return function

    return decorate


def take(options: dict[str, Any], *names: str) -> dict[str, Any]:
    return {name: options.pop(name) for name in names if name in options}


def one_or_several(_context: Any, _option: Any, given: tuple[str, ...]) -> str | tuple[str, ...] | None:
    return given if len(given) > 1 else next(iter(given), None)


def condition(flag: str, help: str) -> Callable[[Function], Function]:
    return click.option(
        flag, metavar="SQL", multiple=True, callback=one_or_several, help=f"{help} If repeated, all hold."
    )


def group(help: str) -> Callable[[Function], Function]:
    return click.option("--group", metavar="G", multiple=True, callback=one_or_several, help=help)


database = click.argument("database", metavar="DB")

RESOURCES = ("memory_limit", "threads", "spill_folder", "wait")
resources = _together(
    click.option("--memory-limit", metavar="SIZE", help="Spill to disk past this much memory, such as 4GB."),
    click.option("--threads", type=click.IntRange(1, 4096), metavar="N", help="Use this many cores.  [default: all]"),
    click.option("--spill-folder", metavar="FOLDER", help="Where to spill.  [default: beside the corpus]"),
    click.option("--wait", default=0.0, metavar="SECONDS", help="Wait this long for a corpus file that is locked."),
)

READING = (
    *("format", "encoding", "text_column", "columns", "metadata", "metadata_columns", "date_order"),
    *("split_on", "annotate", "skip_bad_files", "entities", "table", "main_text", "language", "aligned"),
)
reading = _together(
    click.option("--format", metavar="F", help=f"{', '.join(FORMATS)}.  [default: by extension, or text]"),
    click.option(
        "--encoding",
        metavar="[FILE=]E",
        multiple=True,
        callback=lambda _context, _option, given: dict(one.rpartition("=")[::2] for one in given) or None,
        help="For text that is not UTF-8 and has no byte-order mark. Repeat it for single files.",
    ),
    click.option("--language", metavar="L", help="A code such as fr.  [default: as stated in the file, or identified]"),
    click.option("--text-column", metavar="C", help="The column of a table that holds the text."),
    click.option("--table", metavar="T", help="Read this table or view of a DuckDB database."),
    click.option(
        "--columns",
        default="",
        show_default=False,
        metavar="A,B",
        help="A vertical file's columns, such as word,pos,lemma.",
    ),
    click.option("--metadata", metavar="FILE", help="A table of metadata, keyed on names or on a shared column."),
    click.option(
        "--metadata-columns", default="", show_default=False, metavar="A,B", help="Its columns, if it has no header."
    ),
    click.option("--date-order", metavar="O", help="dmy, mdy or ymd, for dates such as 03/04/2020 in the metadata."),
    click.option("--split-on", metavar="REGEX", help="Start a document at each matching line, such as '^CHAPTER .*'."),
    click.option("--annotate", metavar="MODEL", help="lemmas, or a spaCy model for tags and dependencies too."),
    click.option("--entities", is_flag=True, help="With --annotate, keep named entities as spans. It takes longer."),
    click.option(
        "--main-text/--no-main-text", default=None, help="Leave out a web page's menus. No: keep a PDF's running heads."
    ),
    click.option(
        "--aligned/--no-aligned", default=None, help="The files' lines, or a table's columns, translate each other."
    ),
    click.option("--skip-bad-files", is_flag=True, help="List the files that cannot be read, and add the rest."),
)

SUBSETTING = ("where", "unit", "spread", "skip_repeats")
subsetting = _together(
    condition("--where", "Use only the text that matches, such as \"genre = 'news'\" or saved:NAME."),
    click.option("--unit", metavar="U", help="Count by word, lower, lemma, pos or an SQL expression."),
    click.option(
        "--spread",
        metavar="S",
        help="What counts as a document: documents, passages, or each value of a metadata column.  "
        "[default: documents; for a robust bound, passages if there are under 10]",
    ),
    click.option("--skip-repeats", is_flag=True, help="Count repeated text once: copies, quotations, footers."),
)

OUTPUT_FORMATS = ("table", "csv", "tsv", "json", "markdown", "latex")
output = _together(
    click.option("--to", type=click.Choice(OUTPUT_FORMATS), help="[default: table]"),
    click.option(
        "-o", "--output", metavar="FILE", help="Write a file, by its extension: also .xlsx, .docx or .parquet."
    ),
)

as_sql = click.option("--sql", "as_sql", is_flag=True, help="Print the SQL that gives these rows in the stock shell.")

analysis = _together(subsetting, output, resources)
