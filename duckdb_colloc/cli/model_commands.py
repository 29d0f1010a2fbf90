"""Commands that apply a language model."""

from pathlib import Path
from typing import Any

import click
from click.core import ParameterSource

from . import options as shared


@click.command()
@shared.database
@click.argument("inputs", metavar="INPUT...", nargs=-1, required=True)
@click.option("--model", default="kneser_ney", metavar="M", help="kneser_ney, katz or interpolated.")
@click.option("--ngram", type=int, default=3, metavar="N", help="The order of the model, from 1 to 8.")
@click.option("--per", type=click.Choice(["sentence", "document"]), default="sentence", help="What gets a row.")
@shared.reading
@shared.analysis
def score(database: str, inputs: tuple[str, ...], model: Any, ngram: int, per: Any, **options: Any) -> None:
    """Give the perplexity of each sentence of some texts, by a saved model or one trained on a corpus file.

    DB may be an ARPA file. --where picks the text to train on. --unit applies to both.
    """
    from ..api.language_model import LanguageModel
    from ..database.recognition import may_be_database
    from ..readers.inputs.files import find_files
    from .session import destination, open_corpus

    place, reading = destination(options, [database, *inputs]), shared.take(options, *shared.READING)
    # A mistyped path should not have to wait for the training.
    for given in inputs:
        find_files(given)
    path = Path(database).expanduser()
    if path.exists() and not (path.suffix.lower() in (".duckdb", ".db") or may_be_database(path)):
        context = click.get_current_context()
        for name in {"model", "ngram", *shared.SUBSETTING} - {"unit"}:
            if context.get_parameter_source(name) is ParameterSource.COMMANDLINE:
                raise click.UsageError(f"--{name.replace('_', '-')} is for training, and {database} is no corpus.")
        trained = LanguageModel.load(path, unit=options["unit"])
    else:
        with open_corpus(database, options) as corpus:
            trained = corpus.subset(**shared.take(options, *shared.SUBSETTING)).language_model(model, ngram=ngram)
    with trained:
        scores = trained.score([Path(given) for given in inputs], per=per, **reading)
    place.write(scores)


COMMANDS = (score,)
