"""The options that commands share, each defined once."""

from collections.abc import Callable
from typing import Any, TypeVar

import click

Function = TypeVar("Function", bound=Callable[..., Any])


def _together(*options: Callable[[Any], Any]) -> Callable[[Function], Function]:
    def decorate(function: Function) -> Function:
        for option in reversed(options):
            function = option(function)
        return function

    return decorate


def take(options: dict[str, Any], *names: str) -> dict[str, Any]:
    return {name: options.pop(name) for name in names if name in options}


database = click.argument("database", metavar="DB")

RESOURCES = ("memory_limit", "threads", "spill_folder")
resources = _together(
    click.option("--memory-limit", metavar="SIZE", help="Spill to disk past this much memory, such as 4GB."),
    click.option("--threads", type=click.IntRange(1, 4096), metavar="N", help="Use this many cores.  [default: all]"),
    click.option("--spill-folder", metavar="FOLDER", help="Where to spill.  [default: beside the corpus]"),
)

READING = ("format", "encoding", "text_column", "columns", "metadata", "metadata_columns")
reading = _together(
    click.option(
        "--format",
        metavar="F",
        help="text, tokenized, tagged, conllu, vertical, csv, tsv, jsonl, parquet, counts or google-books.  "
        "[default: by extension, or text]",
    ),
    click.option("--encoding", metavar="E", help="For text that is not UTF-8 and has no byte-order mark."),
    click.option("--text-column", metavar="C", help="The column of a table that holds the text."),
    click.option("--columns", default="", metavar="A,B", help="A vertical file's columns, such as word,pos,lemma."),
    click.option("--metadata", metavar="FILE", help="A table with a row of metadata for each document name."),
    click.option("--metadata-columns", default="", metavar="A,B", help="Its columns, if it has no header."),
)

subsetting = _together(
    click.option("--where", metavar="SQL", help="Use only the text that matches, such as \"genre = 'news'\"."),
    click.option("--unit", metavar="U", help="Count by word, lower, lemma, pos or an SQL expression."),
)

output = _together(
    click.option("--to", type=click.Choice(["table", "csv", "tsv", "json", "markdown"]), help="[default: table]"),
    click.option("-o", "--output", metavar="FILE", help="Write a file, in the format of its extension (Parquet too)."),
)

analysis = _together(subsetting, output, resources)

measures = click.option("--measures", metavar="A,B", help="More measures to show, or `all`.")


def ranking(default_measure: str) -> Callable[[Function], Function]:
    return _together(
        click.option("--by", default=default_measure, metavar="MEASURE", help="The measure to rank by."),
        click.option("--confidence", default=0.99, metavar="S", help="The confidence of the bounds."),
        click.option("--bonferroni", is_flag=True, help="Correct the confidence for the number of candidates."),
        click.option("--limit", default=40, metavar="N", help="How many rows; 0 for all."),
        click.option("--min-count", default=1, metavar="N", help="Show only what was seen this often."),
        click.option("--min-docs", default=1, metavar="N", help="Show only what is in this many documents."),
        click.option("--words-only", is_flag=True, help="Hide punctuation and numbers."),
        click.option("--stop-words", metavar="FILE", help="Hide the words in this file, in any case."),
    )
