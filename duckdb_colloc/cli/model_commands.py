"""Commands that apply a language model."""

from pathlib import Path
from typing import Any

import click

from . import options as shared


@click.command()
@shared.database
@click.argument("inputs", metavar="INPUT...", nargs=-1, required=True)
@click.option("--model", default="kneser_ney", metavar="M", help="kneser_ney, katz or interpolated.")
@click.option("--ngram", type=int, default=3, metavar="N", help="The order of the model, from 1 to 8.")
@click.option("--per", type=click.Choice(["sentence", "document"]), default="sentence", help="What gets a row.")
@shared.reading
@shared.analysis
def score(database: str, inputs: tuple[str, ...], model: str, ngram: int, per: str, **options: Any) -> None:
    """Train a language model on a corpus file, and give the perplexity of each sentence of other texts.

    --where picks the text to train on. --unit applies to both.
    """
    from ..readers.inputs.files import find_files
    from .session import destination, open_corpus

    place, reading = destination(options, [database, *inputs]), shared.take(options, *shared.READING)
    # A mistyped path should not have to wait for the training.
    for given in inputs:
        find_files(given)
    with open_corpus(database, options) as corpus:
        trained = corpus.subset(**shared.take(options, *shared.SUBSETTING)).language_model(model, ngram=ngram)
    with trained:
        scores = trained.score([Path(given) for given in inputs], per=per, **reading)
    place.write(scores)


COMMANDS = (score,)
