"""Commands that make, change and describe a corpus."""

from collections import Counter
from typing import TYPE_CHECKING, Any

import click

from ..errors import CollocError
from ..output.terminal import counted, escaped
from . import options as shared
from .stopping import finish_once_saving

if TYPE_CHECKING:
    from ..api.corpus import Corpus

_MOST_NAMED = 5
_SEGMENTS = """
    SELECT count(DISTINCT segment_id) AS segments, count(DISTINCT segment_id) FILTER (score <= 0.9) AS doubtful
    FROM _segments
"""
_SIZE = """
    SELECT (SELECT count(*) FROM _documents) AS documents, (SELECT count(*) FROM _pairs) AS pairs,
        (SELECT coalesce(sum(freq), 0)::BIGINT FROM _words) AS tokens
"""


@click.command()
def demo() -> None:
    """See the point in one screen, on text that ships with Python."""
    from ..api.demo import demo_rankings
    from .output import Destination

    tokens, rankings, holds = demo_rankings(8)
    click.echo(f"Word pairs (times seen/sections) in the Python reference, {tokens:,} tokens:\n")
    Destination("table", None).write(rankings.select([0, 1]).slice(0, 5))
    click.echo("\nPMI crowns pairs seen once. G² crowns frequent grammar. Lower bounds do better:\n")
    Destination("table", None).write(rankings.select([2, 3]))
    click.echo(
        "\nConservative MI takes tokens as independent, but words come in bursts. Of its\n"
        f"best 100 pairs in half the sections, {holds['conservative_mi']:.0%} reach their bound in the rest.\n"
        f"Robust MI counts sections, and {holds['robust_mi']:.0%} of its bounds hold.\n\n"
        "Next, on your own text:\n"
        "  duckdb-colloc top my_texts/\n"
        "  duckdb-colloc ingest my.duckdb my_texts/     (then: duckdb-colloc queries)"
    )


@click.command()
@shared.database
@click.argument("inputs", metavar="INPUT...", nargs=-1)
@shared.reading
@click.option("--id-column", metavar="C", help="A table's row replaces the earlier one with its id, from any file.")
@click.option("--replace", is_flag=True, help="Replace a file's earlier version whatever is lost, or comes back.")
@shared.resources
def ingest(database: str, inputs: tuple[str, ...], **options: Any) -> None:
    """Add files, folders, globs or archives to a corpus file, new or old.

    `-` is standard input. A file that is already in the corpus is passed over or, if it has changed, replaced.
    One that was removed stays out, unless it is named by itself. A removed row needs --replace too.
    """
    from ..api.corpus import for_one_change

    if not (inputs or options["metadata"] or options["date_order"]):
        raise click.UsageError("Name the corpus file and then the text, as in `ingest my.duckdb texts/`.")
    finish_once_saving()
    with for_one_change(database, **shared.take(options, *shared.RESOURCES)) as corpus:
        said = [*_actions(corpus.ingest(*inputs, **options).to_pylist()), *_size(corpus, database), *_segments(corpus)]
    _say(said)


@click.command()
@shared.database
@click.argument("model")
@click.option("--parser/--no-parser", default=True, help="Without it, spaCy is faster and finds no dependencies.")
@click.option("--entities", is_flag=True, help="Keep named entities as spans. It takes longer.")
@shared.resources
def annotate(database: str, model: str, parser: bool, entities: bool, **options: Any) -> None:
    """Add lemmas, or tags and dependencies too, to the text of a corpus.

    MODEL is `lemmas`, which needs no download, or a spaCy model such as de_core_news_sm. The files are not needed.
    """
    from .session import open_corpus

    finish_once_saving()
    with open_corpus(database, options, read_only=False) as corpus:
        [done] = corpus.annotate(model, parser=parser, entities=entities).to_pylist()
        said = [f"Annotated {counted(done['documents'], 'document')} with {done['model']}.", *_size(corpus, database)]
    _say(said)


@click.command()
@shared.database
@click.option("--pair", metavar="COLUMN", help="The metadata that a text and its translations share.  [default: names]")
@click.option(
    "--by", metavar="ATTRIBUTE", help="Ids that the sentences have, such as parallel_id or chapter_n,verse_n."
)
@shared.resources
def align(database: str, pair: str | None, by: str | None, **options: Any) -> None:
    """Align the sentences of texts with those of their translations.

    Text that is added or changed later is aligned in the same way. `segments` lists the result.
    """
    from .session import open_corpus

    finish_once_saving()
    with open_corpus(database, options, read_only=False) as corpus:
        report = corpus.align(pair=pair, by=by or ())
        said = _segments(corpus)
    totals = report.group_by("language", use_threads=False).aggregate([("sentences", "sum"), ("unaligned", "sum")])
    for language, sentences, unaligned in zip(*totals.to_pydict().values(), strict=True):
        said.append(
            f"In {language or 'no known language'}, {unaligned:,} of {counted(sentences, 'sentence')} found no partner."
        )
    _say(said)


