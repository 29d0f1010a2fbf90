"""A command for each analysis of Subset, made from the signature of its function, and `plot`."""

import inspect
from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager
from pathlib import Path
from typing import TYPE_CHECKING, Any, get_args

import click

from ..analyses.core.parameters import Argument
from ..analyses.lines.layout import total_of
from ..api.subset import Subset
from ..database.catalog import digest
from ..errors import CollocError
from ..output.results import Results
from ..output.terminal import counted, hint
from . import options as shared

if TYPE_CHECKING:
    import pyarrow as pa


def analysis_command(name: str, callback: Callable[..., None], command_name: str) -> click.Command:
    """The callback's own arguments come first, and its options last."""
    function = getattr(Subset, name).__wrapped__
    declared = [_click_parameter(one) for one in list(inspect.signature(function).parameters.values())[1:]]
    summary = callback.__doc__ or str(function.__doc__).partition("\n\n")[0]
    command = click.command(command_name, help=summary)(shared.analysis(shared.as_sql(callback)))
    own_arguments = [one for one in command.params if isinstance(one, click.Argument)]
    command.params = [*own_arguments, *declared, *(one for one in command.params if one not in own_arguments)]
    if any(one.name == "to" for one in declared):
        both = "The language to translate into, such as de. Give it again for a format, such as csv."
        command.params = [one for one in command.params if one.name != "to"]
        command.params.insert(
            len(own_arguments) + 1, click.Option(["--to"], metavar="L|FORMAT", multiple=True, help=both)
        )
    return command


def _click_parameter(parameter: inspect.Parameter) -> click.Parameter:
    annotation, declared = get_args(parameter.annotation)
    if isinstance(declared, Argument):
        return click.Argument(
            [parameter.name],
            type=int if annotation is int else str,
            metavar=declared.metavar,
            nargs=-1 if declared.repeats else 1,
            required=parameter.default is parameter.empty and not declared.repeats,
        )
    if parameter.name == "group":
        return click.Option(
            ["--group"], metavar=declared.metavar, help=declared.help, multiple=True, callback=shared.one_or_several
        )
    kinds = (annotation, *get_args(annotation))
    default = parameter.default if declared.typed is None else declared.typed
    flag = (declared.flag or parameter.name).replace("_", "-")
    return click.Option(
        [f"--{flag}" + f"/--no-{flag}" * (bool in kinds and default is not False), parameter.name],
        type=str if str in kinds else next((kind for kind in (bool, int, float) if kind in kinds), str),
        is_flag=bool in kinds or None,
        multiple=declared.repeats,
        default=None if default == () else default,
        show_default=default != "",
        metavar=declared.metavar,
        help=declared.help,
        callback=(lambda _context, _option, typed: declared.parse(typed)) if declared.parse else None,
    )


def _answer(
    name: str,
    inputs: Sequence[str],
    options: dict[str, Any],
    opened: Callable[[], AbstractContextManager[Subset]] | None = None,
    write: Callable[["pa.Table"], None] | None = None,
    **own: Any,
) -> "pa.Table | None":
    """Write an analysis's rows and return them, or print its SQL. The first of the `inputs` is the corpus.

    `own` has its arguments that are named as a shared option is.
    """
    from .session import destination, open_corpus

    if (as_sql := options.pop("as_sql")) and (options["to"] or options["output"]):
        raise click.UsageError("--sql prints a query, and takes no --to or --output.")
    place = destination(options, inputs, inputs if opened else None)
    options |= own
    with opened() if opened else open_corpus(inputs[0], options) as corpus:
        scope, arguments = shared.take(options, *shared.SUBSETTING), options.pop("queries", ())
        if where := options.pop("reference_where", None):
            options["reference"] = corpus.subset(where, scope.get("unit"))
        if as_sql:
            _print_sql(corpus, corpus.subset(**scope)._script(name, *arguments, **options))
            return None
        table: pa.Table = getattr(corpus.subset(**scope), name)(*arguments, **options)
    (write or place.write)(table)
    return table


def _print_sql(corpus: Subset, script: str | None) -> None:
    if script is None:
        raise CollocError("No one statement gives these rows. Leave out --sql, and save them with --output.")
    if corpus.sql("SELECT sql_digest FROM _colloc")[0][0].as_py() != digest():
        hint("This file has a newer release's macros, which may not suit this query. Upgrade duckdb-colloc.")
    click.echo(script.encode())


def _on_a_corpus(name: str) -> Callable[..., None]:
    @shared.database
    def callback(database: str, **options: Any) -> None:
        _answer(name, [database], options)

    return callback


@click.argument("inputs", metavar="DB | INPUT...", nargs=-1, required=True)
@shared.reading
def _top(inputs: tuple[str, ...], **options: Any) -> None:
    """Rank the collocations of a corpus file, or of text files."""
    from .session import corpus_or_texts, is_one_corpus

    if options["as_sql"] and not is_one_corpus(inputs):
        raise CollocError("--sql needs a corpus file for its query to read. Make one of these files with `ingest`.")
    _answer("collocations", inputs, options, lambda: corpus_or_texts(inputs, options))


def _against_a_reference(name: str, note: str = "") -> Callable[..., None]:
    @shared.database
    @shared.condition("--reference-where", "Another part. The target is then the rest, by default.")
    def callback(database: str, **options: Any) -> None:
        if options.get("reference") and options["reference_where"]:
            raise click.UsageError("Give --reference or --reference-where, not both.")
        _answer(name, [database, options.get("reference") or database], options)

    summary = str(getattr(Subset, name).__doc__).partition("\n\n")[0]
    callback.__doc__ = f"{summary}\n\n{note}".strip()
    return callback


