"""The annotated formats beside tokenized text, and tables with many columns of metadata."""

import csv
import random
import shutil
import zlib
from collections.abc import Iterator
from html import escape
from itertools import islice
from pathlib import Path
from typing import TextIO

from .bench import Bench, show
from .processes import Cost, colloc, medians

TOKENS = 3_000_000
_SENTENCE_WORDS = 20
_DOCUMENT_SENTENCES = 100
_TAGS = ("NOUN", "VERB", "ADJ", "ADV", "DET", "ADP", "PRON", "PROPN", "AUX", "NUM", "PUNCT", "CCONJ")
_FEATURES = ("_", "Number=Sing", "Number=Plur", "Degree=Pos", "Mood=Ind|Number=Sing|Person=3|Tense=Pres|VerbForm=Fin")
_RELATIONS = ("nsubj", "obj", "amod", "det", "case", "obl", "nmod", "advmod", "conj", "punct", "compound")


def write_annotated(text: Path, folder: Path, tokens: int) -> tuple[Path, Path, Path]:
    """The same words and sentences as tokenized text, CoNLL-U and a vertical file. The annotations are made up."""
    paths = folder / "same.tok", folder / "same.conllu", folder / "same.vrt"
    chance = random.Random(0)
    with _writing(paths[0]) as tokenized, _writing(paths[1]) as conllu, _writing(paths[2]) as vertical:
        for number, words in enumerate(_sentences(text, tokens)):
            if number % _DOCUMENT_SENTENCES == 0:
                conllu.write(f"# newdoc id = d{number}\n")
                vertical.write("</text>\n" * (number > 0) + f'<text id="d{number}" year="{1900 + number % 99}">\n')
            tokenized.write(" ".join(words) + "\n")
            conllu.write(f"# sent_id = {number}\n# text = {' '.join(words)}\n")
            vertical.write(f'<s id="{number}">\n')
            for place, word in enumerate(words, 1):
                kind = zlib.crc32(word.encode())
                tag, features = _TAGS[kind % len(_TAGS)], _FEATURES[kind % len(_FEATURES)]
                syntax = f"{chance.randint(0, len(words))}\t{chance.choice(_RELATIONS)}"
                conllu.write(f"{place}\t{word}\t{word.lower()}\t{tag}\t{tag[:2]}\t{features}\t{syntax}\t_\t_\n")
                vertical.write(escape(f"{word}\t{tag}\t{word.lower()}\n", quote=False))
            conllu.write("\n")
            vertical.write("</s>\n")
        vertical.write("</text>\n")
    return paths


def write_wide_table(path: Path, first_column: str, seed: int = 0, rows: int = 200, columns: int = 500) -> Path:
    """Whole numbers, fractions, dates and words. The first column is `text`, or `name` for --metadata."""
    chance = random.Random(seed)
    kinds = (
        lambda: chance.randrange(1000),
        lambda: round(chance.random(), 3),
        lambda: f"{chance.randint(1900, 2020)}-03-{chance.randint(10, 28)}",
        lambda: chance.choice(_RELATIONS),
    )
    with _writing(path) as file:
        table = csv.writer(file)
        table.writerow([first_column, *(f"c{place}" for place in range(columns))])
        for row in range(rows):
            first = f"{row}.txt" if first_column == "name" else " ".join(chance.choices(_RELATIONS, k=9))
            table.writerow([first, *(kinds[place % len(kinds)]() for place in range(columns))])
    return path


def formats(bench: Bench) -> None:
    _annotated(bench)
    _wide(bench)


def _annotated(bench: Bench) -> None:
    tokenized, conllu, vertical = write_annotated(bench.text, bench.folder, TOKENS)
    usual, *others = medians(
        bench.repeats,
        lambda: bench.ingest(tokenized),
        lambda: bench.ingest(conllu, style="conllu"),
        lambda: bench.ingest(vertical, "--columns", "word,pos,lemma", style="vertical"),
    )
    counts = {cost.output.partition("document")[2].partition(", ")[2] for cost in (usual, *others)}
    if len(counts) > 1:
        raise SystemExit(f"The formats gave different counts: {counts}")
    show("ingest as tokenized", usual, counts.pop().strip())
    for label, cost in zip(("the same as CoNLL-U", "the same as a vertical file"), others, strict=True):
        show(label, cost, f"{cost.seconds / usual.seconds:.2f} of it")


def _wide(bench: Bench) -> None:
    table, texts, earlier = bench.folder / "wide.csv", bench.folder / "described", bench.folder / "wide.duckdb"
    texts.mkdir()
    for row in range(200):
        (texts / f"{row}.txt").write_text("a few words")
    metadata = write_wide_table(bench.folder / "about.csv", "name")
    colloc("ingest", earlier, write_wide_table(table, "text"))
    write_wide_table(table, "text", seed=1)

    def replace() -> Cost:
        shutil.copyfile(earlier, bench.scratch)
        return colloc("ingest", bench.scratch, table, "--replace")

    plain, *others = medians(
        bench.repeats,
        lambda: bench.ingest(texts),
        lambda: bench.ingest(table, style="csv"),
        lambda: bench.ingest(texts, "--metadata", metadata),
        replace,
    )
    show("200 documents without metadata", plain)
    for label, cost in zip(("with 500 columns", "through --metadata", "as a replaced file"), others, strict=True):
        show(label, cost, f"{cost.seconds - plain.seconds:.2f} s more")


def _sentences(text: Path, tokens: int) -> Iterator[list[str]]:
    with text.open(encoding="utf-8") as lines:
        words = islice((word for line in lines for word in line.split()), tokens)
        while sentence := list(islice(words, _SENTENCE_WORDS)):
            yield sentence


def _writing(path: Path) -> TextIO:
    return path.open("w", encoding="utf-8", newline="")