@click.command()
@shared.database
@click.argument("names", metavar="[NAME]...", nargs=-1)
@click.option("--where", metavar="SQL", help='A condition on `documents`, such as "year < 1900".')
@shared.resources
def remove(database: str, names: tuple[str, ...], where: str | None, **options: Any) -> None:
    """Take documents out for good, by name, by path or by their metadata."""
    from .session import open_corpus

    finish_once_saving()
    with open_corpus(database, options, read_only=False) as corpus:
        removed = corpus.remove(*names, where=where)
        said = [f"Removed {counted(len(removed), 'document')}.", *_size(corpus, database)]
    _say(said)


@click.command()
@shared.database
@shared.group("Give the size and variety of each value of a metadata column, or of SQL.")
@click.option("--methods", is_flag=True, help="Print a paragraph for a paper, on how the corpus was made.")
@shared.output
@shared.resources
def info(database: str, group: str | tuple[str, ...] | None, methods: bool, **options: Any) -> None:
    """Show a corpus's size, languages, annotations and metadata."""
    from .session import destination, open_corpus

    is_for_reading = methods and not (options["to"] or options["output"])
    is_text_file = methods and not options["to"] and str(options["output"]).lower().endswith(".txt")
    place = destination(options, [database])
    with open_corpus(database, options) as corpus:
        described = corpus.info(group=group, methods=methods)
    if is_for_reading:
        click.echo(escaped(described["methods"][0].as_py()).encode())
    else:
        place.write(described.rename_columns(["line"]) if is_text_file else described, as_record=group is None)


@click.command()
@shared.database
@shared.resources
def upgrade(database: str, **options: Any) -> None:
    """Convert an earlier release's corpus file for good.

    Until then, each command that only reads it converts a temporary copy. Earlier releases may not open it afterwards.
    """
    from .session import open_corpus

    finish_once_saving()
    with open_corpus(database, options, read_only=False) as corpus:
        said = [f"Upgraded {database}." if corpus._was_upgraded else f"{database} needs no upgrade."]
    _say(said)


@click.command()
@click.argument("source", metavar="INPUT")
@click.argument("output", metavar="FOLDER")
@click.option("--master", required=True, metavar="URL", help="Spark's master URL, such as local[*].")
@click.option("--format", default="tokenized", metavar="F", help="tokenized, or parquet for a table of tokens.")
@click.option("--min-count", default=1, metavar="N", help="Leave out rarer pairs. No score changes.")
def spark(source: str, output: str, master: str, **options: Any) -> None:
    """Count on Apache Spark, into a folder that `ingest` loads."""
    from ..api.spark import count_on_spark

    count_on_spark(master, source, output, **options)
    _say([f"Wrote the counts. Load them with: duckdb-colloc ingest counts.duckdb {output}"])


def _actions(report: list[dict[str, Any]]) -> list[str]:
    wording = {
        "added": "Added {}.",
        "replaced": "Replaced the earlier version of {}.",
        "read again": "Read {} again, for the spacing and spans that an earlier release did not keep.",
        "unchanged": "Skipped {}: already in the corpus, unchanged.",
        "moved": "Followed {}: already in the corpus, under another path.",
        "kept out": "Kept out {}: removed earlier. To bring a file back, name it.",
        "left out": "Left out {}.",
    }
    lines = []
    for action, files in Counter(row["action"] for row in report).items():
        names = [row["input"] for row in report if row["action"] == action]
        lines.append(wording[action].format(", ".join(names) if files <= _MOST_NAMED else counted(files, "file")))
    return lines


def _size(corpus: "Corpus", database: str) -> list[str]:
    try:
        [size] = corpus.sql(_SIZE).to_pylist()
    except CollocError:
        # The change is saved, and a process that was waiting has the file now.
        return []
    documents, tokens = counted(size["documents"], "document"), counted(size["tokens"], "token")
    return [f"{database} holds {documents}, {tokens} and {counted(size['pairs'], 'distinct pair')}."]


def _segments(corpus: "Corpus") -> list[str]:
    try:
        [found] = corpus.sql(_SEGMENTS).to_pylist()
    except CollocError:
        return []
    doubts = f" `segments --max-score 0.9` lists the {found['doubtful']:,} that are doubtful." * bool(found["doubtful"])
    return [f"The corpus has {counted(found['segments'], 'aligned segment')}.{doubts}"] * bool(found["segments"])


def _say(lines: list[str]) -> None:
    for line in lines:
        click.echo(escaped(line), err=True)


COMMANDS = (demo, ingest, annotate, align, remove, info, upgrade, spark)