@shared.database
def _search(database: str, **options: Any) -> None:
    """Show the hits of a simple query, such as 'decid*', or of one in CQL, such as '[pos="ADJ"] "tea"'."""
    if (lines := _answer("search", [database], options)) is not None:
        total = total_of(lines)
        click.echo(counted(total, "hit") + f", {len(lines):,} of them shown" * (len(lines) < total) + ".", err=True)


@shared.database
def _show(database: str, **options: Any) -> None:
    """Show the text around a hit's position."""
    from .layout import excerpt_lines

    def as_prose(excerpt: "pa.Table") -> None:
        click.echo("\n".join(excerpt_lines(excerpt.to_pylist()[0])).encode())

    _answer("show", [database], options, write=None if options["to"] or options["output"] else as_prose)


@shared.database
def _translations(database: str, to: tuple[str, ...], **options: Any) -> None:
    formats, languages = ([one for one in to if (one in shared.OUTPUT_FORMATS) is kind] for kind in (True, False))
    if len(formats) > 1 or len(languages) > 1:
        raise click.UsageError("--to takes one language, and one format.")
    _answer("translations", [database], options | {"to": next(iter(formats), None)}, to=next(iter(languages), None))


@click.command()
@shared.database
@click.argument("kind", default="intervals", metavar="[KIND]")
@click.argument("queries", nargs=-1, metavar="[QUERY]...")
@click.option("-o", "--output", required=True, metavar="FILE", help="The picture to write: .png, .svg or .pdf.")
@click.option("--title", metavar="TEXT", help="A title above the plot.")
@click.option("--xlabel", metavar="TEXT", help="A label for the horizontal axis, in place of its own.")
@click.option("--ylabel", metavar="TEXT", help="A label for the vertical axis, in place of its own.")
@click.option("--by", metavar="MEASURE", help="intervals: the measure that picks the pairs.")
@click.option("--confidence", type=float, metavar="S", help="The confidence of the bounds.")
@click.option(
    "--limit", type=click.IntRange(1), metavar="N", help="How many of the best pairs, or of the most frequent items."
)
@click.option("--min-count", type=int, metavar="N", help="intervals, precision: only pairs seen this often.")
@click.option("--min-docs", type=int, metavar="N", help="intervals, precision: only pairs in this many documents.")
@click.option("--words-only/--no-words-only", default=None, help="Hide punctuation and numbers.  [default: hide]")
@click.option("--ngram", type=int, metavar="N", help="good_turing, rates, trends: 1 for words, 2 for bigrams.")
@click.option("--names", metavar="hide|only", help="intervals, rates, trends: leave out names, or all else.")
@shared.group("rates, tree, map: a metadata column or SQL. Rates over time have a line for each second group.")
@click.option("--colour", metavar="G", help="tree, map: a metadata column or SQL.  [default: the first apt]")
@click.option("--words", type=int, metavar="N", help="tree, map: how many of the commonest words.  [default: 2000]")
@click.option("--shares", is_flag=True, default=None, help="rates: each item's share of all their hits.")
@click.option("--dictionary", metavar="FILE", help="rates, dispersion: its categories, in place of queries.")
@click.option("--forms", is_flag=True, default=None, help="rates: each form that the queries match.")
@click.option("--over", metavar="G", help="trends: a metadata column or SQL, with numbers or dates.")
@click.option("--gold", metavar="FILE", help="precision: the true pairs, one to a line.")
@shared.subsetting
@shared.resources
def plot(database: str, kind: Any, output: str, **options: Any) -> None:
    """Draw the scores, the counts or the texts.

    KIND is `intervals` (the default), `frequency`, `good_turing`, `precision` or one of these. `rates` draws the rows
    of the command `frequency`, and `dispersion` where the queries' hits fall in each document. `tree` and `map` draw
    the `distances`. `trends` draws the leaders of that command, and takes its node as the query.
    """
    from .overwriting import require_apart
    from .session import files_among, open_corpus

    require_apart(path := Path(output).expanduser(), [database, *files_among(options)])
    with open_corpus(database, options) as corpus:
        subset = corpus.subset(**shared.take(options, *shared.SUBSETTING))
        subset.plot(kind, path, **{name: value for name, value in options.items() if value not in (None, ())})
    Results().add(path)


_THE_REST = "The text that matches --where is compared with the rest of the corpus, unless a reference is given."
_EACH_GROUP = "With --group, each group is compared with all others, and has its own limit."
_TWO_PARTS = "With --reference-where, it lists what each of the two parts says about the word more than the other."
# These take more than a corpus file, or show more than a table.
_SPECIAL: dict[str, tuple[Callable[..., None], str]] = {
    "collocations": (_top, "top"),
    "keywords": (_against_a_reference("keywords", f"{_THE_REST} {_EACH_GROUP}"), "keywords"),
    "compare": (_against_a_reference("compare", _THE_REST), "compare"),
    "collocates": (_against_a_reference("collocates", _TWO_PARTS), "collocates"),
    "sketch": (_against_a_reference("sketch", _TWO_PARTS), "sketch"),
    "terms": (_against_a_reference("terms", _THE_REST), "terms"),
    "evidence": (_against_a_reference("evidence"), "evidence"),
    "search": (_search, "search"),
    "show": (_show, "show"),
    "translations": (_translations, "translations"),
}
_ANALYSES = [name for name, method in vars(Subset).items() if hasattr(method, "__wrapped__")]
COMMANDS = (*(analysis_command(name, *_SPECIAL.get(name, (_on_a_corpus(name), name))) for name in _ANALYSES), plot)
