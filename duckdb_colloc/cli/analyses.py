"""Commands that rank, search, estimate and plot."""

from typing import Any

import click

from . import options as shared


@click.command()
@click.argument("inputs", metavar="DB | INPUT...", nargs=-1, required=True)
@shared.ranking("conservative_mi")
@shared.measures
@click.option("--window", type=int, metavar="N", help="Pairs up to N tokens apart, not just neighbours.")
@click.option("--pattern", metavar="'TAG TAG'", help="Pairs with these tags, such as 'ADJ NOUN' or 'jj* nn*'.")
@click.option("--relation", metavar="REL", help="Heads and dependents in this relation, such as obj.")
@shared.analysis
@shared.reading
def top(inputs: tuple[str, ...], **options: Any) -> None:
    """Rank the collocations of a corpus file, or of text files."""
    from .session import corpus_or_texts, destination

    place = destination(_for_ranking(options), inputs)
    with corpus_or_texts(inputs, options) as corpus:
        ranked = corpus.subset(**shared.take(options, "where", "unit")).collocations(**options)
    place.write(ranked)


@click.command()
@shared.database
@click.argument("node")
@click.option("--before", default=5, metavar="N", help="Tokens to the left.")
@click.option("--after", default=5, metavar="N", help="Tokens to the right.")
@shared.ranking("conservative_mi")
@shared.measures
@shared.analysis
def collocates(database: str, node: str, **options: Any) -> None:
    """Rank the words near a word or phrase."""
    from .session import show

    show(database, _for_ranking(options), lambda subset: subset.collocates(node, **options))


@click.command()
@shared.database
@click.option("--reference", metavar="FILE", help="Another corpus file, or a frequency list.")
@click.option("--reference-where", metavar="SQL", help="Another part. The target is then the rest, by default.")
@shared.ranking("conservative_log_ratio")
@shared.analysis
def keywords(database: str, reference: str | None, reference_where: str | None, **options: Any) -> None:
    """Rank the words that set a text apart.

    The text that matches --where is compared with the rest of the corpus, unless a reference is given.
    """
    from .session import destination, open_corpus

    if reference and reference_where:
        raise click.UsageError("Give --reference or --reference-where, not both.")
    place = destination(_for_ranking(options), [database, reference or database])
    where, unit = options.pop("where"), options.pop("unit")
    with open_corpus(database, options) as corpus:
        other = corpus.subset(reference_where, unit) if reference_where else reference
        ranked = corpus.subset(where, unit).keywords(other, **options)
    place.write(ranked)


@click.command()
@shared.database
@click.argument("phrase")
@click.option("--width", default=8, metavar="N", help="Tokens of context on each side.")
@click.option("--near", metavar="WORD", help="Only hits with this word in their context and sentence.")
@click.option("--limit", default=0, metavar="N", help="How many hits; 0 for all.")
@shared.analysis
def concordance(database: str, phrase: str, width: int, near: str | None, limit: int, **options: Any) -> None:
    """Show each occurrence of a word or phrase in its context."""
    from .session import show

    show(database, options, lambda subset: subset.concordance(phrase, width=width, near=near, limit=limit or None))


@click.command()
@shared.database
@click.argument("phrases", metavar="[PHRASE]...", nargs=-1)
@click.option(
    "--method",
    default="simple_good_turing",
    metavar="M",
    help="mle, laplace, lidstone, held_out, deleted, good_turing, simple_good_turing, enhanced_good_turing, "
    "or compare to test them all on held-out text.",
)
@click.option("--ngram", type=int, metavar="N", help="1 for words, 2 for bigrams, up to 8.  [default: 2]")
@click.option("--bins", type=float, metavar="B", help="The number of possible n-grams.  [default: V^ngram]")
@click.option("--alpha", metavar="A", help="Lidstone's λ, or `best` to tune it.  [default: 0.5]")
@click.option("--threshold", type=int, metavar="R", help="Good-Turing keeps counts from here up.  [default: 10]")
@click.option("--z", type=float, metavar="Z", help="Simple Good-Turing's switch, in deviations.  [default: 1.96]")
@shared.analysis
def estimate(database: str, **options: Any) -> None:
    """Estimate probabilities for each count r, or for phrases."""
    from .session import show

    if options["alpha"] not in (None, "best"):
        options["alpha"] = click.FLOAT(options["alpha"])
    show(database, options, lambda subset: subset.estimate(**options))


@click.command()
@shared.database
@click.argument("gold", metavar="GOLD")
@click.option("--top-n", default=100, metavar="N", help="The length of the list that precision is measured on.")
@click.option("--confidence", "confidences", multiple=True, type=float, metavar="S", help="Repeat to compare several.")
@click.option("--min-count", default=1, metavar="N", help="Judge only pairs seen this often.")
@click.option("--min-docs", default=1, metavar="N", help="Judge only pairs in this many documents.")
@shared.analysis
def evaluate(database: str, gold: str, **options: Any) -> None:
    """Judge each measure against a file of true pairs."""
    from .session import show

    options["confidences"] = options["confidences"] or (0.99,)
    show(database, options, lambda subset: subset.evaluate(gold, **options))


@click.command()
@shared.database
@click.argument("kind", default="intervals", metavar="[intervals|frequency|good_turing|precision]")
@click.option("-o", "--output", required=True, metavar="FILE", help="The picture to write: .png, .svg or .pdf.")
@click.option("--by", metavar="MEASURE", help="intervals: the measure that picks the pairs.")
@click.option("--confidence", type=float, metavar="S", help="The confidence of the bounds.")
@click.option("--limit", type=click.IntRange(1), metavar="N", help="How many of the best pairs.")
@click.option("--min-count", type=int, metavar="N", help="intervals, precision: only pairs seen this often.")
@click.option("--min-docs", type=int, metavar="N", help="intervals, precision: only pairs in this many documents.")
@click.option("--words-only", is_flag=True, default=None, help="intervals, frequency: hide punctuation and numbers.")
@click.option("--ngram", type=int, metavar="N", help="good_turing: 1 for words, 2 for bigrams.")
@click.option("--gold", metavar="FILE", help="precision: the true pairs, one to a line.")
@shared.subsetting
@shared.resources
def plot(database: str, kind: str, output: str, **options: Any) -> None:
    """Draw a picture of the scores or the counts; `intervals` by default."""
    from .session import open_corpus

    with open_corpus(database, options) as corpus:
        subset = corpus.subset(**shared.take(options, "where", "unit"))
        subset.plot(kind, output, **{name: value for name, value in options.items() if value is not None})


def _for_ranking(options: dict[str, Any]) -> dict[str, Any]:
    options["limit"] = options["limit"] or None
    options["stop_words"] = options["stop_words"] or ()
    if "measures" in options:
        names = (options["measures"] or "").replace(",", " ").split()
        options["measures"] = None if names == ["all"] else names
    return options


COMMANDS = (top, collocates, keywords, concordance, estimate, evaluate, plot)
