"""Commands that learn a phrase model and apply it."""

import sys
import unicodedata
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import click

from ..analyses.core.parameters import CONFIDENCE
from ..errors import CollocError
from ..output.results import Results
from ..output.terminal import counted, escaped
from . import options as shared


@click.command("learn-phrases")
@click.argument("inputs", metavar="DB | INPUT...", nargs=-1, required=True)
@click.option("-o", "--output", required=True, metavar="MODEL", help="The table to write: .tsv, .csv or .parquet.")
@click.option("--by", default="robust_mi", metavar="MEASURE", help="robust_mi or conservative_mi.")
@click.option("--min-score", default=6.0, metavar="BITS", help="What a phrase must score. Lower it for more phrases.")
@click.option(
    "--min-count", type=int, metavar="N", help="How often it must occur.  [default: 3, and once in 2 million tokens]"
)
@click.option("--longest", default=4, metavar="N", help="The most words in a phrase: 2, 3 or 4.")
@click.option("--confidence", default=CONFIDENCE, metavar="S", help="The confidence of the bounds.")
@click.option("--separator", default="_", metavar="TEXT", help="What joins the words of a phrase.")
@shared.reading
@shared.subsetting
@shared.resources
def learn_phrases(inputs: tuple[str, ...], output: str, **options: Any) -> None:
    """Learn which phrases to merge, from a corpus file or from text files."""
    from ..api.phrase_file import require_writable
    from .overwriting import require_apart
    from .session import corpus_or_texts, files_among

    if output == "-":
        raise click.UsageError("A model is saved to a file. Give -o its name, such as phrases.tsv.")
    require_apart(path := Path(output).expanduser(), [*inputs, *files_among(options)])
    require_writable(path)
    with corpus_or_texts(inputs, options) as corpus:
        model = corpus.subset(**shared.take(options, *shared.SUBSETTING)).phrase_model(**options)
    model.save(path)
    Results().add(path)
    click.echo(escaped(f"Saved {counted(len(model), 'phrase')} to {output}."), err=True)


@click.command("merge-phrases")
@click.argument("model_path", metavar="MODEL")
@click.argument("inputs", metavar="[INPUT]...", nargs=-1)
@click.option("--format", type=click.Choice(["text", "tokenized"]), help="[default: by extension, or text]")
@click.option("--encoding", metavar="E", help="For text that is not UTF-8 and has no byte-order mark.")
@click.option("-o", "--output", default="-", metavar="FILE", help="The file to write.")
def merge_phrases(
    model_path: str, inputs: tuple[str, ...], format: str | None, encoding: str | None, output: str
) -> None:
    """Merge a model's phrases in files, or in standard input.

    Each line that is read gives one line of tokens, and an empty line stays.
    """
    from ..api.phrase_model import PhraseModel
    from ..output.saving import writing_text
    from ..readers.formats import format_of
    from ..readers.inputs.decoding import read_text, split_lines
    from ..readers.inputs.files import find_inputs
    from ..readers.items import Options
    from .overwriting import require_apart

    model = PhraseModel.load(model_path)
    files = find_inputs(inputs or ["-"])
    kinds = [format or format_of(file, Options()) for file in files]
    for file, kind in zip(files, kinds, strict=True):
        if kind not in ("text", "tokenized"):
            raise CollocError(f"{file.label} is {kind}, and phrases are merged in lines of text. Give --format text.")

    def lines() -> Iterator[str]:
        for file, kind in zip(files, kinds, strict=True):
            for line in split_lines(read_text(file, encoding), file.label):
                yield " ".join(model(line) if kind == "text" else model[unicodedata.normalize("NFC", line).split()])

    if output == "-":
        sys.stdout.reconfigure(encoding="utf-8", newline="")  # type: ignore[union-attr]
        sys.stdout.writelines(f"{line}\n" for line in (map(escaped, lines()) if sys.stdout.isatty() else lines()))
        sys.stdout.flush()
        return
    require_apart(path := Path(output).expanduser(), [model_path, *inputs])
    with writing_text(path) as written:
        written.writelines(f"{line}\n" for line in lines())
    Results().add(path)


COMMANDS = (learn_phrases, merge_phrases)
